import { hashOf } from '@reef/core/hash';
import { isOverLimit } from '@reef/results/verdict';
import type { Smaller } from '../inputs/input-source.ts';
import type { Inputs } from '../inputs/inputs.ts';
import { passOverBrokenParts } from './broken-parts.ts';
import type { Counterexample, Probe } from './probe.ts';

/** A shrunk TLE must be this far over the limit, so that it stays TLE on a quieter machine. */
const TLE_MARGIN = 1.25;
const CONFIRM_TRIES = 4;

export interface ShrinkControl {
  stopped(): boolean;
  /** `failure` is set if fresh processes gave it. */
  onSmaller(input: string, failure?: Counterexample): void;
}

/** The smallest valid input found that fails in the same way, confirmed in fresh processes. */
export async function shrink(
  found: Counterexample,
  probe: Probe,
  inputs: Inputs,
  control: ShrinkControl,
): Promise<Counterexample> {
  const trail = await descend(
    found,
    probe,
    inputs,
    isOverLimit(found.verdict) ? impatient(control, found, probe) : control,
  );
  for (const input of trail.toReversed().slice(0, CONFIRM_TRIES)) {
    const confirmed = await probe.confirm(input).catch(passOverBrokenParts);
    if (confirmed?.verdict === found.verdict) return confirmed;
    if (probe.isWarm) {
      probe.cool();
      return shrink(found, probe, inputs, control);
    }
  }
  return found;
}

/** Each step that keeps a TLE or an MLE costs a whole run, so shrinking one stops when a few runs' time has gained little. */
function impatient({ stopped, onSmaller }: ShrinkControl, { input }: Counterexample, { solver }: Probe): ShrinkControl {
  const patienceMs = Math.max(1500, 2.5 * solver.limits.timeMs);
  let [length, gainedAt] = [input.length, performance.now()];
  return {
    stopped: () => stopped() || performance.now() - gainedAt > patienceMs,
    onSmaller(text, failure) {
      if (text.length <= 0.8 * length) [length, gainedAt] = [text.length, performance.now()];
      onSmaller(text, failure);
    },
  };
}

/** After a success it goes on from the same step, rather than retry all the bolder ones, until a whole pass fails. */
async function descend(
  found: Counterexample,
  probe: Probe,
  inputs: Inputs,
  { stopped, onSmaller }: ShrinkControl,
): Promise<string[]> {
  const trail: string[] = [];
  const tried = new Set<string>();
  async function* untried(from: number) {
    for await (const candidate of inputs.smallerThan(trail.at(-1) ?? found.input, from, stopped)) {
      if (stopped()) return;
      if (!tried.has(hashOf(candidate.text))) yield candidate;
    }
  }
  let from = 0;
  while (!stopped()) {
    let smaller: (Smaller & { failure?: Counterexample }) | undefined;
    for await (const [candidate, screening] of probe.screenEach(
      untried(from),
      found.verdict === 'TLE' ? TLE_MARGIN : 1,
    )) {
      tried.add(hashOf(candidate.text));
      const result = await screening.catch(passOverBrokenParts);
      if (result?.verdict !== found.verdict) continue;
      smaller = { ...candidate, failure: result.isHint ? undefined : result.failure };
      break;
    }
    if (smaller === undefined && from === 0) break;
    // Dropping half is the first step, and is always worth another try while the input is large.
    from = smaller === undefined || smaller.text.length < 0.9 * (trail.at(-1) ?? found.input).length ? 0 : smaller.step;
    if (smaller === undefined) continue;
    if (trail.push(smaller.text) > CONFIRM_TRIES) trail.shift();
    onSmaller(smaller.text, smaller.failure);
  }
  return trail;
}
