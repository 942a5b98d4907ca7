import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { shownPath } from '@reef/core/paths';
import type { Problem } from '@reef/problem/problem';
import { checkSolverWords, commandSolver, type FileSolver, matchSolvers, type Solver } from '@reef/problem/solvers';
import { findWorkspaceRoot } from '@reef/problem/workspace';

/** How to name this problem on a command line in the current folder. */
export function problemWord({ id, folder, looseFile }: Problem): string {
  if (looseFile !== undefined) return shownPath(looseFile).replace(/^-/, './-');
  const root = findWorkspaceRoot(process.cwd());
  if (root !== undefined && folder === join(root, 'problems', id) && !id.startsWith('-')) return id;
  return shownPath(folder).replace(/^(?![./]|\w:)/, './');
}

export function solverWords(problem: Problem, solver: Solver): string[] {
  if (solver.kind === 'command') return ['--command', solver.command];
  if (solver.path === problem.looseFile) return [];
  return ['--solver', problem.solvers.includes(solver) ? solver.name : shownPath(solver.path)];
}

/** The one solver that a `--solver` value names. */
export function oneSolver(problem: Problem, word: string): FileSolver {
  checkSolverWords([problem], [word]);
  const [solver, ...others] = matchSolvers(problem, word);
  if (others.length === 0) return solver;
  throw new ReefError(`"${word}" could be ${[solver, ...others].map(({ name }) => name).join(' or ')}. Name one.`);
}

/** The solver that --solver or --command names or, with neither, the file that named the problem. */
export function chosenSolver(
  problem: Problem,
  { solver = [], command }: { solver?: string[]; command?: string },
): Solver {
  const given = solver.length + Number(command !== undefined);
  if (given === 0 && problem.looseFile !== undefined) return problem.solvers[0];
  if (given !== 1)
    throw new ReefError('Name one solver, with --solver or --command, or give its file in place of the problem.');
  return command === undefined ? oneSolver(problem, solver[0]) : commandSolver(command);
}
