// What a stored results file must hold. A default stands for a field that an earlier release did not write.

import * as z from 'zod/mini';
import type { BenchDocument } from './bench-document.ts';
import { WORKLOAD_KINDS } from './bench-document.ts';
import { CHECK_OUTCOMES, type CheckDocument } from './check-document.ts';
import { type ExplainDocument, SUSPECT_KINDS } from './explain-document.ts';
import type { ProfileDocument } from './profile-document.ts';
import type { StrengthDocument } from './strength-document.ts';
import type { StressDocument } from './stress-document.ts';
import type { TestDocument } from './test-document.ts';
import { REJECTIONS, VERDICTS } from './verdict.ts';

const interruptedIn = z.optional(z.enum(['build', 'search']));

const excerpt = z.object({
  line: z.number(),
  mark: z.number(),
  lines: z.array(z.string()),
  column: z.optional(z.number()),
  isMissing: z.optional(z.boolean()),
});

const detail = z.object({
  message: z.string(),
  input: z.optional(z.string()),
  expected: z.optional(excerpt),
  actual: z.optional(excerpt),
  stderr: z.optional(z.string()),
  transcript: z.optional(z.string()),
  places: z.optional(z.array(z.object({ file: z.string(), line: z.number(), message: z.string() }))),
  rerun: z.optional(z.string()),
  replay: z.optional(z.string()),
  profile: z.optional(z.string()),
});

const cell = z.object({
  problem: z.string(),
  solver: z.string(),
  case: z.string(),
  verdict: z.enum(VERDICTS),
  cpuMs: z.nullable(z.number()),
  wallMs: z.nullable(z.number()),
  peakRssBytes: z.nullable(z.number()),
  detail: z.optional(detail),
  stderr: z.optional(z.string()),
  award: z.optional(z.union([z.object({ points: z.number() }), z.object({ share: z.number() })])),
});

const row = z.object({
  problem: z.string(),
  solver: z.string(),
  file: z.nullable(z.string()),
  timeLimitMs: z.number(),
  memoryLimitMb: z.number(),
  expectedRejections: z.array(z.enum(REJECTIONS)),
  mustBeRejected: z.boolean(),
  forbiddenRejections: z.optional(z.array(z.enum(REJECTIONS))),
  expectedScore: z.optional(z.union([z.number(), z.tuple([z.number(), z.number()]), z.literal('partial')])),
  groups: z.optional(
    z.array(
      z.object({
        name: z.string(),
        points: z.number(),
        cases: z.array(z.string()),
        needs: z.array(z.string()),
        scoring: z.optional(z.enum(['sum', 'min'])),
      }),
    ),
  ),
  caseCount: z.number(),
});

const score = z.object({
  problem: z.string(),
  solver: z.string(),
  score: z.number(),
  maxScore: z.number(),
  groups: z.array(z.object({ name: z.string(), score: z.number() })),
});

const notice = z.object({ problem: z.optional(z.string()), message: z.string() });

export const testDocument: z.ZodMiniType<TestDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  results: z.array(cell),
  solvers: z._default(z.array(row), []),
  scores: z.optional(z.array(score)),
  inputs: z.optional(
    z.array(
      z.object({
        problem: z.string(),
        case: z.string(),
        text: z.string(),
        whole: z.optional(z.nullable(z.string())),
        file: z.optional(z.string()),
      }),
    ),
  ),
  errors: z._default(z.array(notice), []),
  warnings: z._default(z.array(notice), []),
  shard: z.optional(
    z.object({ index: z.int().check(z.minimum(1)), count: z.int().check(z.minimum(1)), matrix: z.string() }),
  ),
});

const counterexample = z.object({
  input: z.string(),
  expected: z.string(),
  actual: z.string(),
  verdict: z.enum(VERDICTS),
  message: z.string(),
  file: z.nullable(z.string()),
  origin: z.optional(z.string()),
  soleReference: z.optional(z.string()),
  madeByReef: z.optional(z.boolean()),
  detail: z.optional(detail),
});

const coverage = z.object({
  storedRuns: z.number(),
  runs: z.number(),
  distinctRuns: z.number(),
  smallestInputBytes: z._default(z.number(), 0),
  largestInputBytes: z._default(z.number(), 0),
  sizes: z.optional(z.object({ min: z.number(), max: z.number() })),
  reachedLargest: z.optional(z.nullable(z.boolean())),
  largestTried: z.optional(z.object({ name: z.string(), value: z.number() })),
  validity: z.optional(z.enum(['validated', 'inferred'])),
});

const search = z.extend(coverage, {
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  reference: z.optional(z.nullable(z.string())),
  outcome: z.enum(['agrees', 'differs', 'inconclusive']),
  message: z.optional(z.string()),
  seed: z.number(),
  searchMs: z.number(),
  counterexample: z.nullable(counterexample),
  slowest: z.optional(
    z.object({
      file: z.string(),
      cpuMs: z.number(),
      limitShare: z.number(),
      peakRssBytes: z.nullable(z.number()),
      origin: z.string(),
    }),
  ),
  interruptedIn,
  kept: z.optional(
    z.object({
      file: z.string(),
      as: z.enum(['stored-case', 'new-case', 'cached-file']),
      rerun: z.string(),
      replay: z.optional(z.string()),
      explain: z.optional(z.string()),
      profile: z.optional(z.string()),
    }),
  ),
  timeLimitAdvice: z.optional(z.string()),
  notes: z.array(z.string()),
});

