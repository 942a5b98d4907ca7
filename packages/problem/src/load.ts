import { basename, dirname, join } from 'node:path';
import { listEntries } from '@reef/core/list-files';
import { remembered } from '@reef/core/memo';
import { ancestors, isFile, isFolder, isInside } from '@reef/core/paths';
import { foreignRootOf, importedPrograms, usersWorkspace } from './foreign-programs.ts';
import { hubProblemAt, readBaekjoonHub } from './formats/baekjoon-hub.ts';
import { foreignFolderAround } from './formats/discover.ts';
import { ForeignFolder } from './formats/foreign-folder.ts';
import { isPlainFolder, LooseFolder } from './formats/loose.ts';
import { withHelpersBeside } from './formats/loose-helpers.ts';
import { type ForeignFormat, packageFormatOf } from './formats/packages.ts';
import { readReef } from './formats/reef.ts';
import { isTestcaseAc, readTestcaseAc } from './formats/testcase-ac.ts';
import { PROGRAMMERS } from './origin.ts';
import type { Problem } from './problem.ts';
import { matchSolvers } from './solvers.ts';
import { findWorkspaceRoot, type Workspaces } from './workspace.ts';

/** A problem's folder or, with `file`, the problem that a source belongs to, with that as its one solver. */
export interface ProblemPlace {
  id: string;
  folder: string;
  file?: string;
  /** Places that were located together share this, so that a folder of many sources is read once. */
  readFolders?: Map<string, Promise<SourcesFolder>>;
}

interface SourcesFolder {
  whole: Problem;
  loose?: LooseFolder;
}

export async function loadPlace(
  workspaces: Workspaces,
  { id, folder, file, readFolders }: ProblemPlace,
): Promise<Problem> {
  if (file === undefined) return loadProblem(workspaces, folder, id);
  const { whole, loose } = await remembered(
    readFolders ?? new Map<string, Promise<SourcesFolder>>(),
    folder,
    async () => {
      const read = await loadProblem(workspaces, folder);
      const isLoose = read.saveTo !== undefined && isPlainFolder(folder) && !hubProblemAt(folder);
      return { whole: read, loose: isLoose ? new LooseFolder(read, readFolders !== undefined) : undefined };
    },
  );
  const problem = loose && dirname(file) === folder ? await loose.problemOf(file) : withHelpersBeside(whole, file);
  const solver = whole.solvers.find(({ path }) => path === file) ?? matchSolvers(whole, file)[0];
  return { ...problem, id, looseFile: file, solvers: [solver] };
}

/** The folder of the problem that a source lies in, if it lies in one. */
function problemFolderOf(file: string): string | undefined {
  const [own, above, third] = ancestors(dirname(file));
  if (basename(own) === 'solvers') return above;
  if (basename(own) === 'solutions' && foreignFormatOf(above)?.name === 'polygon') return above;
  if (basename(own) === 'sol' && foreignFormatOf(above)?.name === 'library checker') return above;
  if (third !== undefined && basename(above) === 'submissions' && foreignFormatOf(third)?.name === 'kattis')
    return third;
  return isFile(join(own, 'problem.json')) || isFolder(join(own, 'solvers')) || foreignFormatOf(own) ? own : undefined;
}

/** The same for many sources. It lists each folder only once. */
export function problemFolderFinder(): typeof problemFolderOf {
  const known = new Map<string, string | undefined>();
  return (file) => remembered(known, dirname(file), () => problemFolderOf(file));
}

/** Reads the problem in a folder, where it lies, in whichever format it is. `collections` add to the config's. */
export async function loadProblem(
  workspaces: Workspaces,
  folder: string,
  id = basename(folder).normalize(),
  collections: string[] = [],
): Promise<Problem> {
  const format = foreignFormatOf(folder);
  if (format === undefined) return loadReefProblem(workspaces, folder, id, collections);
  const home = await usersWorkspace(workspaces, folder);
  const source = foreignFolderAround(folder);
  const problem = await format.read(source, folder, home);
  const ownId = id === basename(folder).normalize() ? problem.id : id;
  return { ...problem, id: ownId, skipped: [...problem.skipped, ...source.refusals(home.context.show)] };
}

/** Another workspace's config applies, unless the problem is foreign or the user confines everything. */
async function loadReefProblem(workspaces: Workspaces, folder: string, id: string, collections: string[]) {
  const root = findWorkspaceRoot(folder);
  const current = await workspaces.current();
  const theirs = foreignRootOf(folder, { root: current.root, collections: [...collections, ...current.collections] });
  // Only Reef writes to its scratch space, and an old revision there must be built with its own packages.
  const isTrusted =
    theirs === undefined && (current.sandbox !== 'all' || isInside(workspaces.context.scratch.root, folder));
  const isCollection = theirs !== undefined && [...collections, ...current.collections].includes(theirs);
  const users = theirs === undefined || isCollection ? current : await usersWorkspace(workspaces, theirs);
  const problem = await readReef(folder, id, isTrusted && root !== undefined ? await workspaces.open(root) : users);
  const isOtherWorkspace = !isTrusted && root !== undefined && root !== users.root;
  if (isOtherWorkspace) {
    problem.includeFolders.push(join(root, 'include'));
    problem.settings.allowances ??= (await workspaces.open(root)).allowances;
  }
  if (theirs === undefined) return withHubExamples({ ...problem, foreign: await importedPrograms(folder) });
  const top = isOtherWorkspace && isInside(root, theirs) ? root : theirs;
  return withHubExamples({ ...problem, foreign: { root: top, paths: [top, folder] } });
}

/** A Programmers folder of an archive is a plain one, but for the function and the examples that its README gives. */
async function withHubExamples(plain: Problem): Promise<Problem> {
  const hub = isPlainFolder(plain.folder) ? hubProblemAt(plain.folder) : undefined;
  if (hub?.origin.site !== PROGRAMMERS) return { ...plain, origin: hub?.origin ?? plain.origin };
  return {
    ...(await readBaekjoonHub(new ForeignFolder(plain.folder), plain.folder, plain.workspace, hub)),
    id: plain.id,
  };
}

export function foreignFormatOf(folder: string): ForeignFormat | undefined {
  const names = listEntries(folder).map(({ name }) => name);
  if (names.includes('solvers') || names.includes('cases')) return undefined;
  // TPS has a problem.json too.
  if (names.includes('problem.json')) return names.includes('subtasks.json') ? packageFormatOf(names) : undefined;
  return (
    packageFormatOf(names) ??
    (isTestcaseAc(folder, names, false) ? { name: 'testcase.ac', read: readTestcaseAc } : undefined)
  );
}
