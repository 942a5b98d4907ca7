import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { isFile } from '@reef/core/paths';

/** The absolute path of a program: looked up on PATH if it is a bare name, else relative to `base`. */
export function findProgram(name: string, base = process.cwd()): string | undefined {
  const folders = /[\\/]/.test(name) ? [base] : (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const endings = process.platform === 'win32' ? ['.exe', '.cmd', '.bat', ''] : [''];
  return folders.flatMap((folder) => endings.map((ending) => resolve(folder, name + ending))).find(isExecutable);
}

/** The first of these that the machine has. */
export function findFirstProgram(names: (string | undefined)[], base?: string): string | undefined {
  for (const name of names) {
    const path = name && findProgram(name, base);
    if (path) return path;
  }
  return undefined;
}

function isExecutable(path: string): boolean {
  try {
    if (!isFile(path)) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
