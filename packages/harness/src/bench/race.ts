import { compareSamples, type Samples } from './statistics.ts';

const MIN_ROUNDS = 5;
const MAX_ROUNDS = 400;
/** A hot loop's ratio is to be known within this factor, and may run on to this many times its budget for that. */
const PRECISION = 1.1;
const OVERTIME_FOR_PRECISION = 24;
/** An undecided race may run on to this many times its budget. */
const OVERTIME = 3;

/** A solver cannot go on. The race is run again without it. */
export class SolverFailure extends Error {
  readonly solver: string;

  constructor(solver: string, message: string) {
    super(message);
    this.solver = solver;
  }
}

export type Pair = [solver: string, baseline: string];

/** Runs one round, and returns each solver's samples: as many for each, taken in the given order and its reverse. */
export type Round = (order: string[], index: number) => Promise<Map<string, number[]>>;

/** Runs rounds until the budget is spent and, within limits, every pair is decided. */
export async function race(
  names: string[],
  pairs: Pair[],
  budgetMs: number,
  round: Round,
  mustBePrecise = false,
): Promise<Map<string, Samples>> {
  const samples = new Map(names.map((name): [string, Samples] => [name, []]));
  const compared = () => pairs.map(([a, b]) => compareSamples(samples.get(a) as Samples, samples.get(b) as Samples));
  const mayRunTo = ({ noisy, ratio, ratioHigh }: ReturnType<typeof compareSamples>) =>
    mustBePrecise && ratioHigh > PRECISION * ratio ? OVERTIME_FOR_PRECISION : noisy ? OVERTIME : 1;
  const began = performance.now();
  for (let index = 0; index < MAX_ROUNDS; index++) {
    const spent = (performance.now() - began) / budgetMs;
    if (index >= MIN_ROUNDS && spent >= 1 && compared().every((comparison) => spent >= mayRunTo(comparison))) break;
    const first = index % names.length;
    for (const [name, taken] of await round([...names.slice(first), ...names.slice(0, first)], index))
      samples.get(name)?.push(taken);
  }
  return samples;
}
