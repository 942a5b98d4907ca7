import { delimiter, dirname, resolve } from 'node:path';
import type { Context } from '@reef/core/context';
import which from 'which';

const WINDOWS_ENDINGS = '.exe;.cmd;.bat';

/** The absolute path of a program: looked up on PATH if it is a bare name, else relative to `base`. */
export function findProgram(context: Context, name: string, base = context.cwd): string | undefined {
  const options = { pathExt: WINDOWS_ENDINGS, nothrow: true } as const;
  if (/[\\/]/.test(name)) return which.sync(resolve(base, name), options) ?? undefined;
  const folders = context.foldersIn('PATH');
  const found = which.sync(name, { ...options, path: folders.join(delimiter), all: true });
  // On Windows, which also looks in the process's folder, where a file of the user's could pass for a compiler.
  return found?.find((path) => folders.includes(dirname(path)));
}

/** The first of these that the machine has. */
export function findFirstProgram(context: Context, names: (string | undefined)[], base?: string): string | undefined {
  for (const name of names) {
    const path = name && findProgram(context, name, base);
    if (path) return path;
  }
  return undefined;
}
