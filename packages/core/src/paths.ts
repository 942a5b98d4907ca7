import { realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, extname, isAbsolute, relative, resolve, sep } from 'node:path';

export function isFile(path: string): boolean {
  return statIfPresent(path)?.isFile() ?? false;
}

export function isFolder(path: string): boolean {
  return statIfPresent(path)?.isDirectory() ?? false;
}

export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** The path with links followed, or as it is when nothing is there. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path);
  } catch {
    return resolve(path);
  }
}

/** True also for the folder itself. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

/** The folder, its parent, and so on up to the root. */
export function ancestors(folder: string): string[] {
  const path = resolve(folder);
  return dirname(path) === path ? [path] : [path, ...ancestors(dirname(path))];
}

/** With forward slashes on every system. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).split(sep).join('/');
}

/** Short for a path below `cwd`, and otherwise as it is. */
export function shownPath(cwd: string, path: string): string {
  return isAbsolute(path) && isInside(cwd, path) ? relativePath(cwd, path) || '.' : path;
}

export function stemOf(path: string): string {
  return basename(path, extname(path));
}
