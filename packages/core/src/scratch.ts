import { chmodSync, copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, ReefError } from './errors.ts';
import { realPath } from './paths.ts';

let root: string | undefined;
let made = 0;

/** This process's temporary folder, which goes when the process does. */
export function scratchRoot(): string {
  if (root === undefined) {
    try {
      root = realPath(mkdtempSync(join(tmpdir(), 'reef-')));
    } catch (error) {
      throw new ReefError(`Cannot make a temporary folder in ${tmpdir()}: ${causeOf(error)}.`);
    }
    process.on('exit', () => removeQuietly(scratchRoot()));
  }
  return root;
}

export function scratchFolder(): string {
  const folder = join(scratchRoot(), String(++made));
  mkdirSync(folder);
  return folder;
}

/** For temporary files, where a leftover must not hide the real outcome. */
export function removeQuietly(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true, maxRetries: 3, retryDelay: 10 });
  } catch {}
}

/** Makes a new file each time, because ext4 flushes a truncated one to disk when it is closed. */
export function writeScratchFile(path: string, content: string | Uint8Array): void {
  rmSync(path, { force: true });
  writeFileSync(path, content);
}

export function copyToScratch(from: string, path: string): void {
  rmSync(path, { force: true });
  copyFileSync(from, path);
  chmodSync(path, 0o600);
}

const spareFolders: string[] = [];

/** Lends a scratch folder that nothing else is using. It may hold an earlier borrower's files. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = spareFolders.pop() ?? scratchFolder();
  return use(folder).finally(() => spareFolders.push(folder));
}
