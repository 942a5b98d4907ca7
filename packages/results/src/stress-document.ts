import { counted, withCommas } from '@reef/core/units';
import * as z from 'zod';
import { detail } from './test-document.ts';
import { VERDICTS } from './verdict.ts';

export const counterexample = z.object({
  input: z.string(),
  expected: z.string(),
  actual: z.string(),
  verdict: z.enum(VERDICTS),
  message: z.string(),
  file: z.string().nullable(),
  /** Where it was found, and how far it was shrunk. */
  origin: z.string().optional(),
  detail: detail.optional(),
});

/** What a search's result rests on. */
export const coverage = z.object({
  storedRuns: z.number(),
  runs: z.number(),
  distinctRuns: z.number(),
  smallestInputBytes: z.number().default(0),
  largestInputBytes: z.number().default(0),
  sizes: z.object({ min: z.number(), max: z.number() }).optional(),
});

export const stressDocument = coverage.extend({
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  outcome: z.enum(['agrees', 'differs', 'inconclusive']),
  /** Why it is inconclusive, and what to do. */
  message: z.string().optional(),
  seed: z.number(),
  searchMs: z.number(),
  counterexample: counterexample.nullable(),
  slowest: z
    .object({
      file: z.string(),
      cpuMs: z.number(),
      limitShare: z.number(),
      peakRssBytes: z.number().nullable(),
      origin: z.string(),
    })
    .optional(),
  timeLimitAdvice: z.string().optional(),
  notes: z.array(z.string()),
});

export type CounterexampleRecord = z.infer<typeof counterexample>;
export type CoverageRecord = z.infer<typeof coverage>;
export type StressDocument = z.infer<typeof stressDocument>;

export function coverageText({
  storedRuns,
  runs,
  distinctRuns,
  smallestInputBytes,
  largestInputBytes,
  sizes,
}: CoverageRecord): string {
  const span = (low: number, high: number) => [...new Set([low, high])].map(withCommas).join(' to ');
  const extent = [
    `${withCommas(distinctRuns)} different`,
    sizes && `size ${span(sizes.min, sizes.max)}`,
    `${span(smallestInputBytes, largestInputBytes)} bytes`,
  ];
  return `${counted(storedRuns, 'stored case')} and ${counted(runs, 'generated input')}${runs > 0 ? `: ${extent.filter(Boolean).join(', ')}` : ''}`;
}
