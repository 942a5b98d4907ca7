import { existsSync, linkSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { errorCode, FileError, ReefError } from '@reef/core/errors';
import { writeAtomically } from '@reef/core/write-file';
import { isReservedName } from './names.ts';

export interface NewCase {
  name: string;
  input: string | Uint8Array;
  answer?: string | Uint8Array;
}

export function checkCaseName(name: string): void {
  if (isReservedName(name))
    throw new ReefError(`${JSON.stringify(name)} cannot name a case: Windows cannot store a file of that name.`);
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,99}$/u.test(name)) return;
  throw new ReefError(
    `${JSON.stringify(name)} cannot name a case: use letters, digits, "-", "_" and ".", starting with a letter or digit.`,
  );
}

export function isCaseNameTaken(problemFolder: string, name: string): boolean {
  return ['in', 'out', 'ans', 'IN', 'OUT', 'ANS'].some((ending) =>
    existsSync(join(problemFolder, 'cases', `${name}.${ending}`)),
  );
}

/** Adds a case under `name`, or `name-2` and so on if that is taken. Nothing is overwritten. Returns the input's path. */
export function storeCase(problemFolder: string, { name, input, answer }: NewCase): string {
  checkCaseName(name);
  for (let copy = 1; ; copy++) {
    const free = copy === 1 ? name : `${name}-${copy}`;
    const stem = join(problemFolder, 'cases', free);
    if (isCaseNameTaken(problemFolder, free)) continue;
    // The answer goes first: alone it is only a warning, where an input alone would be an unchecked case.
    if (answer !== undefined && !createFile(`${stem}.out`, answer)) continue;
    if (createFile(`${stem}.in`, input)) return `${stem}.in`;
    if (answer !== undefined) rmSync(`${stem}.out`);
  }
}

/** Linking fails where renaming would replace, so of two runs that choose one name, only one gets it. */
function createFile(path: string, content: string | Uint8Array): boolean {
  const draft = `${path}.${process.pid}.tmp`;
  writeAtomically(draft, content);
  try {
    linkSync(draft, path);
  } catch (error) {
    if (errorCode(error) === 'EEXIST') return false;
    // Some file systems have no links.
    if (existsSync(path)) throw new FileError(path, (name) => `Cannot write ${name}: it has just appeared.`);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
  return true;
}
