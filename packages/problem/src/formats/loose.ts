import { basename, dirname, join } from 'node:path';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import { escapeRegExp } from '@reef/core/regexp';
import type { SourceFile } from '@reef/languages/source-file';
import { specOf } from '../case-spec.ts';
import { findCasesIn } from '../cases.ts';
import type { Problem } from '../problem.ts';
import type { Workspace } from '../workspace.ts';
import { readTaskFile, taskFilesOf } from './companion.ts';
import { ForeignFolder } from './foreign-folder.ts';

const ROLES = {
  generator: /^(gen|generator|generate)([-_.\d].*)?$|[-_](gen|generator)$/i,
  reference: /^(brute|bruteforce|naive|reference)([-_.\d].*)?$|[-_](brute|naive)$/i,
};

/** What a source in a plain folder is by its name, if it is no solver of its own. */
export function looseRoleOf(path: string): keyof typeof ROLES | undefined {
  return (['generator', 'reference'] as const).find((role) => ROLES[role].test(stemOf(path)));
}

/** Whether a case's or a helper's name starts with the source's: a1, a-big and a/2 are named for a.cpp, and ab is not. */
export function isNamedFor(name: string, source: string): boolean {
  const stem = stemOf(source).normalize();
  return new RegExp(
    `^(?:cases/|tests?/)?${escapeRegExp(stem)}(?!${/\d$/.test(stem) ? '[\\p{L}\\d]' : '\\p{L}'})`,
    'iu',
  ).test(name);
}

/** Whether the folder is only somewhere that files lie, and not laid out as one problem. */
export function isPlainFolder(folder: string): boolean {
  return !isFolder(join(folder, 'solvers')) && !isFile(join(folder, 'problem.json'));
}

/** One file of a plain folder as a problem: with the cases and helpers that are named for it, or for no other source. */
export async function readLooseFile(whole: Problem, path: string): Promise<Problem> {
  const { folder, workspace } = whole;
  const others = whole.solvers.map((solver) => solver.path).filter((other) => other !== path && !looseRoleOf(other));
  // Of a.cpp and a2.cpp, the case a2-1 is the second's alone.
  const isOthers = (name: string) =>
    others.some(
      (other) => isNamedFor(name, other) && (!isNamedFor(name, path) || stemOf(other).length > stemOf(path).length),
    );
  const ownHelpers = <T extends SourceFile>(helpers: T[]) => {
    const tagOf = (helper: T) => stemOf(helper.path).replace(/^(gen|brute|naive)[a-z]*[-_.]/i, '');
    const usable = helpers.filter((helper) => !isOthers(tagOf(helper)));
    const named = usable.filter((helper) => isNamedFor(tagOf(helper), path));
    return named.length > 0 ? named : usable;
  };
  const task = await cphTaskOf(path, workspace);
  const cases = () => {
    const inOwnFolder = findCasesIn(workspace.context, join(folder, stemOf(path))).cases.map((found) => ({
      ...found,
      name: `${stemOf(path)}/${found.name}`,
    }));
    const found = whole.cases();
    const beside = [
      ...found.cases.filter(({ name }) => !isOthers(name)),
      ...(/^(cases|tests?|testcases|data)$/i.test(stemOf(path)) ? [] : inOwnFolder.map(specOf)),
    ];
    return {
      ...found,
      cases: [...beside, ...(task?.cases().cases.map((spec) => ({ ...spec, name: `cph-${spec.name}` })) ?? [])],
    };
  };
  return {
    ...whole,
    id: basename(path).normalize(),
    origin: task?.origin,
    settings: { ...task?.settings, ...whole.settings },
    skipped: task?.skipped ?? [],
    misnamedFiles: whole.misnamedFiles.filter(({ cause }) => cause.kind !== 'no-language'),
    references: ownHelpers(whole.references),
    generators: ownHelpers(whole.generators),
    cases,
  };
}

/** cph names its file for the source: .cph/.a.cpp_HASH.prob. */
async function cphTaskOf(path: string, workspace: Workspace): Promise<Problem | undefined> {
  const source = new ForeignFolder(dirname(path));
  const file = taskFilesOf(source, dirname(path)).find(
    (task) => basename(task).replace(/_[^_]*\.prob$/, '') === `.${basename(path)}`,
  );
  return file === undefined ? undefined : readTaskFile(source, file, workspace);
}
