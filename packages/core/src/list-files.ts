import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf, FileError } from './errors.ts';
import { compareNaturally } from './natural-order.ts';
import { isFolder, realPath } from './paths.ts';

const CLUTTER = /^[.#]|^~\$|~$|\.(bak|orig|swp|tmp)$|^(node_modules|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini)$/i;

export interface Entry {
  name: string;
  path: string;
  isFolder: boolean;
  isLink: boolean;
}

/** Whether a name is that of a hidden file, a backup or a folder of installed packages. */
export function isClutter(name: string): boolean {
  return CLUTTER.test(name);
}

/** A folder's entries in natural order, without hidden and backup files. An absent folder has none. */
export function listEntries(folder: string): Entry[] {
  if (!isFolder(folder)) return [];
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !isClutter(name))
      .map((entry) => {
        const path = join(folder, entry.name);
        const isLink = entry.isSymbolicLink();
        return { name: entry.name, path, isLink, isFolder: isLink ? isFolder(path) : entry.isDirectory() };
      })
      .sort((a, b) => compareNaturally(a.name, b.name));
  } catch (error) {
    throw new FileError(folder, (name) => `Cannot read the folder ${name}: ${causeOf(error)}.`);
  }
}

export function listFiles(folder: string): string[] {
  return listEntries(folder).flatMap((entry) => (entry.isFolder ? [] : [entry.path]));
}

/** The files at any depth. Links to folders are followed, except back into a folder above. */
export function listFilesDeep(folder: string, entriesOf = listEntries, above: string[] = []): string[] {
  const real = realPath(folder);
  if (above.includes(real)) return [];
  return entriesOf(folder).flatMap(({ path, isFolder }) =>
    isFolder ? listFilesDeep(path, entriesOf, [...above, real]) : [path],
  );
}
