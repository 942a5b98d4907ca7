import { FUNCTION_NAME } from '@reef/languages/function-call';
import { REJECTIONS } from '@reef/results/verdict';
import * as z from 'zod/mini';
import { COMPARISON_NAMES, comparisonRules, parseComparison } from './comparison.ts';

export const DEFAULT_LIMITS = { timeMs: 2000, memoryMb: 512, outputMb: 256 };
/** The script through which turbo judges a problem package. */
export const JUDGE_SCRIPT = 'reef matrix --task';
export const MAX_TIME_LIMIT_MS = 3_600_000;
export const MAX_MEMORY_LIMIT_MB = 1_048_576;

export const HELPER_ROLES = ['checker', 'interactor', 'validator'] as const;
export type HelperRole = (typeof HELPER_ROLES)[number];

const helper = z.partial(
  z.strictObject({
    /** From the problem's folder. By default, the file named for its role, such as checker.cpp. */
    file: z.string(),
    protocol: z.enum(['testlib', 'kattis']),
    args: z.array(z.string()),
    trim: z.boolean(),
  }),
);

const verdicts = z.union([z.enum(REJECTIONS), z.array(z.enum(REJECTIONS)).check(z.minLength(1))]);

const points = z.number().check(z.minimum(0));
const score = z.union([points, z.tuple([points, points]), z.literal('partial')]);

const expectation = z.union(
  [
    z.enum(['AC', 'rejected', 'breakable']),
    verdicts,
    z.partial(
      z.strictObject({ gets: verdicts, permits: z.union([z.enum(REJECTIONS), z.array(z.enum(REJECTIONS))]), score }),
    ),
  ],
  {
    error: `expected "AC", "rejected", "breakable", one or a list of ${REJECTIONS.join(', ')}, or an object with "gets", "permits" or "score"`,
  },
);

const name = z.string().check(z.minLength(1));

const sha256 = z.string().check(z.regex(/^[0-9a-f]{64}$/, 'expected 64 hexadecimal digits in lower case'));

const planEntry = z.strictObject({
  name,
  generator: z.optional(name),
  args: z.optional(z.array(z.union([z.string(), z.int()], { error: 'expected text or a whole number' }))),
  size: z.optional(z.union([z.literal('max'), z.int().check(z.minimum(0))], { error: 'expected a number or "max"' })),
  seed: z.optional(z.int().check(z.minimum(0))),
  sha256: z.optional(z.partial(z.strictObject({ input: sha256, answer: sha256 }))),
});

const group = z.strictObject({
  name,
  points,
  cases: z.array(name).check(z.minLength(1)),
  needs: z.optional(z.array(name)),
  scoring: z.optional(z.enum(['sum', 'min'])),
});

const comparisonName = z
  .string()
  .check(z.refine((mode) => parseComparison(mode) !== undefined, `expected ${COMPARISON_NAMES}`));

export const PLAIN_FILE_NAME = /^[\p{L}\p{N}_][\p{L}\p{N}_. -]*$/u;
const fileName = z.string().check(z.regex(PLAIN_FILE_NAME, 'expected a file name with no folder, such as "input.txt"'));

/** problem.json, version 1. */
export const problemSettings = z.partial(
  z.strictObject({
    $schema: z.string(),
    version: z.literal(1),
    title: z.string(),
    url: z.string(),
    /** Which problem this is, where `url` does not tell. */
    origin: z.strictObject({ site: z.string(), id: z.string() }),
    timeLimitMs: z.number().check(z.minimum(1), z.maximum(MAX_TIME_LIMIT_MS)),
    memoryLimitMb: z.number().check(z.minimum(1), z.maximum(MAX_MEMORY_LIMIT_MB)),
    outputLimitMb: z.number().check(z.positive(), z.maximum(MAX_MEMORY_LIMIT_MB)),
    allowances: z.boolean(),
    /** Whether the judge limits wall time, so that a solver which sleeps past the limit is TLE. */
    countsWaiting: z.boolean(),
    /** The function that solvers define, in place of reading and printing. */
    function: z.string().check(z.regex(FUNCTION_NAME, 'expected a name such as "solution"')),
    inputFile: fileName,
    outputFile: fileName,
    compare: z.union([comparisonName, comparisonRules], {
      error: `expected ${COMPARISON_NAMES}, or an object with "mode"`,
    }),
    expect: z.record(z.string(), expectation),
    checker: helper,
    interactor: helper,
    validator: helper,
    moreValidators: z.array(z.required(helper, { file: true })),
    /** The solvers that are trusted, in place of the one named "reference". */
    references: z.array(z.string()),
    /** Whether its programs read nothing. */
    noInput: z.boolean(),
    caseOrder: z.enum(['natural', 'text']),
    /** Cases that are made on demand, and not stored. */
    plan: z.array(planEntry),
    /** The generators that no search may call, since their arguments are no free seed. */
    planOnly: z.array(z.string()),
    /** Subtasks, whose `cases` are patterns. */
    groups: z.array(group),
    /** How single cases differ from the rest, by name. */
    cases: z.record(
      z.string(),
      z.strictObject({
        compare: z.optional(comparisonRules),
        checkerArgs: z.optional(z.array(z.string())),
        validatorArgs: z.optional(z.array(z.array(z.string()))),
        args: z.optional(z.array(z.string())),
      }),
    ),
    /** A program's language, and the folder of its other files, by its file. Paths are from the problem's folder. */
    sources: z.record(z.string(), z.strictObject({ language: z.optional(z.string()), folder: z.optional(z.string()) })),
    /** The C++ standard to try first, such as 14, by file from the problem's folder. */
    standards: z.record(z.string(), z.int()),
    /** How replays draw cells: the first rule whose `match` fits a cell applies. */
    cells: z.array(
      z.strictObject({
        match: z.string(),
        text: z.optional(z.string()),
        name: z.optional(z.string()),
        color: z.optional(z.string().check(z.regex(/^#[0-9a-f]{6}$/i, 'expected a colour such as #3366cc'))),
      }),
    ),
  }),
);

export type ProblemSettings = z.infer<typeof problemSettings>;

export type Expectation = z.infer<typeof expectation>;
export type GroupSettings = z.infer<typeof group>;
export type PlanEntry = z.infer<typeof planEntry>;

/** Another tool's limit. One that is absent, zero or absurd is left to Reef's default. */
export function foreignLimit(value: unknown, scale: number, max: number): number | undefined {
  const scaled = Math.round(Number(value) * scale);
  return scaled >= 1 && scaled <= max ? scaled : undefined;
}

/** For a format that should state its limits, since Reef's defaults otherwise decide verdicts. */
export function missingLimits(settings: ProblemSettings): string[] {
  return (['timeLimitMs', 'memoryLimitMb'] as const)
    .filter((limit) => settings[limit] === undefined)
    .map((limit) => `${limit}, which the source does not give as a number: Reef's default applies`);
}
