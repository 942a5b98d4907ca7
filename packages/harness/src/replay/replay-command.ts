import { reefCommand } from '@reef/core/command-line';
import { isFile } from '@reef/core/paths';
import { readBytes } from '@reef/core/read-file';
import { emitsFrames } from '@reef/languages/frames/expand';
import { SOURCE_LIMIT_MB } from '@reef/languages/program';
import type { Problem } from '@reef/problem/problem';
import type { Solver } from '@reef/problem/solvers';
import { problemWord, solverWords } from '../judge/naming.ts';
import { runModeOf } from '../judge/run-mode.ts';

/** The command that replays a failure beside the reference, if either emits frames. `input` is the flag that names it. */
export function replayCommand(
  problem: Problem,
  solver: Solver,
  input: string[],
  reference: Solver | undefined = problem.references.at(0),
): string | undefined {
  const { context } = problem.workspace;
  const isItself = reference?.kind === 'file' && solver.kind === 'file' && reference.path === solver.path;
  const solvers = reference && !isItself && hasFrames(reference) ? [reference, solver] : [solver];
  if (!runModeOf(problem).runsAlone || !solvers.some(hasFrames)) return undefined;
  // A replay does not take a loose file for its solver unless it is told to.
  const words = solvers.flatMap((one) =>
    one.kind === 'file' && one.path === problem.looseFile
      ? ['--solver', problemWord(problem)]
      : solverWords(problem, one),
  );
  return reefCommand(context, 'replay', problemWord(problem), ...words, ...input);
}

function hasFrames(solver: Solver): boolean {
  if (solver.kind !== 'file' || !isFile(solver.path)) return false;
  return emitsFrames(readBytes(solver.path, SOURCE_LIMIT_MB).toString('latin1'));
}
