// What a stored results file must hold. A default stands for a field that an earlier release did not write.

import * as z from 'zod';
import type { BenchDocument } from './bench-document.ts';
import { WORKLOAD_KINDS } from './bench-document.ts';
import { CHECK_OUTCOMES, type CheckDocument } from './check-document.ts';
import type { StrengthDocument } from './strength-document.ts';
import type { StressDocument } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';
import { REJECTIONS, VERDICTS } from './verdict.ts';

const excerpt = z.object({ line: z.number(), mark: z.number(), lines: z.array(z.string()) });

const detail = z.object({
  message: z.string(),
  input: z.string().optional(),
  expected: excerpt.optional(),
  actual: excerpt.optional(),
  stderr: z.string().optional(),
  transcript: z.string().optional(),
  rerun: z.string().optional(),
});

const cell = z.object({
  problem: z.string(),
  solver: z.string(),
  case: z.string(),
  verdict: z.enum(VERDICTS),
  cpuMs: z.number().nullable(),
  wallMs: z.number().nullable(),
  peakRssBytes: z.number().nullable(),
  detail: detail.optional(),
  stderr: z.string().optional(),
});

const row = z.object({
  problem: z.string(),
  solver: z.string(),
  file: z.string().nullable(),
  timeLimitMs: z.number(),
  memoryLimitMb: z.number(),
  expectedRejections: z.array(z.enum(REJECTIONS)),
  mustBeRejected: z.boolean(),
  caseCount: z.number(),
});

const notice = z.object({ problem: z.string().optional(), message: z.string() });

export const testDocument: z.ZodType<TestDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  results: z.array(cell),
  solvers: z.array(row).default([]),
  inputs: z
    .array(z.object({ problem: z.string(), case: z.string(), text: z.string(), file: z.string().optional() }))
    .optional(),
  errors: z.array(notice).default([]),
  warnings: z.array(notice).default([]),
  shard: z.object({ index: z.int().min(1), count: z.int().min(1), matrix: z.string() }).optional(),
});

const counterexample = z.object({
  input: z.string(),
  expected: z.string(),
  actual: z.string(),
  verdict: z.enum(VERDICTS),
  message: z.string(),
  file: z.string().nullable(),
  origin: z.string().optional(),
  detail: detail.optional(),
});

const coverage = z.object({
  storedRuns: z.number(),
  runs: z.number(),
  distinctRuns: z.number(),
  smallestInputBytes: z.number().default(0),
  largestInputBytes: z.number().default(0),
  sizes: z.object({ min: z.number(), max: z.number() }).optional(),
});

export const stressDocument: z.ZodType<StressDocument> = coverage.extend({
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  outcome: z.enum(['agrees', 'differs', 'inconclusive']),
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

const solution = coverage.extend({
  file: z.string(),
  problem: z.string().nullable(),
  site: z.string().optional(),
  title: z.string().optional(),
  outcome: z.enum(CHECK_OUTCOMES),
  message: z.string().optional(),
  counterexample: counterexample.nullable(),
  notes: z.array(z.string()).default([]),
  remembered: z.boolean().default(false),
});

export const checkDocument: z.ZodType<CheckDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  solutions: z.array(solution),
  left: z.number().default(0),
});

const mutant = z.object({
  file: z.string(),
  line: z.number(),
  change: z.string(),
  status: z.enum(['caught', 'missed', 'undecided']),
  caughtBy: z.string().optional(),
  input: z.string().optional(),
});

export const strengthDocument: z.ZodType<StrengthDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  file: z.string(),
  source: z.string(),
  mutants: z.array(mutant),
  untried: z.number(),
  unsearched: z.number(),
  unreachedBounds: z.array(z.string()),
  unrejected: z.array(z.string()),
  saved: z.array(z.string()),
  notes: z.array(z.string()),
});

const kind = z.enum(WORKLOAD_KINDS);

const comparison = z.object({
  problem: z.string(),
  workload: z.string(),
  solver: z.string(),
  baseline: z.string(),
  ratio: z.number().positive(),
  ratioLow: z.number().nonnegative(),
  ratioHigh: z.number().positive(),
  change: z.enum(['faster', 'slower', 'same']),
  noisy: z.boolean().default(false),
});

const measurement = z.object({
  problem: z.string(),
  workload: z.string(),
  kind,
  solver: z.string(),
  cases: z.array(z.string()).default([]),
  medianMs: z.number(),
  margin: z.number(),
  samples: z.array(z.array(z.number())),
  startupMs: z.number().nullable().optional(),
  peakRssBytes: z.number().nullable().optional(),
  checked: z.boolean().optional(),
  byCase: z.boolean().optional(),
});

const growth = z.object({
  problem: z.string(),
  solver: z.string(),
  kind,
  generator: z.string(),
  points: z.array(z.object({ size: z.number(), ms: z.number() })),
  exponent: z.number().nullable(),
  limitShare: z.number().nullable(),
  stopped: z.string().optional(),
});

const benchNotice = z.object({ problem: z.string(), message: z.string() });

export const benchDocument: z.ZodType<BenchDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  comparisons: z.array(comparison),
  measurements: z.array(measurement).default([]),
  growth: z.array(growth).default([]),
  rejected: z.array(benchNotice.extend({ solver: z.string() })).default([]),
  errors: z.array(benchNotice).default([]),
  warnings: z.array(benchNotice).default([]),
  against: z.string().optional(),
  threshold: z.number().optional(),
  machine: z
    .object({ cpu: z.string(), cores: z.number(), memoryGb: z.number(), os: z.string(), node: z.string() })
    .optional(),
});
