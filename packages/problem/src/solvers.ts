import { basename } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { compareNaturally } from '@reef/core/natural-order';
import { isFile, isFolder, realPath, stemOf } from '@reef/core/paths';
import { suggestion } from '@reef/core/suggest';
import { languageOf } from '@reef/languages/languages';
import type { SourceFile } from '@reef/languages/source-file';
import { type Expected, expectedBy } from './expectation.ts';
import type { Expectation, ProblemSettings } from './settings.ts';
import { submissionsIn } from './submissions.ts';
import type { Workspace } from './workspace.ts';

export type FileSolver = Expected &
  SourceFile & {
    kind: 'file';
    name: string;
    /** The file name of its copy in a workspace, if not its own. */
    copyAs?: string;
  };
export type Solver = FileSolver | (Expected & { kind: 'command'; name: string; command: string });

export function fileSolver(source: SourceFile, name: string, expectation?: Expectation): FileSolver {
  const expected = expectedBy(expectation ?? (name.startsWith('wrong-') ? 'rejected' : 'AC'));
  return { ...source, kind: 'file', name: name.normalize(), ...expected };
}

/** What problem.json says of a file. */
export function expectationFor(path: string, { expect = {} }: ProblemSettings): Expectation | undefined {
  const key = [basename(path), stemOf(path)].find((candidate) => Object.hasOwn(expect, candidate));
  return key === undefined ? undefined : expect[key];
}

export function commandSolver(command: string): Solver {
  return { kind: 'command', name: 'command', command, expectedRejections: [] };
}

/** The reference first, and those that must fail last. */
export function inOrder(solvers: FileSolver[], [reference]: FileSolver[]): FileSolver[] {
  const rank = (solver: FileSolver) => (solver === reference ? 0 : solver.expectedRejections.length === 0 ? 1 : 2);
  return solvers.toSorted((a, b) => rank(a) - rank(b) || compareNaturally(a.name, b.name));
}

interface ProblemSolvers {
  id: string;
  solvers: FileSolver[];
  references: FileSolver[];
  settings: ProblemSettings;
  workspace: Workspace;
}

/** The solvers that a `--solver` value means in this problem. A bare name is tried before a path. */
export function matchSolvers(problem: ProblemSolvers, word: string): FileSolver[] {
  const wanted = word.normalize();
  const file = problem.workspace.context.resolve(word);
  const named = problem.solvers.filter(({ name, path }) => name === wanted || stemOf(path).normalize() === wanted);
  if (named.length > 0 && !(isFile(file) && languageOf(word, problem.workspace.languages))) return named;
  if (!isFile(file)) {
    if (word === 'reference') return problem.references.slice(0, 1);
    return problem.solvers.filter(({ path }) => basename(path).normalize() === wanted);
  }
  const own = problem.solvers.filter(({ path }) => realPath(path) === realPath(file));
  if (own.length > 0) return own;
  if (languageOf(word, problem.workspace.languages) === undefined) {
    if (/\.(zip|kpp)$/i.test(word)) throw new ReefError(`${word} is an archive. Unpack it, and name its folder.`);
    throw new ReefError(`No language has the extension of ${word}. Add one in reef.config.json, or use --command.`);
  }
  return [fileSolver({ path: file }, stemOf(word), expectationFor(word, problem.settings))];
}

/** Where several solvers are wanted, a value may also name a folder of submissions. */
function solversOrFolder(problem: ProblemSolvers, word: string): FileSolver[] {
  const matches = matchSolvers(problem, word);
  const folder = problem.workspace.context.resolve(word);
  if (matches.length > 0 || !isFolder(folder)) return matches;
  return submissionsIn(problem.workspace, folder).map(
    ({ name, ...source }) => problem.solvers.find(({ path }) => path === source.path) ?? fileSolver(source, name, 'AC'),
  );
}

/** The solvers for several `--solver` values, each once. Where names clash, a file from elsewhere goes by its path. */
export function chooseSolvers(problem: ProblemSolvers, words: readonly string[]): FileSolver[] {
  const byPath = new Map(
    words.flatMap((word) => solversOrFolder(problem, word)).map((solver) => [solver.path, solver]),
  );
  const chosen = [...byPath.values()];
  return chosen.map((solver) => {
    const clashes = chosen.some((other) => other !== solver && other.name === solver.name);
    return clashes && !problem.solvers.includes(solver)
      ? { ...solver, name: problem.workspace.context.show(solver.path) }
      : solver;
  });
}

/** Refuses a `--solver` value that means nothing in any of the problems. */
export function checkSolverWords(problems: ProblemSolvers[], words: readonly string[]): void {
  const unknown = words.find((word) => problems.every((problem) => solversOrFolder(problem, word).length === 0));
  if (unknown !== undefined && problems.length > 0) throw unknownSolver(problems, unknown);
}

export function unknownSolver(problems: ProblemSolvers[], unknown: string): ReefError {
  const names = [...new Set(problems.flatMap(({ solvers }) => solvers.map(({ name }) => name)))];
  const where = problems.length === 1 ? `${problems[0].id} has no solver` : 'No problem has a solver';
  return new ReefError(`${where} "${unknown}", and no file has that path.${suggestion(unknown, names)}`);
}
