import * as z from 'zod';
import { REJECTIONS, VERDICTS } from './verdict.ts';

/** A few lines around a difference. `line` numbers the first of them, and `mark` is the line that differs. */
const excerpt = z.object({ line: z.number(), mark: z.number(), lines: z.array(z.string()) });

/** Why a cell is not AC. Its texts are cut short, and their control characters are spelled out. */
export const detail = z.object({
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
  /** Of a case that passed, with --verbose. */
  stderr: z.string().optional(),
});

/** A solver of a problem, and what is asked of it. */
const row = z.object({
  problem: z.string(),
  solver: z.string(),
  /** From the workspace's root. */
  file: z.string().nullable(),
  timeLimitMs: z.number(),
  memoryLimitMb: z.number(),
  /** Empty when every case must be AC. */
  expectedRejections: z.array(z.enum(REJECTIONS)),
  /** Whether one of those must occur. It need not when the run covers other cases than all the stored ones. */
  mustBeRejected: z.boolean(),
  /** Over all shards. */
  caseCount: z.number(),
});

const notice = z.object({ problem: z.string().optional(), message: z.string() });

export const testDocument = z.object({
  version: z.literal(1),
  ok: z.boolean(),
  results: z.array(cell),
  solvers: z.array(row).default([]),
  /** The start of each case's input, for reports. */
  inputs: z
    .array(z.object({ problem: z.string(), case: z.string(), text: z.string(), file: z.string().optional() }))
    .optional(),
  errors: z.array(notice).default([]),
  warnings: z.array(notice).default([]),
  /** `matrix` identifies the whole matrix that was split. */
  shard: z.object({ index: z.int().min(1), count: z.int().min(1), matrix: z.string() }).optional(),
});

export type Excerpt = z.infer<typeof excerpt>;
export type Detail = z.infer<typeof detail>;
export type Cell = z.infer<typeof cell>;
export type Row = z.infer<typeof row>;
export type Notice = z.infer<typeof notice>;
export type TestDocument = z.infer<typeof testDocument>;
