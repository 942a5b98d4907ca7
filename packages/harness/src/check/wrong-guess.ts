import type { Doubt } from '@reef/problem/identify';
import { BAEKJOON, type Origin, originText } from '@reef/problem/origin';
import type { SearchSetup } from '../stress/search-setup.ts';
import { MOST_TRIALS, type TrialOptions, trialsOf } from './trials.ts';

/** A solution that passes no more than one input in this many was probably written for another problem. */
const INPUTS_PER_PASS = 10;

/** A problem that the solution may not be for. */
export interface Guess {
  origin: Origin;
  doubt: Doubt;
}

/** The counts, if the solution fails on nine inputs in ten, with all the samples among them. */
export async function failsNearlyAlways(
  setup: SearchSetup,
  options: TrialOptions,
): Promise<{ failed: number; tried: number } | undefined> {
  let [passed, tried] = [0, 0];
  for await (const { isSample, answerHash, failureOf } of trialsOf(setup, options)) {
    const failure = await failureOf(setup.probe.solver);
    if (failure === undefined && answerHash === undefined) continue;
    tried++;
    if (failure) continue;
    if (isSample || ++passed * INPUTS_PER_PASS > MOST_TRIALS) return undefined;
  }
  return tried > 0 && passed * INPUTS_PER_PASS <= tried ? { failed: tried - passed, tried } : undefined;
}

/** `finding` completes the sentence "It ...". */
export function wrongGuessText({ origin, doubt }: Guess, finding: string): string {
  const name = originText(origin);
  const why =
    doubt.kind === 'unmarked' ? `only its number suggests ${name}` : `its link says ${name} but its path ${doubt.id}`;
  return `It ${finding}, and ${why}. If it is that one, pass --problem ${origin.site === BAEKJOON ? origin.id : name}.`;
}
