import { randomUUID } from 'node:crypto';
import { accessSync, constants, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { causeOf, FileError, type ReefError } from './errors.ts';
import { isFolder, realPath, statIfPresent } from './paths.ts';

/** Readers see the old file or the whole new one. Folders are made as needed, and a link's target is what changes. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  const target = realPath(path);
  const existing = statIfPresent(path);
  const draft = join(dirname(target), `.reef-${randomUUID()}.tmp`);
  try {
    if (existing && !existing.isFile()) {
      // A device such as /dev/stdout must be written to, never replaced.
      writeFileSync(path, content);
      return;
    }
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, content, { mode: existing?.mode });
    renameSync(draft, target);
  } catch (error) {
    if (statIfPresent(draft)) rmSync(draft);
    throw cannotWrite(path, causeOf(error));
  }
}

/** Lets a command refuse a bad output path before its slow work. */
export function checkWritable(path: string): void {
  if (isFolder(path)) throw cannotWrite(path, 'it is a folder');
  try {
    mkdirSync(dirname(path), { recursive: true });
    accessSync(statIfPresent(path) ? path : dirname(path), constants.W_OK);
  } catch (error) {
    throw cannotWrite(path, causeOf(error));
  }
}

function cannotWrite(path: string, cause: string): ReefError {
  return new FileError(path, (name) => `Cannot write ${name}: ${cause}.`);
}
