import { basename, dirname, extname, join, resolve } from 'node:path';
import { ReefError } from '../../core/errors.ts';
import { readJson } from '../../core/json-file.ts';
import { isFile, isFolder, realPath, shownPath } from '../../core/paths.ts';
import type { Language } from '../../language/languages.ts';
import { hubKindOf, readBaekjoonHub } from './baekjoon-hub.ts';
import { COMPANION_LIMIT_MB, readCompanion } from './companion.ts';
import { type Imported, safeFileName, withLimitsNoted } from './imported.ts';
import { readKattis } from './kattis.ts';
import { Source } from './source.ts';
import { isTestcaseAc, readTestcaseAc } from './testcase-ac.ts';

const MAX_DEPTH = 8;

export interface Found {
  path: string;
  read(): Promise<Imported> | Imported;
}

/** The problems at or below a path, in any known format. `foreign` are those of sites that Reef does not import. */
export function discover(path: string, languages: Language[]): { source: Source; found: Found[]; foreign: string[] } {
  if (isFile(path)) {
    const folder = dirname(resolve(path));
    const source = new Source(basename(folder) === '.cph' ? dirname(folder) : folder);
    return { source, found: [{ path, read: () => readTaskFile(source, resolve(path)) }], foreign: [] };
  }
  if (!isFolder(path)) throw new ReefError(`Cannot import ${path}: no such file or folder.`);
  const source = new Source(path);
  const foreign: string[] = [];
  const visit = (folder: string, depth: number): Found[] => {
    const entries = source.entries(folder);
    const files = entries.filter((entry) => !entry.isFolder);
    const hub = hubKindOf(folder);
    if (hub === 'other') foreign.push(folder);
    if (hub) return hub === 'other' ? [] : [{ path: folder, read: () => readBaekjoonHub(source, folder) }];
    if (files.some(({ name }) => name === 'problem.yaml'))
      return [{ path: folder, read: () => readKattis(source, folder, languages).then(withLimitsNoted) }];
    if (isTestcaseAc(folder, files) && !entries.some(({ name }) => name === 'testcase')) {
      return [{ path: folder, read: () => readTestcaseAc(source, folder, languages).then(withLimitsNoted) }];
    }
    const tasks = source
      .hiddenFiles(basename(folder) === '.cph' ? folder : join(folder, '.cph'))
      .filter((file) => file.endsWith('.prob'));
    // In a testcase.ac checkout, the other folders hold the site's own code.
    const below =
      entries.some(({ name }) => name === 'testcase') && entries.some(({ name }) => name === 'third_party')
        ? entries.filter(({ name }) => name === 'testcase')
        : entries;
    return [
      ...tasks.map((file) => ({ path: file, read: () => readTaskFile(source, file) })),
      ...below.flatMap((entry) =>
        entry.isFolder && !entry.isLink && depth < MAX_DEPTH ? visit(entry.path, depth + 1) : [],
      ),
    ];
  };
  const found = visit(realPath(path), 0);
  if (found.length > 0) return { source, found, foreign };
  throw new ReefError(
    `${shownPath(resolve(path))} holds nothing that Reef can import: a testcase.ac folder, a Kattis package, a BaekjoonHub archive, or a Competitive Companion or cph file.`,
  );
}

/** cph's `srcPath` could name any file, so only a file of that name beside the `.cph` folder is taken. */
async function readTaskFile(source: Source, path: string): Promise<Imported> {
  const { sourceName, ...imported } = readCompanion(await readJson(path, COMPANION_LIMIT_MB), shownPath(path));
  withLimitsNoted(imported);
  if (sourceName === undefined) return imported;
  const beside = join(dirname(dirname(path)), sourceName);
  if (basename(dirname(path)) === '.cph' && extname(sourceName) !== '' && source.has(beside)) {
    imported.items.push({ kind: 'solver', fileName: safeFileName(sourceName), content: source.content(beside) });
  } else
    imported.skipped.push(`the source file ${sourceName}, which is not beside its .cph folder in what was imported`);
  return imported;
}
