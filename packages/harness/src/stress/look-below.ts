import { countTokens } from '../input/text-order.ts';
import type { Inputs } from '../judge/inputs.ts';
import type { Counterexample, Referee } from './referee.ts';
import { scheduleAt } from './schedule.ts';
import { passOverBrokenParts, type ShrinkControl, shrink } from './shrink.ts';

const LARGEST_SIZE = 8;
/** Counts, not times, so that the seed decides the result. A process costs about as much as a hundred warm calls. */
const DRAWS = { warm: 6000, cold: 120 };

type Search = ShrinkControl & { seed: number; generators: string[] };

/**
 * Shrinking stops where every single step loses the failure, as it soon does in a simulation. So this draws fresh inputs
 * just below that size, and shrinks again from any that fails in the same way.
 */
export async function lookBelow(
  shrunk: Counterexample,
  referee: Referee,
  inputs: Inputs,
  search: Search,
): Promise<Counterexample> {
  const failure = await smallerFailure(shrunk, referee, inputs, search).catch(passOverBrokenParts);
  return failure ? lookBelow(await shrink(failure, referee, inputs, search), referee, inputs, search) : shrunk;
}

async function smallerFailure({ input, verdict }: Counterexample, referee: Referee, inputs: Inputs, search: Search) {
  const generators = search.generators.filter((name) => !inputs.isProgram(name));
  const tokens = countTokens(input);
  const isBelow = (text: string) => countTokens(text) < tokens;
  let size = generators.length === 0 ? 0 : Math.min(LARGEST_SIZE, inputs.largestSize ?? 0);
  while (size > 0 && !isBelow(await inputs.generate({ generator: generators[0], seed: search.seed, size }))) size--;
  if (size === 0) return undefined;
  const tried = new Set<string>();
  const isNew = (text: string) => isBelow(text) && !tried.has(text);
  const drawn = inputs.generateEach(scheduleAt(search.seed, generators, size), (texts) =>
    referee.expect(texts.filter(isNew)),
  );
  const budget = referee.warmSides === 2 ? DRAWS.warm : DRAWS.cold;
  async function* candidates() {
    for (let draws = 0; draws < DRAWS.warm && tried.size < budget && !search.stopped(); draws++) {
      const { value } = await drawn.next();
      if (isNew(value.text) && tried.add(value.text)) yield value;
    }
  }
  for await (const [{ text }, screening] of referee.screenEach(candidates())) {
    const failure = (await screening).verdict === verdict ? await referee.confirm(text) : undefined;
    if (failure?.verdict === verdict) return failure;
  }
  return undefined;
}
