import { counted, formatRatio } from '@reef/core/units';

/** A hot loop, a warm call of `solve`, or a whole process. */
export const WORKLOAD_KINDS = ['loop', 'warm', 'process'] as const;
export type WorkloadKind = (typeof WORKLOAD_KINDS)[number];

/** A solver's time over its baseline's, with the 95% interval. */
export interface Comparison {
  problem: string;
  workload: string;
  solver: string;
  baseline: string;
  ratio: number;
  ratioLow: number;
  ratioHigh: number;
  change: 'faster' | 'slower' | 'same';
  /** The interval is too wide for `same` to mean much. */
  noisy: boolean;
}

export interface Measurement {
  problem: string;
  workload: string;
  kind: WorkloadKind;
  solver: string;
  /** Times are the mean over these cases. */
  cases: string[];
  medianMs: number;
  /** Half of the 95% interval, as a share of the time. */
  margin: number;
  /** Milliseconds a call, in a list for each round. */
  samples: number[][];
  startupMs?: number | null;
  peakRssBytes?: number | null;
  /** Of a hot loop: whether its variants were found to agree. */
  checked?: boolean;
  /** Set for a race on one case alone. */
  byCase?: boolean;
}

export interface Growth {
  problem: string;
  solver: string;
  kind: WorkloadKind;
  generator: string;
  points: { size: number; ms: number }[];
  exponent: number | null;
  /** The slowest whole process at the last size, over the time limit. */
  limitShare: number | null;
  /** Why the curve ends early. */
  stopped?: string;
}

export interface BenchDocument {
  version: 1;
  ok: boolean;
  comparisons: Comparison[];
  measurements: Measurement[];
  growth: Growth[];
  /** Solvers that were not ranked, because they failed a case. */
  rejected: { problem: string; solver: string; message: string }[];
  errors: { problem: string; message: string }[];
  warnings: { problem: string; message: string }[];
  against?: string;
  threshold?: number;
  machine?: { cpu: string; cores: number; memoryGb: number; os: string; node: string };
}

/** As people say it: "13.9x faster". */
export function changeInWords({ change, ratio, noisy }: Comparison): string {
  if (change === 'same') return noisy ? 'same (noisy)' : 'same';
  return change === 'faster' ? `${formatRatio(1 / ratio)}x faster` : `${formatRatio(ratio)}x slower`;
}

export function exponentInWords({ exponent, points }: Growth): string {
  return exponent?.toFixed(2) ?? (points.length >= 3 ? 'no clear trend' : 'too few points');
}

export function workloadTitle({ problem, workload, cases, kind, checked }: Measurement): string {
  return `${problem}: ${workload} (${counted(cases.length, 'case')}${kind === 'loop' && !checked ? ', unchecked' : ''})`;
}
