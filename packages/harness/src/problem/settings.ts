import * as z from 'zod';
import { REJECTIONS } from '../results/verdict.ts';
import { COMPARISON_NAMES, comparisonRules, parseComparison } from './comparison.ts';

export const DEFAULT_LIMITS = { timeMs: 2000, memoryMb: 512, outputMb: 256 };
/** The script through which turbo judges a problem package. */
export const JUDGE_SCRIPT = 'reef matrix --task';
export const MAX_TIME_LIMIT_MS = 3_600_000;
export const MAX_MEMORY_LIMIT_MB = 1_048_576;

export const HELPER_ROLES = ['checker', 'interactor', 'validator'] as const;
export type HelperRole = (typeof HELPER_ROLES)[number];

const helper = z.strictObject({
  /** From the problem's folder. By default, the file named for its role, such as checker.cpp. */
  file: z.string().optional(),
  protocol: z.enum(['testlib', 'kattis']).optional(),
  args: z.array(z.string()).optional(),
});

const expectation = z.union([z.enum(['AC', 'rejected', ...REJECTIONS]), z.array(z.enum(REJECTIONS)).min(1)], {
  error: `expected "AC", "rejected", or one or a list of ${REJECTIONS.join(', ')}`,
});

const comparisonName = z.string().refine((name) => parseComparison(name) !== undefined, `expected ${COMPARISON_NAMES}`);

/** problem.json, version 1. */
export const problemSettings = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  title: z.string().optional(),
  url: z.string().optional(),
  timeLimitMs: z.number().min(1).max(MAX_TIME_LIMIT_MS).optional(),
  memoryLimitMb: z.number().min(1).max(MAX_MEMORY_LIMIT_MB).optional(),
  outputLimitMb: z.number().positive().max(MAX_MEMORY_LIMIT_MB).optional(),
  allowances: z.boolean().optional(),
  compare: z
    .union([comparisonName, comparisonRules], { error: `expected ${COMPARISON_NAMES}, or an object with "mode"` })
    .optional(),
  expect: z.record(z.string(), expectation).optional(),
  checker: helper.optional(),
  interactor: helper.optional(),
  validator: helper.optional(),
  /** The C++ standard to try first, such as 14, by file from the problem's folder. */
  standards: z.record(z.string(), z.int()).optional(),
  /** How replays draw cells: the first rule whose `match` fits a cell applies. */
  cells: z
    .array(
      z.strictObject({
        match: z.string(),
        text: z.string().optional(),
        name: z.string().optional(),
        color: z
          .string()
          .regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #3366cc')
          .optional(),
      }),
    )
    .optional(),
});

export type ProblemSettings = z.infer<typeof problemSettings>;
