import { existsSync, linkSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { errorCode, FileError, ReefError } from '@reef/core/errors';
import { writeAtomically } from '@reef/core/write-file';
import { fitsGroups } from './groups.ts';
import { isReservedName } from './names.ts';
import { folderToSaveIn, type Problem } from './problem.ts';

export interface NewCase {
  name: string;
  input: string | Uint8Array;
  answer?: string | Uint8Array;
  /** Set if nothing but an inference from other inputs says that the input is valid. */
  isInferred?: boolean;
}

/** The mark is in the name, so that it stays with the files wherever they are copied. */
export function isInferredCase(name: string): boolean {
  return /-inferred(-\d+)?$/.test(name);
}

/** Whether a search saved the case, with an answer that no second reference can have confirmed. */
export function hasSavedAnswerOfOne({ references }: Problem, { name }: { name: string }): boolean {
  return references.length < 2 && /(^|[-/])(stress|slowest)-[0-9a-f]{6}(-|$)/.test(name);
}

export function checkCaseName(name: string): void {
  if (isReservedName(name))
    throw new ReefError(`${JSON.stringify(name)} cannot name a case: Windows cannot store a file of that name.`);
  if (/^[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,99}$/u.test(name)) return;
  throw new ReefError(
    `${JSON.stringify(name)} cannot name a case: use letters, digits, "-", "_" and ".", starting with a letter or digit.`,
  );
}

/** No solver could pass such a case. An interactor needs no answer. */
export function lacksAnswer({ interactor }: Problem, answer: NewCase['answer']): boolean {
  return answer === undefined && interactor === undefined;
}

/** Whether saving a case under this name would have to choose another. */
export function isCaseNameTaken(problem: Problem, wanted: string): boolean {
  return problem.settings.plan?.some(({ name }) => name === wanted) || isTaken(stemFor(problem, wanted));
}

/**
 * Adds a case to the problem, and returns its input's path. Every command saves through this. A loose file's case is
 * named for that file. A name that is taken gets -2 and so on, so nothing is overwritten.
 */
export function storeCase(problem: Problem, { name, input, answer, isInferred }: NewCase): string {
  checkCaseName(name);
  const wanted = isInferred ? `${name}-inferred` : name;
  if (lacksAnswer(problem, answer))
    throw new ReefError(`${wanted} was not saved as a case: it has no answer, so no solver could pass it.`);
  for (let copy = 1; ; copy++) {
    const own = copy === 1 ? wanted : `${wanted}-${copy}`;
    if (isCaseNameTaken(problem, own)) continue;
    const stem = stemFor(problem, own);
    if (!fitsGroups(problem.settings, basename(stem)))
      throw new ReefError(
        `${own} was not saved as a case: it would be in no group. Add a pattern for it to "groups" in problem.json.`,
      );
    // The answer goes first: alone it is only a warning, where an input alone would be an unchecked case.
    if (answer !== undefined && !createFile(`${stem}.out`, answer)) continue;
    if (createFile(`${stem}.in`, input)) return `${stem}.in`;
    if (answer !== undefined) rmSync(`${stem}.out`);
  }
}

function stemFor(problem: Problem, name: string): string {
  return join(folderToSaveIn(problem), 'cases', problem.ownCaseName?.(name) ?? name);
}

function isTaken(stem: string): boolean {
  return ['in', 'out', 'ans', 'IN', 'OUT', 'ANS'].some((ending) => existsSync(`${stem}.${ending}`));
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
