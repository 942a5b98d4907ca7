import { join } from 'node:path';
import { listFilesDeep } from '@reef/core/list-files';
import { isFile, isFolder } from '@reef/core/paths';
import { readSource } from '../source-file.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([\p{L}\p{N}_.]+)[ \t]+import\b|import[ \t]+([^#;\n]+))/gmu;

export interface LocalModules {
  /** The files of each of the user's modules and packages that the source may import, by top-level name. */
  found: Map<string, string[]>;
  /** Every place where one was looked for. */
  probed: string[];
}

/** The top-level names that a source imports. */
export function importedNames(text: string): string[] {
  const names = [...text.replace(/\\\r?\n/g, ' ').matchAll(IMPORT)].flatMap(([, from, listed]) =>
    (from ?? listed).split(',').map((name) => /^[\p{L}\p{N}_]*/u.exec(name.trim())?.[0] ?? ''),
  );
  return [...new Set(names)].filter(Boolean);
}

/** Follows imports through `folders`. A package counts whole, so that its relative imports need no following. */
export async function findLocalModules(path: string, folders: string[]): Promise<LocalModules> {
  const found = new Map<string, string[]>();
  const probed = new Set<string>();
  const files = new Set([path]);
  for (const file of files) {
    for (const name of importedNames(await readSource(file))) {
      const places = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.py`)]);
      if (probed.has(places[0])) continue;
      for (const place of places) probed.add(place);
      const own = places
        .map((place) => (isFolder(place) ? listFilesDeep(place) : [place]))
        .map((paths) => paths.filter((one) => one.endsWith('.py') && one !== path && isFile(one)))
        .find((paths) => paths.length > 0);
      if (own) found.set(name, own);
      for (const module of own ?? []) files.add(module);
    }
  }
  return { found, probed: [...probed] };
}
