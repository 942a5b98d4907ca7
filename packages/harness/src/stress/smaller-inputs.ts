import { countTokens } from '@reef/input/text-order';
import { isOverLimit } from '@reef/results/verdict';
import type { Inputs } from '../inputs/inputs.ts';
import { passOverBrokenParts } from './broken-parts.ts';
import type { Counterexample, Probe } from './probe.ts';
import { Schedule } from './schedule.ts';
import { scheduledInputs } from './scheduled-inputs.ts';
import { type ShrinkControl, shrink } from './shrink.ts';

const LARGEST_SIZE = 8;
const LARGE_TOKENS = 300;
/** Counts, not times, so that the seed decides the result. A process costs about as much as a hundred warm calls. */
const DRAWS = { inProcess: 6000, warm: 600, cold: 120 };

type SmallerSearch = ShrinkControl & { seed: number; generators: string[] };

/** A large failure takes many slow steps to shrink, and the same mistake often shows on a tiny input. This looks briefly. */
export async function smallerStart(
  failure: Counterexample,
  probe: Probe,
  inputs: Inputs,
  search: SmallerSearch,
): Promise<Counterexample> {
  if (countTokens(failure.input) < LARGE_TOKENS || isOverLimit(failure.verdict)) return failure;
  return (await smallerFailure(failure, probe, inputs, search, 1 / 4).catch(passOverBrokenParts)) ?? failure;
}

/**
 * Shrinking stops where every single step loses the failure, as it soon does in a simulation. So this draws fresh inputs
 * just below that size, and shrinks again from any that fails in the same way.
 */
export async function trySmallerInputs(
  shrunk: Counterexample,
  probe: Probe,
  inputs: Inputs,
  search: SmallerSearch,
): Promise<Counterexample> {
  if (isOverLimit(shrunk.verdict)) return shrunk;
  const failure = await smallerFailure(shrunk, probe, inputs, search).catch(passOverBrokenParts);
  return failure ? trySmallerInputs(await shrink(failure, probe, inputs, search), probe, inputs, search) : shrunk;
}

async function smallerFailure(
  { input, verdict }: Counterexample,
  probe: Probe,
  inputs: Inputs,
  search: SmallerSearch,
  effort = 1,
) {
  const generators = search.generators.filter((name) => !inputs.isProgram(name));
  const tokens = countTokens(input);
  const isBelow = (text: string) => countTokens(text) < tokens;
  let size = generators.length === 0 ? 0 : Math.min(LARGEST_SIZE, inputs.largestSize ?? 0);
  while (size > 0 && !isBelow(await inputs.generate({ generator: generators[0], seed: search.seed, size }))) size--;
  if (size === 0) return undefined;
  const tried = new Set<string>();
  const isNew = (text: string) => isBelow(text) && !tried.has(text);
  const budget = effort * DRAWS[probe.isInProcess ? 'inProcess' : probe.isWarm ? 'warm' : 'cold'];
  const schedules = Array.from({ length: size }, (_, below) => size - below).map(
    (maxSize) =>
      new Schedule({
        seed: search.seed + maxSize,
        described: generators,
        programs: [],
        isOwn: inputs.own !== undefined,
        largestSize: inputs.largestSize,
        size: maxSize,
        budgetMs: 0,
      }),
  );
  let drawn = 0;
  const nextTurn = () => {
    // Every other draw goes round all the sizes, since a smaller board may need more items on it to fail.
    const turn = drawn++ < DRAWS.inProcess ? schedules[drawn % 2 === 0 ? (drawn / 2) % size : 0].next() : undefined;
    return turn && { ...turn, recipe: { ...turn.recipe, exact: false, shape: undefined } };
  };
  async function* candidates() {
    for await (const { make } of scheduledInputs(inputs, schedules[0], nextTurn)) {
      if (tried.size >= budget || search.stopped()) return;
      const { text } = await make();
      if (isNew(text) && tried.add(text)) yield { text };
    }
  }
  for await (const [{ text }, screening] of probe.screenEach(candidates())) {
    const failure = (await screening).verdict === verdict ? await probe.confirm(text) : undefined;
    if (failure?.verdict === verdict && (await inputs.whyInvalid(text)) === undefined) return failure;
  }
  return undefined;
}
