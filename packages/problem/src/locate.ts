import { basename, dirname, join } from 'node:path';
import type { Context } from '@reef/core/context';
import { FileError, FlagError, ReefError } from '@reef/core/errors';
import { listEntries, listFiles } from '@reef/core/list-files';
import { groupBy } from '@reef/core/memo';
import { ancestors, isFile, isFolder, stemOf } from '@reef/core/paths';
import { suggestion } from '@reef/core/suggest';
import { isSourceLike } from '@reef/languages/source-file';
import type { Notice } from '@reef/results/test-document';
import { findStoredCases } from './cases.ts';
import { taskFilesOf } from './formats/companion.ts';
import { ForeignFolder } from './formats/foreign-folder.ts';
import { isPlainFolder } from './formats/loose.ts';
import { isNamedAsHelper, looseRoleOf, SourceNames } from './formats/loose-names.ts';
import { readProblemSettings } from './formats/reef.ts';
import type { ProblemPlace } from './load.ts';
import { foreignFormatOf, loadPlace, problemFolderFinder } from './load.ts';
import type { Problem } from './problem.ts';
import type { ProblemSettings } from './settings.ts';
import { CONFIG_FILE, findWorkspaceRoot, type Workspaces } from './workspace.ts';

/** The problems that the command line means: those named, else the one around the current folder, else all. */
export function locateProblems(context: Context, words: readonly string[]): ProblemPlace[] {
  const root = findWorkspaceRoot(context.cwd);
  const named = words.length > 0 ? words.flatMap((word) => locate(context, word, root)) : implied(context, root);
  const paths = [...new Set(named)].flatMap((path) => contestFiles(context, path));
  const nameOf = (path: string) => basename(path).normalize();
  const byName = groupBy(paths, nameOf);
  const problemFolderOf = problemFolderFinder();

  const readFolders = paths.length > 1 ? new Map() : undefined;
  return paths.map((path) => ({
    id: byName.get(nameOf(path))?.length === 1 ? nameOf(path) : context.show(path),
    ...(isFile(path) ? { folder: problemFolderOf(path) ?? dirname(path), file: path, readFolders } : { folder: path }),
  }));
}

/** A plain folder in which several sources each have cases named for them holds a contest, and not one problem. */
function contestFiles(context: Context, path: string): string[] {
  if (isFile(path) || !isPlainFolder(path) || foreignFormatOf(path)) return [path];
  const sources = listFiles(path).filter((file) => isSourceLike(file) && !looseRoleOf(file) && !isNamedAsHelper(file));
  const tasks = taskFilesOf(new ForeignFolder(path), path).map((task) => basename(task).slice(1));
  const names = [...findStoredCases(context, path).cases.map(({ name }) => name), ...tasks];
  const sourceNames = new SourceNames(sources);
  const owners = names.map((name) => sourceNames.namedIn(name));
  const areSeveral = new Set(sources.map(stemOf)).size > 1 && new Set(owners.flat()).size > 1;
  return (areSeveral || tasks.length > 0) && owners.every(({ length }) => length > 0) ? sources : [path];
}

/** Gives a way to run one problem's step. Among several problems, a broken one goes into `errors`, and the rest go on. */
export function notingErrors(context: Context, places: ProblemPlace[], errors: Notice[]) {
  return async (problem: string, step: () => unknown): Promise<void> => {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof ReefError) || error instanceof FlagError || places.length === 1) throw error;
      errors.push({ problem, message: context.messageOf(error) });
    }
  };
}

/** For commands that work on one problem. */
export async function loadOneProblem(workspaces: Workspaces, word: string | undefined): Promise<Problem> {
  const places = locateProblems(workspaces.context, word === undefined ? [] : [word]);
  if (places.length > 1)
    throw new ReefError(
      `Name one problem.${suggestion(
        '\0\0\0',
        places.map(({ id }) => id),
      )}`,
    );
  return loadPlace(workspaces, places[0]);
}

export function problemFolders(root: string): string[] {
  return listEntries(join(root, 'problems')).flatMap(({ path, isFolder }) => (isFolder ? [path] : []));
}

function locate(context: Context, word: string, root: string | undefined): string[] {
  const isId = /^[^./\\][^/\\]*$/.test(word);
  if (root !== undefined && isId && isFolder(join(root, 'problems', word))) return [join(root, 'problems', word)];
  const path = context.resolve(word);
  if (isFolder(path)) {
    const isWorkspace = isFile(join(path, CONFIG_FILE)) && isFolder(join(path, 'problems'));
    return isWorkspace ? allProblems(path) : [path];
  }
  if (isFile(path)) return [path];
  const ids = root === undefined ? [] : problemFolders(root).map((folder) => basename(folder));
  throw new ReefError(`There is no problem "${word}", and no folder or file has that path.${suggestion(word, ids)}`);
}

function implied(context: Context, root: string | undefined): string[] {
  const here = context.cwd;
  const around = ancestors(here).find(
    (folder) =>
      (root !== undefined && dirname(folder) === join(root, 'problems')) ||
      isFile(join(folder, 'problem.json')) ||
      (folder === here && foreignFormatOf(folder) !== undefined) ||
      (isFolder(join(folder, 'solvers')) && (folder === here || isFolder(join(folder, 'cases')))),
  );
  if (around !== undefined) return [around];
  const inWorkspace = root !== undefined && (here !== root || isFolder(join(root, 'problems')));
  if (!inWorkspace && (findStoredCases(context, here).cases.length > 0 || isFolder(join(here, '.cph')))) return [here];
  if (root !== undefined || isFolder(join(here, 'problems'))) return allProblems(root ?? here);
  throw new ReefError(
    'This folder is neither a problem nor in a workspace. Name a problem folder, or run "reef init".',
  );
}

function allProblems(root: string): string[] {
  const folders = problemFolders(root);
  if (folders.length > 0) return folders;
  throw new FileError(
    join(root, 'problems'),
    (name) => `There are no problems in ${name}/ yet. Add one with "reef new ID".`,
  );
}

/** The settings of each of a workspace's problems, by folder name. One that cannot be read has none. */
export async function settingsOfWorkspace(root: string): Promise<Map<string, ProblemSettings>> {
  const all = new Map<string, ProblemSettings>();
  for (const folder of problemFolders(root))
    all.set(basename(folder), await readProblemSettings(folder).catch(() => ({})));
  return all;
}
