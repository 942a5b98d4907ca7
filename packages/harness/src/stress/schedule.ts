import { Random } from '../input/random.ts';
import type { Recipe } from '../judge/inputs.ts';

/** Most mistakes show on tiny inputs, where runs are quick and there is little left to shrink. */
const SMALL_SIZES = [1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 7, 8];
const FIRST_REPEATS = 8;
const MOST_REPEATS = 64;

/** Endless sweeps from tiny to the largest size, each longer than the last. The seed alone decides them. */
export function* schedule(
  seed: number,
  generators: { name: string; sized: boolean }[],
  largestSize = 1,
): Generator<Recipe, never> {
  const random = new Random(seed);
  let turn = 0;
  const recipe = (size: number, exact: boolean): Recipe => {
    const { name, sized } = generators[turn++ % generators.length];
    return {
      generator: name,
      seed: random.int(1, 2 ** 31 - 1),
      ...(sized && { size: Math.min(size, largestSize), exact }),
    };
  };
  const smallest = SMALL_SIZES[SMALL_SIZES.length - 1];
  for (let repeats = FIRST_REPEATS; ; repeats = Math.min(2 * repeats, MOST_REPEATS)) {
    for (const size of SMALL_SIZES) for (let run = 0; run < repeats; run++) yield recipe(size, false);
    const steps = 16 + repeats / 2;
    for (let step = 1; step < steps; step++)
      yield recipe(Math.round(smallest * (largestSize / smallest) ** (step / steps)), false);
    for (const _ of generators) yield recipe(largestSize, true);
  }
}

/** Inputs of one size, and some of the size below it. */
export function* scheduleAt(seed: number, generators: string[], size: number): Generator<Recipe, never> {
  const random = new Random(seed + size);
  for (;;) {
    yield {
      generator: random.pick(generators),
      seed: random.int(1, 2 ** 31 - 1),
      size: Math.max(1, size - Number(random.chance(0.2))),
      exact: false,
    };
  }
}
