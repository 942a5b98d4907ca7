import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { assetPath } from '@reef/core/assets';
import { ReefError } from '@reef/core/errors';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, relativePath } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { suggestion } from '@reef/core/suggest';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { Workspace } from '@reef/problem/workspace';
import type { Files } from './problem-package.ts';

export interface Blanks {
  id: string;
  title?: string;
  url?: string;
  function?: string;
}

/** The first solver of a problem: from `templates/solver.EXT` beside the config, else Reef's own, which adds two numbers. */
export function starterSolver({ root, configFolder, languages }: Workspace, languageName: string, blanks: Blanks) {
  const wanted = languageName.toLowerCase();
  const language = languages.find(({ name, extensions }) => name === wanted || extensions.includes(`.${wanted}`));
  if (language === undefined)
    throw new ReefError(
      `There is no language "${languageName}".${suggestion(
        wanted,
        languages.map(({ name }) => name),
      )}`,
    );
  const own = join(root ?? configFolder, 'templates');
  const stem = blanks.function ? 'function' : 'solver';
  for (const folder of [own, assetPath('templates/solvers')]) {
    const found = language.extensions.find((candidate) => isFile(join(folder, stem + candidate)));
    if (found === undefined) continue;
    // PyPy takes Python's template, and only its own extension picks it.
    const extension = language.standIn ? language.extensions[0] : found;
    return {
      extension,
      content: filled(join(folder, stem + found), blanks),
      addsNumbers: folder !== own,
    };
  }
  throw new ReefError(
    `Reef has no template for ${language.name}. Put one in templates/${stem}${language.extensions[0]}.`,
  );
}

/** The files of the workspace's `templates/problem/`, which every new problem gets. */
export function problemTemplate(root: string, blanks: Blanks): Files {
  const folder = join(root, 'templates', 'problem');
  return new Map(listFilesDeep(folder).map((path) => [relativePath(folder, path), filled(path, blanks)]));
}

/** A blank may sit in a comment or a string of any language, so it takes only characters that can end neither. */
function filled(path: string, blanks: Blanks): string | Buffer {
  const bytes = readBytes(path, SOURCE_LIMIT_MB);
  if (!isUtf8(bytes)) return bytes;
  return bytes
    .toString()
    .replaceAll('__function__', blanks.function ?? '__function__')
    .replace(/\{\{(id|title|url)\}\}/g, (_, name: keyof Blanks) =>
      (blanks[name] ?? '')
        .replace(name === 'url' ? /[^\w:/.?=&%-]/g : /[^\p{L}\p{N}_.,:+!?-]+/gu, ' ')
        .replace(/-{2,}|\?{2,}/g, (run) => run[0])
        .trim(),
    );
}
