// How the user names problems and solvers: to Reef, and in the commands that Reef prints.

import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import type { Problem } from '@reef/problem/problem';
import { commandSolver, type FileSolver, matchSolvers, type Solver, unknownSolver } from '@reef/problem/solvers';
import { findWorkspaceRoot } from '@reef/problem/workspace';
import type { LimitOptions, StressOptions, TestOptions } from '../options.ts';

/** How to name this problem on a command line in the current folder. */
export function problemWord({ id, folder, looseFile, workspace: { context } }: Problem): string {
  if (looseFile !== undefined) return context.show(looseFile).replace(/^-/, './-');
  const root = findWorkspaceRoot(context.cwd);
  if (root !== undefined && folder === join(root, 'problems', id) && !id.startsWith('-')) return id;
  return context.show(folder).replace(/^(?![./]|\w:)/, './');
}

export function solverWords(problem: Problem, solver: Solver): string[] {
  if (solver.kind === 'command') return ['--command', solver.command];
  if (solver.path === problem.looseFile) return [];
  return ['--solver', problem.solvers.includes(solver) ? solver.name : problem.workspace.context.show(solver.path)];
}

/** The one solver that a `--solver` value names. */
export function oneSolver(problem: Problem, word: string): FileSolver {
  const [solver, ...others] = matchSolvers(problem, word);
  if (solver === undefined) throw unknownSolver([problem], word);
  if (others.length === 0) return solver;
  throw new ReefError(`"${word}" could be ${[solver, ...others].map(({ name }) => name).join(' or ')}. Name one.`);
}

/** The solver that --solver or --command names or, with neither, the file that named the problem. */
export function chosenSolver(problem: Problem, { solver, command }: { solver?: string; command?: string }): Solver {
  if (solver === undefined && command === undefined && problem.looseFile !== undefined) return problem.solvers[0];
  if ((solver === undefined) === (command === undefined))
    throw new ReefError('Name one solver, with --solver or --command, or give its file in place of the problem.');
  return command === undefined ? oneSolver(problem, solver as string) : commandSolver(command);
}

/** The flags that were given, as words for a command that repeats this one. */
function flagWords(flags: Record<string, string | string[] | number | boolean | undefined>): string[] {
  return Object.entries(flags).flatMap(([name, value]) =>
    [value ?? []]
      .flat()
      .flatMap((one) =>
        typeof one === 'boolean' ? (one ? `--${name}` : []) : [`--${name}`, String(one).replace(/^-(?=.*\.)/, './-')],
      ),
  );
}

/** The flags that make a printed command judge as this operation did. */
export function judgingFlags(
  options: LimitOptions & Pick<TestOptions, 'casesFolder' | 'compare' | 'function'>,
): string[] {
  const { casesFolder, timeLimitMs, memoryLimitMb, compare, debug } = options;
  return flagWords({
    cases: casesFolder,
    'time-limit': timeLimitMs,
    'memory-limit': memoryLimitMb,
    compare,
    function: options.function,
    debug,
  });
}

/** The flags that give a printed command the reference, the generators and the validator of this search. */
export function searchFlags({ reference, generators, validator, maxSize }: StressOptions): string[] {
  return flagWords({ reference, generator: generators && [...generators], validator, 'max-size': maxSize });
}
