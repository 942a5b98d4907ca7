import { countTokens } from '../input/text-order.ts';
import type { Inputs } from '../judge/inputs/inputs.ts';
import { draws } from './draws.ts';
import type { Counterexample, Referee } from './referee.ts';
import { isOverLimit } from './referee.ts';
import { Schedule } from './schedule.ts';
import { passOverBrokenParts, type ShrinkControl, shrink } from './shrink.ts';

const LARGEST_SIZE = 8;
/** Counts, not times, so that the seed decides the result. A process costs about as much as a hundred warm calls. */
const DRAWS = { inProcess: 6000, warm: 600, cold: 120 };

type Below = ShrinkControl & { seed: number; generators: string[] };

/**
 * Shrinking stops where every single step loses the failure, as it soon does in a simulation. So this draws fresh inputs
 * just below that size, and shrinks again from any that fails in the same way.
 */
export async function lookBelow(
  shrunk: Counterexample,
  referee: Referee,
  inputs: Inputs,
  search: Below,
): Promise<Counterexample> {
  if (isOverLimit(shrunk.verdict)) return shrunk;
  const failure = await smallerFailure(shrunk, referee, inputs, search).catch(passOverBrokenParts);
  return failure ? lookBelow(await shrink(failure, referee, inputs, search), referee, inputs, search) : shrunk;
}

async function smallerFailure({ input, verdict }: Counterexample, referee: Referee, inputs: Inputs, search: Below) {
  const generators = search.generators.filter((name) => !inputs.isProgram(name));
  const tokens = countTokens(input);
  const isBelow = (text: string) => countTokens(text) < tokens;
  let size = generators.length === 0 ? 0 : Math.min(LARGEST_SIZE, inputs.largestSize ?? 0);
  while (size > 0 && !isBelow(await inputs.generate({ generator: generators[0], seed: search.seed, size }))) size--;
  if (size === 0) return undefined;
  const tried = new Set<string>();
  const isNew = (text: string) => isBelow(text) && !tried.has(text);
  const budget = DRAWS[referee.isInProcess ? 'inProcess' : referee.isWarm ? 'warm' : 'cold'];
  const [at, below] = [size, Math.max(1, size - 1)].map(
    (maxSize) =>
      new Schedule({
        seed: search.seed + maxSize,
        described: generators,
        programs: [],
        largestSize: inputs.largestSize,
        size: maxSize,
        budgetMs: 0,
      }),
  );
  let drawn = 0;
  const nextTurn = () => {
    const turn = drawn++ < DRAWS.inProcess ? (drawn % 5 === 0 ? below : at).next() : undefined;
    return turn && { ...turn, recipe: { ...turn.recipe, exact: false } };
  };
  async function* candidates() {
    for (const { make } of draws(inputs, at, nextTurn)) {
      if (tried.size >= budget || search.stopped()) return;
      const text = await make();
      if (isNew(text) && tried.add(text)) yield { text };
    }
  }
  for await (const [{ text }, screening] of referee.screenEach(candidates())) {
    const failure = (await screening).verdict === verdict ? await referee.confirm(text) : undefined;
    if (failure?.verdict === verdict && (await inputs.faultIn(text)) === undefined) return failure;
  }
  return undefined;
}
