import { reefCommand } from '@reef/core/command-line';
import { languageOf } from '@reef/languages/languages';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import { isParsed } from '../edits/syntax.ts';
import { judgingFlags, problemWord, searchFlags, solverWords } from '../judge/naming.ts';
import { runModeOf } from '../judge/run-mode.ts';
import type { StressOptions } from '../options.ts';

/** The command that looks for the line behind a failure, if Reef can edit the solver and run it alone. */
export function explainCommand(
  problem: Problem,
  solver: Solver,
  inputPath: string,
  options: StressOptions = {},
): string | undefined {
  const { context, languages } = problem.workspace;
  const kind = solver.kind === 'file' ? languageOf(solver.path, languages)?.kind : undefined;
  if (!isParsed(kind) || !runModeOf(problem).runsAlone) return undefined;
  const flags = [...searchFlags(options), ...judgingFlags({ ...options, debug: false })];
  const words = [problemWord(problem), ...solverWords(problem, solver), '--input', context.show(inputPath)];
  return reefCommand(context, 'explain', ...words, ...flags);
}
