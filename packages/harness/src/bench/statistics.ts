import type { Comparison } from '@reef/results/bench-document';
import { linearRegression, mean, median, rSquared, sampleStandardDeviation } from 'simple-statistics';

/** A difference counts only if its whole interval is this far from 1. */
export const THRESHOLD = 0.03;
/** `same` is noisy while its interval still allows a difference this large. */
const NOISE = 0.08;
/** A change is noisy while its interval's upper end is this many times its lower one. */
const WIDEST = 1.25;
const TRIM = 0.15;
const LEAST_FIT = 0.9;

/** Times by round. Within a round, solvers' samples pair up by position. */
export type Samples = number[][];

/**
 * The ratio of two solvers' times, with its 95% interval. Samples from one process share its luck with the JIT and
 * with memory layout, so each round counts as one observation: the median of its paired ratios. Needs 4 rounds or more.
 */
export function compareSamples(
  samples: Samples,
  baseline: Samples,
): Omit<Comparison, 'problem' | 'workload' | 'solver' | 'baseline'> {
  const rounds = samples.map((round, at) => median(round.map((ms, turn) => Math.log(ms / baseline[at][turn]))));
  const { centre, halfWidth } = trimmedInterval(rounds);
  const [ratioLow, ratio, ratioHigh] = [centre - halfWidth, centre, centre + halfWidth].map(Math.exp);
  const change = ratioLow > 1 + THRESHOLD ? 'slower' : ratioHigh < 1 / (1 + THRESHOLD) ? 'faster' : 'same';
  return {
    ratio,
    ratioLow,
    ratioHigh,
    change,
    noisy: change === 'same' ? Math.abs(centre) + halfWidth > Math.log(1 + NOISE) : ratioHigh > WIDEST * ratioLow,
  };
}

export function describeSamples(samples: Samples): { medianMs: number; margin: number } {
  const rounds = samples.map((round) => median(round));
  return { medianMs: median(rounds), margin: Math.expm1(trimmedInterval(rounds.map(Math.log)).halfWidth) };
}

/** The slope of log time against log size. Fixed costs bend the small end, so it is fitted to the larger half. There is none where the times do not follow a rising line. */
export function growthExponent(points: { size: number; ms: number }[]): number | null {
  const usable = points.filter(({ ms }) => ms > 0);
  const larger = usable.slice(Math.min(usable.length >> 1, Math.max(0, usable.length - 3)));
  if (larger.length < 3) return null;
  const logs = larger.map(({ size, ms }) => [Math.log(size), Math.log(ms)]);
  const { m, b } = linearRegression(logs);
  const rises =
    larger.every(({ ms }, at) => at === 0 || ms > 0.95 * larger[at - 1].ms) &&
    usable.every(({ ms }) => ms <= 1.05 * larger[larger.length - 1].ms);
  return rises && rSquared(logs, (x) => m * x + b) >= LEAST_FIT ? m : null;
}

/** A trimmed mean with Tukey and McLaughlin's interval, which one disturbed round cannot blow up. */
function trimmedInterval(values: number[]): { centre: number; halfWidth: number } {
  const sorted = values.toSorted((a, b) => a - b);
  const cut = Math.floor(TRIM * sorted.length);
  const kept = sorted.slice(cut, sorted.length - cut);
  const winsorised = sorted.map((value) => Math.max(kept[0], Math.min(kept[kept.length - 1], value)));
  const error = (sampleStandardDeviation(winsorised) * Math.sqrt(sorted.length)) / kept.length;
  return { centre: mean(kept), halfWidth: studentQuantile(kept.length - 1) * error };
}

/** The 97.5% point of Student's t, by its Cornish-Fisher expansion: within 0.2% from 3 degrees of freedom. */
export function studentQuantile(freedom: number): number {
  const z = 1.959964;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((sum, term, power) => sum + term / freedom ** power, 0);
}
