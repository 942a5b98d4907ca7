import type { InconclusiveReason } from '@reef/results/search-reasons';
import type { Coverage } from './coverage.ts';
import { ENOUGH_RUNS } from './search.ts';
import type { SearchSetup } from './search-setup.ts';

/** Why a search that found no failure says nothing of the solver. `asked` is how many inputs it was to try. */
export function whySearchIsWeak(
  { probe, inputs: { own } }: SearchSetup,
  { runs, distinctRuns, largestInputBytes }: Coverage,
  asked: number,
): InconclusiveReason | undefined {
  if (!probe.canJudgeNewInputs) return { kind: 'answers-unchecked', runs };
  const tried = own?.repeatsWords ? distinctRuns : runs;
  if (own?.isGuessed && tried < Math.min(ENOUGH_RUNS, asked)) return { kind: 'few-own-inputs', distinctRuns };
  if (runs < Math.min(ENOUGH_RUNS, asked)) return { kind: 'too-few-runs', runs };
  if (!probe.hasSeenAnswer && runs >= ENOUGH_RUNS) return { kind: 'no-answer' };
  // A program that prints only white space has no input to vary.
  if (distinctRuns === 1 && runs > 1 && largestInputBytes > 1) return { kind: 'same-input' };
  return undefined;
}