export const stressDocument: z.ZodMiniType<StressDocument> = search;

export const explainDocument: z.ZodMiniType<ExplainDocument> = z.extend(search, {
  fixes: z.array(
    z.extend(coverage, {
      file: z.string(),
      line: z.number(),
      before: z.string(),
      after: z.optional(z.string()),
      confirmedBy: z.enum(['search', 'stored-cases']),
      soleReference: z.optional(z.string()),
    }),
  ),
  suspects: z.array(
    z.object({
      file: z.string(),
      line: z.number(),
      kind: z.enum(SUSPECT_KINDS),
      reason: z.string(),
      source: z.string(),
    }),
  ),
  edits: z.optional(z.object({ tried: z.number(), total: z.number(), unconfirmed: z.number() })),
});

const solution = z.extend(coverage, {
  file: z.string(),
  problem: z.nullable(z.string()),
  site: z.optional(z.string()),
  title: z.optional(z.string()),
  outcome: z.enum(CHECK_OUTCOMES),
  message: z.optional(z.string()),
  counterexample: z.nullable(counterexample),
  notes: z._default(z.array(z.string()), []),
  localFiles: z.optional(z.array(z.string())),
  needsPyPy: z.optional(z.boolean()),
  explain: z.optional(z.string()),
  remembered: z._default(z.boolean(), false),
});

export const checkDocument: z.ZodMiniType<CheckDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  solutions: z.array(solution),
  left: z._default(z.number(), 0),
  interruptedIn,
});

const mutant = z.object({
  file: z.string(),
  line: z.number(),
  change: z.string(),
  status: z.enum(['caught', 'missed', 'undecided']),
  before: z.optional(z.string()),
  after: z.optional(z.string()),
  caughtBy: z.optional(z.string()),
  input: z.optional(z.string()),
});

export const strengthDocument: z.ZodMiniType<StrengthDocument> = z.object({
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
  interruptedIn,
  saved: z.array(z.string()),
  notes: z.array(z.string()),
});

const lineShare = z.object({ file: z.string(), line: z.number(), share: z.number() });

export const profileDocument: z.ZodMiniType<ProfileDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  problem: z.string(),
  solver: z.string(),
  input: z.string(),
  finished: z.boolean(),
  crashed: z.boolean(),
  runs: z.number(),
  runMs: z.number(),
  samples: z.number(),
  lines: z.array(z.extend(lineShare, { advice: z.optional(z.string()) })),
  functions: z.array(z.extend(lineShare, { name: z.string() })),
  sources: z.record(z.string(), z.string()),
  notes: z.array(z.string()),
});

const kind = z.enum(WORKLOAD_KINDS);

const comparison = z.object({
  problem: z.string(),
  workload: z.string(),
  solver: z.string(),
  baseline: z.string(),
  ratio: z.number().check(z.positive()),
  ratioLow: z.number().check(z.nonnegative()),
  ratioHigh: z.number().check(z.positive()),
  change: z.enum(['faster', 'slower', 'same']),
  noisy: z._default(z.boolean(), false),
});

const measurement = z.object({
  problem: z.string(),
  workload: z.string(),
  kind,
  solver: z.string(),
  cases: z._default(z.array(z.string()), []),
  medianMs: z.number(),
  margin: z.number(),
  samples: z.array(z.array(z.number())),
  startupMs: z.optional(z.nullable(z.number())),
  peakRssBytes: z.optional(z.nullable(z.number())),
  checked: z.optional(z.boolean()),
  byCase: z.optional(z.boolean()),
});

const growth = z.object({
  problem: z.string(),
  solver: z.string(),
  kind,
  generator: z.string(),
  points: z.array(z.object({ size: z.number(), ms: z.number() })),
  exponent: z.nullable(z.number()),
  limitShare: z.nullable(z.number()),
  stopped: z.optional(z.string()),
});

const ofCommit = z.object({ commit: z.string(), subject: z.string(), problem: z.string(), solver: z.string() });
const commitRatio = z.extend(ofCommit, {
  workload: z.string(),
  ratio: z.number().check(z.positive()),
  ratioLow: z.number().check(z.nonnegative()),
  ratioHigh: z.number().check(z.positive()),
});

const benchNotice = z.object({ problem: z.string(), message: z.string() });

export const benchDocument: z.ZodMiniType<BenchDocument> = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  comparisons: z.array(comparison),
  measurements: z._default(z.array(measurement), []),
  growth: z._default(z.array(growth), []),
  rejected: z._default(z.array(z.extend(benchNotice, { solver: z.string() })), []),
  errors: z._default(z.array(benchNotice), []),
  warnings: z._default(z.array(benchNotice), []),
  against: z.optional(z.string()),
  history: z.optional(z.array(commitRatio)),
  changes: z.optional(
    z.array(
      z.extend(commitRatio, {
        change: z.enum(['faster', 'slower']),
        noisy: z.boolean(),
        since: z.string(),
        untimed: z.number(),
      }),
    ),
  ),
  skippedCommits: z.optional(z.array(z.extend(ofCommit, { message: z.string() }))),
  threshold: z.optional(z.number()),
  machine: z.optional(
    z.object({ cpu: z.string(), cores: z.number(), memoryGb: z.number(), os: z.string(), node: z.string() }),
  ),
});
