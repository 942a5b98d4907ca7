import { basename, dirname, join } from 'node:path';
import type { Context } from '@reef/core/context';
import { listFiles } from '@reef/core/list-files';
import { groupBy } from '@reef/core/memo';
import { isFile, isFolder, stemOf } from '@reef/core/paths';
import { languageOf } from '@reef/languages/languages';
import type { SourceFile } from '@reef/languages/source-file';
import { specOf } from '../case-spec.ts';
import { findCasesIn } from '../cases.ts';
import { nameAmong, safeFileName } from '../names.ts';
import type { Problem } from '../problem.ts';
import { expectationFor, fileSolver } from '../solvers.ts';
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
  const route = name.toLowerCase();
  const starts = [route, route.replace(/^(cases|tests?)\//, '')];
  return [stemOf(source).normalize(), safeFileName(stemOf(source))].some((own) => {
    const stem = own.toLowerCase();
    const continuesIt = /\d$/.test(stem) ? /^[\p{L}\d]/u : /^\p{L}/u;
    return starts.some((start) => start.startsWith(stem) && !continuesIt.test(start.slice(stem.length)));
  });
}

/** Whether the folder is only somewhere that files lie, and not laid out as one problem. */
export function isPlainFolder(folder: string): boolean {
  return !isFolder(join(folder, 'solvers')) && !isFile(join(folder, 'problem.json'));
}

/** The other source that a case or a helper is named for. Of a.cpp and a2.cpp, the case a2-1 is the second's alone. */
function otherOwnerOf(name: string, path: string, others: string[]): string | undefined {
  const isOwn = isNamedFor(name, path);
  return others.find((other) => isNamedFor(name, other) && (!isOwn || stemOf(other).length > stemOf(path).length));
}

function otherSources({ solvers }: Problem, path: string): string[] {
  return solvers.map((solver) => solver.path).filter((other) => other !== path && !looseRoleOf(other));
}

/** A helper's name without its role at the start, so that gen_a.py is named for a.cpp. */
function tagOf({ path }: SourceFile): string {
  return stemOf(path).replace(/^(gen|brute|naive)[a-z]*[-_.]/i, '');
}

/** The helpers that are named for the source or, with none, for no other. */
function ownHelpers<T extends SourceFile>(helpers: T[], path: string, others: string[]): T[] {
  const usable = helpers.filter((helper) => otherOwnerOf(tagOf(helper), path, others) === undefined);
  const named = usable.filter((helper) => isNamedFor(tagOf(helper), path));
  return named.length > 0 ? named : usable;
}

/** Where the problem has no reference or no way to make inputs, brute.* and gen.* beside the source stand in. */
export function withHelpersBeside(problem: Problem, path: string): Problem {
  const { references, generators, descriptionPath, settings, workspace } = problem;
  const lacksGenerator = generators.length === 0 && descriptionPath === undefined;
  if (references.length > 0 && !lacksGenerator) return problem;
  const sources = listFiles(dirname(path)).filter((file) => languageOf(file, workspace.languages));
  const others = sources.filter((file) => file !== path && !looseRoleOf(file));
  const beside = (role: keyof typeof ROLES) => {
    const paths = sources.filter((file) => looseRoleOf(file) === role);
    return ownHelpers(
      paths.map((file) => ({ path: file, name: nameAmong(file, paths) })),
      path,
      others,
    );
  };
  const found = beside('reference').map((file) => fileSolver(file, file.name, expectationFor(file.path, settings)));
  return {
    ...problem,
    references: references.length > 0 || settings.references ? references : found,
    generators: lacksGenerator ? beside('generator') : generators,
  };
}

/** The cases that would be this source's but for a neighbour's name, such as a2 beside a second attempt a2.py. */
function takenCaseWarnings({ show }: Context, path: string, others: string[], names: string[]): string[] {
  const shapeOf = (name: string) => name.replace(/\d+/g, '0');
  const isShared = (name: string) => !isNamedFor(name, path) && otherOwnerOf(name, path, others) === undefined;
  const sharedShapes = new Set(names.filter(isShared).map(shapeOf));
  const mayBeOwn = names.filter((name) => isNamedFor(name, path) || sharedShapes.has(shapeOf(name)));
  return [...groupBy(mayBeOwn, (name) => otherOwnerOf(name, path, others))].flatMap(([owner, taken]) =>
    owner === undefined
      ? []
      : `${show(path)} is not judged on the cases that are named for ${basename(owner)}: ${taken.join(', ')}. To use those too, pass --cases with their folder.`,
  );
}

/** One file of a plain folder as a problem: with the cases and helpers that are named for it, or for no other source. */
export async function readLooseFile(whole: Problem, path: string): Promise<Problem> {
  const { folder, workspace } = whole;
  const others = otherSources(whole, path);
  const isOthers = (name: string) => otherOwnerOf(name, path, others) !== undefined;
  const ownCaseName = (name: string) => {
    const stem = safeFileName(stemOf(path));
    const own = name.startsWith(`${stem}-`) ? name : `${stem}-${name}`;
    return isOthers(own) ? `${stem}/${name}` : own;
  };
  // reference.* puts brute.* out of use, but not one that is named for this source.
  const byRole = whole.solvers.filter((solver) => looseRoleOf(solver.path) === 'reference');
  const ownReferences = byRole.filter((solver) => isNamedFor(tagOf(solver), path));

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
    const names = found.cases.map(({ name }) => name);
    return {
      warnings: [...found.warnings, ...takenCaseWarnings(workspace.context, path, others, names)],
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
    references: ownHelpers([...new Set([...whole.references, ...ownReferences])], path, others),
    generators: ownHelpers(whole.generators, path, others),
    ownCaseName,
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
