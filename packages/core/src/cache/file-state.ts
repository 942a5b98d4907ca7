import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashOf } from '../hash.ts';
import { listEntries } from '../list-files.ts';
import { realPath, statIfPresent } from '../paths.ts';
import { MB } from '../read-file.ts';

/** Changes when a file's content does, or a folder's listing, or where a link leads, or when a path comes or goes. */
export function stateOf(paths: string[]): string {
  return hashOf(
    ...paths.flatMap((path) => {
      const stats = statIfPresent(path);
      if (stats === undefined) return [path, 'absent'];
      if (stats.isDirectory()) return [path, realPath(path), ...listEntries(path).map(({ name }) => name)];
      return [path, realPath(path), stats.isFile() && stats.size <= 16 * MB ? readFileSync(path) : stampOf([path])];
    }),
  );
}

/** The same from sizes and times alone, for files that are too many or too large to read. */
export function stampOf(paths: string[]): string {
  const stamps = paths.map((path) => {
    const stats = statIfPresent(path);
    return `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  });
  return hashOf(stamps.join('\n'));
}

/** One of Reef's own JSON files, or nothing if it is absent or damaged. */
export function readRecord<T>(path: string): T | undefined {
  try {
    return JSON.parse(readFileSync(path, 'utf8')) ?? undefined;
  } catch {
    return undefined;
  }
}

export function sizeOfTree(path: string): number {
  try {
    const stats = lstatSync(path);
    return stats.isDirectory()
      ? readdirSync(path).reduce((sum, name) => sum + sizeOfTree(join(path, name)), 0)
      : stats.size;
  } catch {
    return 0;
  }
}
