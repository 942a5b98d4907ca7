import { reefCommand } from '@reef/core/command-line';
import { ignoreAbort, ReefError } from '@reef/core/errors';
import { hashOf } from '@reef/core/hash';
import type { Solver } from '@reef/problem/solvers';
import { storeCase } from '@reef/problem/store-case';
import type { KeptCounterexample } from '@reef/results/stress-document';
import type { Verdict } from '@reef/results/verdict';
import { explainCommand } from '../explain/explain-command.ts';
import { inputBytes } from '../inputs/input-text.ts';
import { judgingFlags, problemWord, solverWords } from '../judge/naming.ts';
import type { StressOptions } from '../options.ts';
import { profileCommand } from '../profile/profile-command.ts';
import { replayCommand } from '../replay/replay-command.ts';
import { keepInCache } from './counterexample.ts';
import type { Counterexample } from './probe.ts';
import type { SearchSetup } from './search-setup.ts';

type Place = Pick<KeptCounterexample, 'file' | 'as'>;

/** Saves an input as a case. A failure to save must not cost the user the input, so it then goes to the cache. */
export async function keepCase(
  { problem, session, probe }: SearchSetup,
  kind: string,
  texts: Pick<Counterexample, 'input' | 'expected' | 'isInferred'>,
  save: boolean,
): Promise<Place> {
  const { expected: answer, isInferred } = texts;
  const input = inputBytes(texts.input);
  const name = `${kind}-${hashOf(input).slice(0, 6)}`;
  try {
    if (save && problem.saveTo) {
      if (answer && problem.references.length === 1)
        await probe.reference?.requireDefinedResult(input).catch(ignoreAbort);
      return { file: storeCase(problem, { name, input, answer, isInferred }), as: 'new-case' };
    }
  } catch (error) {
    if (!(error instanceof ReefError)) throw error;
    session.operation.warn(session.context.messageOf(error));
  }
  return { file: keepInCache(problem.workspace.cache, problem.id, texts), as: 'cached-file' };
}

/** Where the counterexample is, with the commands that show it again. */
export function keptCounterexample(
  { problem, probe, session: { context } }: SearchSetup,
  solver: Solver,
  place: Place,
  verdict: Verdict,
  options: StressOptions,
): KeptCounterexample {
  const name = problem.cases().cases.find(({ input }) => input.kind === 'file' && input.path === place.file)?.name;
  const source = name === undefined ? ['--input', context.show(place.file)] : ['--case', name];
  const own = solverWords(problem, solver);
  return {
    ...place,
    explain: explainCommand(problem, solver, place.file, options),
    rerun: reefCommand(context, 'test', problemWord(problem), ...own, ...source, ...judgingFlags(options)),
    profile: profileCommand(problem, solver, verdict, source, options),
    replay: replayCommand(problem, solver, source, probe.reference?.solver),
  };
}
