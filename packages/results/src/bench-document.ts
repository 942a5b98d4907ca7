import { counted, formatRatio } from '@reef/core/units';
import * as z from 'zod';

const kind = z.enum(['loop', 'warm', 'process']);

const comparison = z.object({
  problem: z.string(),
  workload: z.string(),
  solver: z.string(),
  baseline: z.string(),
  ratio: z.number().positive(),
  ratioLow: z.number().nonnegative(),
  ratioHigh: z.number().positive(),
  change: z.enum(['faster', 'slower', 'same']),
  /** The interval is too wide for `same` to mean much. */
  noisy: z.boolean().default(false),
});

const measurement = z.object({
  problem: z.string(),
  workload: z.string(),
  kind,
  solver: z.string(),
  /** Times are the mean over these cases. */
  cases: z.array(z.string()).default([]),
  medianMs: z.number(),
  /** Half of the 95% interval, as a share of the time. */
  margin: z.number(),
  /** Milliseconds a call, in a list for each round. */
  samples: z.array(z.array(z.number())),
  startupMs: z.number().nullable().optional(),
  peakRssBytes: z.number().nullable().optional(),
  /** Of a hot loop: whether its variants were found to agree. */
  checked: z.boolean().optional(),
  /** Set for a race on one case alone. */
  byCase: z.boolean().optional(),
});

const growth = z.object({
  problem: z.string(),
  solver: z.string(),
  kind,
  generator: z.string(),
  points: z.array(z.object({ size: z.number(), ms: z.number() })),
  exponent: z.number().nullable(),
  /** The slowest whole process at the last size, over the time limit. */
  limitShare: z.number().nullable(),
  /** Why the curve ends early. */
  stopped: z.string().optional(),
});

const notice = z.object({ problem: z.string(), message: z.string() });

export const benchDocument = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  comparisons: z.array(comparison),
  measurements: z.array(measurement).default([]),
  growth: z.array(growth).default([]),
  /** Solvers that were not ranked, because they failed a case. */
  rejected: z.array(notice.extend({ solver: z.string() })).default([]),
  errors: z.array(notice).default([]),
  warnings: z.array(notice).default([]),
  against: z.string().optional(),
  threshold: z.number().optional(),
  machine: z
    .object({ cpu: z.string(), cores: z.number(), memoryGb: z.number(), os: z.string(), node: z.string() })
    .optional(),
});

export type Comparison = z.infer<typeof comparison>;
export type Measurement = z.infer<typeof measurement>;
export type Growth = z.infer<typeof growth>;
export type BenchDocument = z.infer<typeof benchDocument>;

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
