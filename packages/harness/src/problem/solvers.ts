import { basename, extname, join, resolve } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { listEntries, listFiles } from '../core/list-files.ts';
import { compareNaturally } from '../core/natural-order.ts';
import { isFile, isFolder, realPath, shownPath, stemOf } from '../core/paths.ts';
import { suggestion } from '../core/suggest.ts';
import { type Language, languageOf } from '../language/languages.ts';
import { REJECTIONS, type Rejection } from '../results/verdict.ts';
import { HELPER_ROLES, type ProblemSettings } from './settings.ts';

export type Solver = { name: string; expectedRejections: Rejection[] } & (
  | { kind: 'file'; path: string }
  | { kind: 'command'; command: string }
);

export type FileSolver = Extract<Solver, { kind: 'file' }>;

const NOT_A_SOLVER = /\.(test|spec|d|config)\.[cm]?[jt]s$/;
const HELPER_NAMES = ['input', 'bench', ...HELPER_ROLES];
const NOT_SOURCE = /^(|\.(h|hh|hpp|inc|md|txt|json|ya?ml|in|out|ans|o|exe|class|pyc|log))$/i;

/** The files in `solvers/` or, with no such folder, the source files of the problem's own. */
export function findSolvers(folder: string, languages: Language[], settings: ProblemSettings, helpers: string[]) {
  const home = join(folder, 'solvers');
  const isSource = (path: string) => languageOf(path, languages) !== undefined;
  const files = isFolder(home)
    ? listFiles(home)
    : listFiles(folder).filter((path) => !HELPER_NAMES.includes(stemOf(path)));
  const paths = files.filter((path) => isSource(path) && !NOT_A_SOLVER.test(path) && !helpers.includes(path));
  const solvers = paths.map((path) => {
    const shared = paths.some((other) => other !== path && stemOf(other) === stemOf(path));
    return fileSolver(path, shared ? basename(path) : stemOf(path), settings);
  });
  const warnings = listEntries(home).flatMap(({ path, isFolder }) => {
    if (isFolder) return `${shownPath(path)} is a folder, so nothing in it is judged.`;
    if (isSource(path) || NOT_SOURCE.test(extname(path))) return [];
    return `${shownPath(path)} is not judged: no language has the extension ${extname(path)}. Add one in reef.config.json.`;
  });
  const rank = (solver: FileSolver) => (isReference(solver) ? 0 : solver.expectedRejections.length === 0 ? 1 : 2);
  return { solvers: solvers.sort((a, b) => rank(a) - rank(b) || compareNaturally(a.name, b.name)), warnings };
}

export function commandSolver(command: string): Solver {
  return { kind: 'command', name: 'command', command, expectedRejections: [] };
}

export function isReference(solver: Solver): boolean {
  return solver.kind === 'file' && stemOf(solver.path) === 'reference';
}

interface SolverHome {
  id: string;
  solvers: FileSolver[];
  settings: ProblemSettings;
  workspace: { languages: Language[] };
}

/** The solvers that a `--solver` value means in this problem. A bare name is tried before a path. */
export function matchSolvers(problem: SolverHome, word: string): FileSolver[] {
  const wanted = word.normalize();
  const named = problem.solvers.filter(({ name, path }) => name === wanted || stemOf(path).normalize() === wanted);
  if (named.length > 0 && !(isFile(word) && languageOf(word, problem.workspace.languages))) return named;
  if (!isFile(word)) return problem.solvers.filter(({ path }) => basename(path).normalize() === wanted);
  const own = problem.solvers.filter(({ path }) => realPath(path) === realPath(word));
  if (own.length > 0) return own;
  if (languageOf(word, problem.workspace.languages) === undefined) {
    throw new ReefError(`No language has the extension of ${word}. Add one in reef.config.json, or use --command.`);
  }
  return [fileSolver(resolve(word), stemOf(word), problem.settings)];
}

/** The solvers for several `--solver` values, each once. Where names clash, a file from elsewhere goes by its path. */
export function chooseSolvers(problem: SolverHome, words: string[]): FileSolver[] {
  const byPath = new Map(words.flatMap((word) => matchSolvers(problem, word)).map((solver) => [solver.path, solver]));
  const chosen = [...byPath.values()];
  return chosen.map((solver) => {
    const clashes = chosen.some((other) => other !== solver && other.name === solver.name);
    return clashes && !problem.solvers.includes(solver) ? { ...solver, name: shownPath(solver.path) } : solver;
  });
}

/** Refuses a `--solver` value that means nothing in any of the problems. */
export function checkSolverWords(problems: SolverHome[], words: string[]): void {
  const unknown = words.find((word) => problems.every((problem) => matchSolvers(problem, word).length === 0));
  if (unknown === undefined || problems.length === 0) return;
  const names = [...new Set(problems.flatMap(({ solvers }) => solvers.map(({ name }) => name)))];
  const where = problems.length === 1 ? `${problems[0].id} has no solver` : 'No problem has a solver';
  throw new ReefError(`${where} "${unknown}", and no file has that path.${suggestion(unknown, names)}`);
}

function fileSolver(path: string, name: string, { expect = {} }: ProblemSettings): FileSolver {
  const key = [basename(path), stemOf(path)].find((candidate) => Object.hasOwn(expect, candidate));
  const expected = key === undefined ? (name.startsWith('wrong-') ? 'rejected' : 'AC') : expect[key];
  const expectedRejections = expected === 'AC' ? [] : expected === 'rejected' ? [...REJECTIONS] : [expected].flat();
  return { kind: 'file', name: name.normalize(), path, expectedRejections };
}
