import { reefCommand } from '@reef/core/command-line';
import { languageOf } from '@reef/languages/languages';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import type { Verdict } from '@reef/results/verdict';
import { isParsed } from '../edits/syntax.ts';
import { judgingFlags, problemWord, solverWords } from '../judge/naming.ts';
import { runModeOf } from '../judge/run-mode.ts';

/** The command that shows where the time of a TLE goes. `input` is the flag that names its input. */
export function profileCommand(
  problem: Problem,
  solver: Solver,
  verdict: Verdict,
  input: string[],
  options: { function?: string } = {},
): string | undefined {
  if (!canProfile(problem, solver, verdict)) return undefined;
  const { context } = problem.workspace;
  const flags = judgingFlags({ function: options.function });
  return reefCommand(context, 'profile', problemWord(problem), ...solverWords(problem, solver), ...input, ...flags);
}

export function canProfile(problem: Problem, solver: Solver, verdict: Verdict): boolean {
  if (verdict !== 'TLE' || solver.kind !== 'file' || !runModeOf(problem).runsAlone) return false;
  const language = languageOf(solver.path, problem.workspace.languages);
  return isParsed(language?.kind) && language.name !== 'pypy';
}
