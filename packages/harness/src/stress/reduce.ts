import { isSmaller } from '@reef/input/text-order';
import type { SearchNote } from '@reef/results/search-reasons';
import type { Inputs } from '../inputs/inputs.ts';
import { passOverBrokenParts } from './broken-parts.ts';
import type { Counterexample, Probe } from './probe.ts';
import type { Found, Search } from './search.ts';
import type { ShrinkControl } from './shrink.ts';
import { shrink } from './shrink.ts';
import { smallerStart, trySmallerInputs } from './smaller-inputs.ts';

const SAMPLES = 200;
const SAMPLE_BYTES = 2_000_000;
const FEWEST_SAMPLES = 3;

export interface Reducing extends ShrinkControl {
  probe: Probe;
  inputs: Inputs;
  search: Search;
  seed: number;
  generators: string[];
  /** Whether the failing input is the user's, who says that it is valid. */
  isGiven: boolean;
  note(note: SearchNote): void;
}

/** Makes a failure small, by whatever the problem has: a description, a validator, or only its generators' inputs. */
export async function reduce({ failure, recipe }: Found, reducing: Reducing): Promise<Counterexample> {
  const { probe, inputs, note } = reducing;
  let start = failure;
  if (!inputs.canValidate) {
    const samples = await takeSamples(reducing, recipe || reducing.isGiven ? [failure.input] : []);
    start = await shortestFailure(failure, samples, reducing);
    if (new Set(samples).size < FEWEST_SAMPLES || !inputs.inferValidity(samples)) {
      note({ kind: 'cannot-shrink' });
      return start;
    }
    note({ kind: 'validity-inferred', samples: samples.length });
  }
  const fault = await inputs.whyInvalid(start.input);
  if (fault !== undefined) {
    note({ kind: 'failure-invalid', why: fault });
    return start;
  }
  if (recipe || failure.isOwn) start = await smallerStart(start, probe, inputs, reducing);
  reducing.onSmaller(start.input, start);
  return trySmallerInputs(await shrink(start, probe, inputs, reducing), probe, inputs, reducing);
}

async function takeSamples({ search, stopped }: Reducing, samples: string[]): Promise<string[]> {
  const end = performance.now() + 3000;
  let bytes = 0;
  const hasEnough = () => samples.length >= 10 && (bytes > SAMPLE_BYTES || performance.now() > end);
  for await (const text of search.samples(SAMPLES, () => stopped() || hasEnough())) {
    samples.push(text);
    bytes += text.length;
  }
  return samples;
}

async function shortestFailure(
  first: Counterexample,
  samples: string[],
  { probe, stopped, onSmaller }: Reducing,
): Promise<Counterexample> {
  const shorter = samples.filter((text) => isSmaller(text, first.input)).sort((a, b) => a.length - b.length);
  for (const text of shorter) {
    if (stopped()) break;
    const isFailing = (await probe.screen(text).catch(passOverBrokenParts))?.verdict === first.verdict;
    const failure = isFailing ? await probe.confirm(text).catch(passOverBrokenParts) : undefined;
    if (failure === undefined) continue;
    onSmaller(text, failure);
    return failure;
  }
  return first;
}
