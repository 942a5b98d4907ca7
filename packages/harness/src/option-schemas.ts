// Callers in JavaScript have no type checker, and an option that was silently ignored could give a false pass.

import { ReefError } from '@reef/core/errors';
import { parseAs } from '@reef/core/json-file';
import { FUNCTION_NAME } from '@reef/languages/function-call';
import { MAX_MEMORY_LIMIT_MB, MAX_TIME_LIMIT_MS } from '@reef/problem/settings';
import { WORKLOAD_KINDS } from '@reef/results/bench-document';
import { SANDBOX_MODES } from '@reef/results/doctor-document';
import * as z from 'zod/mini';
import { MAX_JOBS, MAX_SECONDS } from './defaults.ts';
import type {
  BenchOptions,
  CheckOptions,
  ExplainOptions,
  ListOptions,
  OpenOptions,
  ProfileOptions,
  StrengthOptions,
  StressOptions,
  TestOptions,
} from './options.ts';

export interface OptionsOf {
  openReef: OpenOptions;
  test: TestOptions;
  list: ListOptions;
  stress: StressOptions;
  check: CheckOptions;
  explain: ExplainOptions;
  profile: ProfileOptions;
  bench: BenchOptions;
  strength: StrengthOptions;
}

const word = z.string().check(z.minLength(1, 'expected text that is not empty'));
/** An empty list, such as a filter can leave, would otherwise mean all of them, or none. */
const words = z.array(word).check(z.minLength(1, 'expected a list that is not empty'));
const flag = z.boolean();
const whole = (min: number, max = Number.MAX_SAFE_INTEGER) => z.int().check(z.minimum(min), z.maximum(max));
const seconds = z.number().check(z.positive(), z.lt(MAX_SECONDS));
const jobs = whole(1, MAX_JOBS);
const functionName = z.string().check(z.regex(FUNCTION_NAME, 'expected a name such as "solution"'));

const call = {
  signal: z.custom((value) => typeof Object(value).addEventListener === 'function', 'expected an AbortSignal'),
  onEvent: z.custom((value) => typeof value === 'function', 'expected a function'),
  sandbox: z.enum(SANDBOX_MODES),
};
const limits = { timeLimitMs: whole(1, MAX_TIME_LIMIT_MS), memoryLimitMb: whole(1, MAX_MEMORY_LIMIT_MB), debug: flag };
const selection = {
  problems: words,
  solvers: words,
  command: word,
  cases: words,
  casesFolder: word,
  inputs: words,
  function: functionName,
};
const search = {
  ...call,
  timeLimitMs: limits.timeLimitMs,
  memoryLimitMb: limits.memoryLimitMb,
  problem: word,
  solver: word,
  function: functionName,
  compare: word,
  reference: word,
  generators: words,
  validator: word,
  seed: whole(0),
  runs: whole(0),
  seconds,
  shrinkSeconds: seconds,
  maxSize: whole(1),
  input: word,
  stored: flag,
};
const shard = z
  .strictObject({ index: whole(1), count: whole(1) })
  .check(z.refine(({ index, count }) => index <= count, 'expected an index from 1 to the count'));

const FIELDS: { [Call in keyof OptionsOf]: Record<keyof OptionsOf[Call], z.ZodMiniType> } = {
  openReef: { cwd: word, env: z.custom((value) => Object(value) === value, 'expected an object') },
  test: { ...call, ...selection, ...limits, compare: word, verbose: flag, jobs, shard },
  list: { ...call, problems: words },
  stress: {
    ...search,
    command: word,
    debug: flag,
    size: z.union([whole(1), z.literal('max')], 'expected a whole number from 1 up, or "max"'),
    slowest: flag,
    save: flag,
  },
  explain: { ...search, collections: z.array(word), hint: flag },
  check: {
    ...call,
    paths: words,
    problem: word,
    collections: z.array(word),
    runs: whole(0),
    seconds,
    seed: whole(0),
    jobs,
    fresh: flag,
  },
  profile: { ...call, problem: word, solver: word, function: functionName, case: word, input: word, seconds },
  bench: {
    ...call,
    timeLimitMs: limits.timeLimitMs,
    history: word,
    ...selection,
    byCase: flag,
    against: word,
    changed: flag,
    only: z.enum(WORKLOAD_KINDS),
    seconds,
    scale: flag,
    generator: word,
  },
  strength: { ...call, problem: word, solver: word, save: flag, seconds },
};

/** For each call, the options that cannot go with some others. */
const CONFLICTS: Record<string, Record<string, string[]>> = {
  stress: { slowest: ['input', 'debug'] },
  profile: { case: ['input'] },
  bench: {
    history: ['against', 'scale', 'command', 'byCase'],
    command: ['against', 'scale'],
    scale: ['against', 'casesFolder', 'cases', 'inputs', 'byCase', 'only'],
  },
};

/** The options of a call, or a `ReefError` that names the first one that is wrong. */
export function checkedOptions<Call extends keyof OptionsOf>(
  name: Call,
  given: OptionsOf[Call] | undefined,
): OptionsOf[Call] {
  const fields: Record<string, z.ZodMiniType> = FIELDS[name];
  const schema = z.strictObject({ ...z.partial(z.object(fields)).shape, ...(name === 'check' && { paths: words }) });
  const source = `The options of ${name}`;
  const options: Record<string, unknown> = parseAs(schema, given ?? {}, source, Object.keys(fields));
  for (const [option, others] of Object.entries(CONFLICTS[name] ?? {})) {
    const other = others.find((one) => options[one]);
    if (options[option] && other) throw new ReefError(`${source}: "${option}" cannot go with "${other}".`);
  }
  return options as object as OptionsOf[Call];
}
