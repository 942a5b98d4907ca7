import { join } from 'node:path';
import { ReefError } from '../core/errors.ts';
import { shownPath } from '../core/paths.ts';
import type { Problem } from '../problem/problem.ts';
import { checkSolverWords, type FileSolver, matchSolvers, type Solver } from '../problem/solvers.ts';
import { findWorkspaceRoot } from '../problem/workspace.ts';

/** How to name this problem on a command line in the current folder. */
export function problemWord({ id, folder }: Problem): string {
  const root = findWorkspaceRoot(process.cwd());
  if (root !== undefined && folder === join(root, 'problems', id) && !id.startsWith('-')) return id;
  return shownPath(folder).replace(/^(?![./]|\w:)/, './');
}

export function solverWords(problem: Problem, solver: Solver): string[] {
  if (solver.kind === 'command') return ['--command', solver.command];
  return ['--solver', problem.solvers.includes(solver) ? solver.name : shownPath(solver.path)];
}

/** The one solver that a `--solver` value names. */
export function oneSolver(problem: Problem, word: string): FileSolver {
  checkSolverWords([problem], [word]);
  const [solver, ...others] = matchSolvers(problem, word);
  if (others.length === 0) return solver;
  throw new ReefError(`"${word}" could be ${[solver, ...others].map(({ name }) => name).join(' or ')}. Name one.`);
}
