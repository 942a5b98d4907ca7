import { isAbsolute, join, resolve } from 'node:path';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder } from '@reef/core/paths';
import { readSource } from '../source-file.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+import\b|import[ \t]+([^#;\n]+))/gmu;
const PATH_CHANGE = /^[^#\n]*?\bsys\.path(?:\.append\(|(\.insert\()|\.extend\(|[ \t]*\+=)(.*)/gm;

export interface LocalModules {
  /** The files of each of the user's modules and packages that the source may import, by top-level name. */
  found: Map<string, string[]>;
  /** Every place where one was looked for. */
  probed: string[];
  /** The given folders, with those that the sources add to `sys.path`. */
  folders: string[];
}

/** The top-level names that a source imports. */
export function importedNames(text: string): string[] {
  const names = [...text.replace(/\\\r?\n/g, ' ').matchAll(IMPORT)].flatMap(([, from, listed]) =>
    (from ?? listed).split(',').map((name) => /^[\p{L}\p{N}_]*/u.exec(name.trim())?.[0] ?? ''),
  );
  return [...new Set(names)].filter(Boolean);
}

/** Follows imports through `given` and the folders added to `sys.path`. A package counts whole, so that its relative imports need no following. */
export async function findLocalModules(path: string, given: string[]): Promise<LocalModules> {
  const folders = [...given];
  const found = new Map<string, string[]>();
  const probed = new Set<string>();
  const files = new Set([path]);
  for (const file of files) {
    const text = await readSource(file);
    for (const [, isInserted, argument] of text.matchAll(PATH_CHANGE)) {
      const added = foldersNamed(argument, file).filter((folder) => !folders.includes(folder));
      folders.splice(isInserted ? 0 : folders.length, 0, ...added);
    }
    for (const name of importedNames(text)) {
      const places = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.py`)]);
      if (found.has(name) || places.every((place) => probed.has(place))) continue;
      for (const place of places) probed.add(place);
      const own = places
        .map((place) => (isFolder(place) ? listFilesDeep(place) : [place]))
        .map((paths) => paths.filter((one) => one.endsWith('.py') && one !== path && isFile(one)))
        .find((paths) => paths.length > 0);
      if (own) found.set(name, own);
      for (const module of own ?? []) files.add(module);
    }
  }
  return { found, probed: [...probed], folders };
}

/** Reads absolute paths, and the usual ways up and down from `__file__`. Only running the source would tell the rest. */
function foldersNamed(expression: string, file: string): string[] {
  const strings = [...expression.matchAll(/#.*|([rR]?)(["'])(.*?)\2/g)].flatMap(([, isRaw, quote, text]) =>
    quote ? [isRaw ? text : text.replaceAll('\\\\', '\\')] : [],
  );
  if (!expression.includes('__file__')) return strings.filter((text) => isAbsolute(text)).map((text) => resolve(text));
  const ups = [...expression.matchAll(/\bdirname\(|\.parent\b|\bpardir\b|\.parents\[(\d)\]/g)].flatMap(([, index]) =>
    Array<string>(Number(index ?? 0) + 1).fill('..'),
  );
  return [resolve(join(file, ...ups, ...strings))];
}
