import { dirname, join } from 'node:path';
import { isFile } from '@reef/core/paths';

/** The contest that a Kattis package is part of, if it is. Its packages often link to one header at its top. */
export function contestRootOf(folder: string): string | undefined {
  const isListed = ['contest.yaml', 'problems.yaml'].some((name) => isFile(join(dirname(folder), name)));
  return isListed && isFile(join(folder, 'problem.yaml')) ? dirname(folder) : undefined;
}
