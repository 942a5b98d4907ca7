import { basename, dirname, join, resolve } from 'node:path';
import { FlagError, ReefError } from '../core/errors.ts';
import { listEntries } from '../core/list-files.ts';
import { ancestors, isFile, isFolder, shownPath } from '../core/paths.ts';
import { suggestion } from '../core/suggest.ts';
import type { Notice } from '../results/test-document.ts';
import { findStoredCases } from './cases.ts';
import { readProblemSettings } from './formats/reef.ts';
import { foreignFormatOf, loadProblem } from './load.ts';
import type { Problem } from './problem.ts';
import type { ProblemSettings } from './settings.ts';
import { CONFIG_FILE, findWorkspaceRoot } from './workspace.ts';

export interface ProblemPlace {
  id: string;
  folder: string;
}

/** The problems that the command line means: those named, else the one around the current folder, else all. */
export function locateProblems(words: string[]): ProblemPlace[] {
  const root = findWorkspaceRoot(process.cwd());
  const folders = [...new Set(words.length > 0 ? words.flatMap((word) => locate(word, root)) : implied(root))];
  const names = folders.map((folder) => basename(folder).normalize());
  return folders.map((folder, at) => ({
    folder,
    id: names.indexOf(names[at]) === names.lastIndexOf(names[at]) ? names[at] : shownPath(folder),
  }));
}

/** Gives a way to run one problem's step. Among several problems, a broken one goes into `errors`, and the rest go on. */
export function notingErrors(places: ProblemPlace[], errors: Notice[]) {
  return async (problem: string, step: () => unknown): Promise<void> => {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof ReefError) || error instanceof FlagError || places.length === 1) throw error;
      errors.push({ problem, message: error.message });
    }
  };
}

/** For commands that work on one problem. */
export async function loadOneProblem(word: string | undefined): Promise<Problem> {
  const places = locateProblems(word === undefined ? [] : [word]);
  if (places.length > 1)
    throw new ReefError(
      `Name one problem.${suggestion(
        '\0\0\0',
        places.map(({ id }) => id),
      )}`,
    );
  return loadProblem(places[0].folder, places[0].id);
}

export function problemFolders(root: string): string[] {
  return listEntries(join(root, 'problems')).flatMap(({ path, isFolder }) => (isFolder ? [path] : []));
}

function locate(word: string, root: string | undefined): string[] {
  const isId = /^[^./\\][^/\\]*$/.test(word);
  if (root !== undefined && isId && isFolder(join(root, 'problems', word))) return [join(root, 'problems', word)];
  if (word !== '' && isFolder(word)) {
    const folder = resolve(word);
    const isWorkspace = isFile(join(folder, CONFIG_FILE)) && isFolder(join(folder, 'problems'));
    return isWorkspace ? allProblems(folder) : [folder];
  }
  if (isFile(word))
    throw new ReefError(`${word} is a file, but a problem is a folder. To judge a file, use --solver ${word}.`);
  const ids = root === undefined ? [] : problemFolders(root).map((folder) => basename(folder));
  throw new ReefError(`There is no problem "${word}", and no folder has that path.${suggestion(word, ids)}`);
}

function implied(root: string | undefined): string[] {
  const here = process.cwd();
  const around = ancestors(here).find(
    (folder) =>
      (root !== undefined && dirname(folder) === join(root, 'problems')) ||
      isFile(join(folder, 'problem.json')) ||
      (folder === here && foreignFormatOf(folder) !== undefined) ||
      (isFolder(join(folder, 'solvers')) && (folder === here || isFolder(join(folder, 'cases')))),
  );
  if (around !== undefined) return [around];
  const inWorkspace = root !== undefined && (here !== root || isFolder(join(root, 'problems')));
  if (!inWorkspace && findStoredCases(here).cases.length > 0) return [here];
  if (root !== undefined || isFolder('problems')) return allProblems(root ?? here);
  throw new ReefError(
    'This folder is neither a problem nor in a workspace. Name a problem folder, or run "reef init".',
  );
}

function allProblems(root: string): string[] {
  const folders = problemFolders(root);
  if (folders.length > 0) return folders;
  throw new ReefError(
    `There are no problems in ${shownPath(join(root, 'problems'))}/ yet. Add one with "reef new ID".`,
  );
}

/** The settings of each of a workspace's problems, by folder name. One that cannot be read has none. */
export async function settingsOfWorkspace(root: string): Promise<Map<string, ProblemSettings>> {
  const all = new Map<string, ProblemSettings>();
  for (const folder of problemFolders(root))
    all.set(basename(folder), await readProblemSettings(folder).catch(() => ({})));
  return all;
}
