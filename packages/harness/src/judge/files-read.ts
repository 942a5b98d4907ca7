import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { isFile } from '@reef/core/paths';
import type { Program } from '@reef/languages/program';
import { readSource } from '@reef/languages/source-file';
import { fileMentionsIn, READS_AROUND } from './file-mentions.ts';

/** A module whose name is computed may be any file, and so may one that is found from the script's own name. */
const READS_UNSEEN = /\b(importlib|__import__|runpy|createRequire)\b|\bsys\.argv\[0\]/;
/** A description runs in the user's folder and environment, where other programs get empty ones. */
const READS_SURROUNDINGS = /process\.(env|cwd)|['"](node:)?(process|fs|fs\/promises|child_process)['"]/;

/**
 * The files that a program's sources open by their full paths. Nothing if it may read files that cannot be listed, and
 * then no result of its runs may be kept.
 */
export async function filesReadBy({ dependencies }: Program, isDescription = false): Promise<string[] | undefined> {
  const names: string[] = [];
  for (const path of dependencies.filter(isUsersSource)) {
    const text = await readSource(path);
    if (READS_AROUND.test(text) || READS_UNSEEN.test(text) || (isDescription && READS_SURROUNDINGS.test(text)))
      return undefined;
    names.push(...fileMentionsIn(text).flatMap(({ name }) => (isAbsolute(name) ? name : [])));
  }
  return names;
}

export function wasAnySavedSince(paths: string[], began: number): boolean {
  return paths.some((path) => isFile(path) && statSync(path).ctimeMs > began);
}

function isUsersSource(path: string): boolean {
  return isFile(path) && !/[\\/]node_modules[\\/]/.test(path);
}
