import type { Env } from '@reef/core/context';
import { AbortError, BrokenProblem, ReefError } from '@reef/core/errors';
import type { SandboxMode } from '@reef/results/doctor-document';
import { Operation } from './operation.ts';
import type { AddCaseOptions } from './operations/add-case.ts';
import type { AddProblemOptions } from './operations/add-problem.ts';
import type { BundleOptions } from './operations/bundle.ts';
import type { DescribeOptions } from './operations/describe.ts';
import type { TargetOptions } from './operations/explain.ts';
import type { ExportOptions } from './operations/export-problem.ts';
import type { GenerateOptions } from './operations/generate.ts';
import type { ImportOptions } from './operations/import-problems.ts';
import type { InitOptions } from './operations/init.ts';
import type { ListenOptions } from './operations/listen.ts';
import type { TurboOptions } from './operations/matrix.ts';
import type { RecomputeOptions } from './operations/recompute-answers.ts';
import type { ReplayOptions } from './operations/replay.ts';
import type { RunOptions } from './operations/run.ts';
import type { TestCall } from './operations/test.ts';
import type { ValidateOptions } from './operations/validate.ts';
import type { WatchOptions } from './operations/watch.ts';
import type {
  BenchOptions,
  CallOptions,
  CheckOptions,
  ListOptions,
  ProfileOptions,
  StrengthOptions,
  StressOptions,
} from './options.ts';

export interface EngineOptions {
  /** An absolute path. */
  cwd: string;
  env: Env;
  /** For the calls that do not say. */
  sandbox?: SandboxMode;
}

type Work<Options, Result> = (operation: Operation, options: Options) => Promise<Result>;

/**
 * What every front end calls. Each call is an `Operation` with its own runner, scratch space and view of the caches, so
 * a call sees today's files and ends all that it has started, but for the precompiling of a header. An operation's code
 * is loaded only when it is called, which keeps start-up short.
 */
export class Engine {
  private readonly cwd: string;
  private readonly env: Env;
  private readonly sandbox?: SandboxMode;
  private readonly running = new Map<Operation, Promise<unknown>>();
  private isClosed = false;

  constructor({ cwd, env, sandbox }: EngineOptions) {
    this.sandbox = sandbox;
    this.cwd = cwd;
    this.env = { ...env };
  }

  test(options: TestCall) {
    return this.performWhole(options, async () => (await import('./operations/test.ts')).test);
  }

  list(options: ListOptions) {
    return this.performWhole(options, async () => (await import('./operations/list.ts')).list);
  }

  plan(options: ListOptions) {
    return this.performWhole(options, async () => (await import('./operations/plan.ts')).plan);
  }

  outline(options: ListOptions) {
    return this.performWhole(options, async () => (await import('./operations/outline.ts')).outline);
  }

  findCounterexample(options: TargetOptions) {
    return this.perform(options, async () => (await import('./operations/find-counterexample.ts')).findCounterexample);
  }

  stress(options: StressOptions) {
    return this.perform(options, async () => (await import('./operations/stress.ts')).stress);
  }

  check(options: CheckOptions) {
    return this.perform(options, async () => (await import('./operations/check.ts')).check);
  }

  explain(options: TargetOptions) {
    return this.perform(options, async () => (await import('./operations/explain.ts')).explain);
  }

  strength(options: StrengthOptions) {
    return this.perform(options, async () => (await import('./operations/strength.ts')).strength);
  }

  profile(options: ProfileOptions) {
    return this.performWhole(options, async () => (await import('./operations/profile.ts')).profile);
  }

  bench(options: BenchOptions) {
    return this.performWhole(options, async () => (await import('./operations/bench.ts')).bench);
  }

  watch(options: WatchOptions) {
    return this.performWhole(options, async () => (await import('./operations/watch.ts')).watch);
  }

  matrix(options: TurboOptions) {
    return this.performWhole(options, async () => (await import('./operations/matrix.ts')).matrix);
  }

  matrixTask(options: CallOptions) {
    return this.performWhole(options, async () => (await import('./operations/matrix.ts')).matrixTask);
  }

  run(options: RunOptions) {
    return this.performWhole(options, async () => (await import('./operations/run.ts')).run);
  }

  replay(options: ReplayOptions) {
    return this.performWhole(options, async () => (await import('./operations/replay.ts')).replay);
  }

  bundle(options: BundleOptions) {
    return this.performWhole(options, async () => (await import('./operations/bundle.ts')).bundle);
  }

  generate(options: GenerateOptions) {
    return this.performWhole(options, async () => (await import('./operations/generate.ts')).generate);
  }

  describe(options: DescribeOptions) {
    return this.performWhole(options, async () => (await import('./operations/describe.ts')).describe);
  }

  validate(options: ValidateOptions) {
    return this.performWhole(options, async () => (await import('./operations/validate.ts')).validate);
  }

  recomputeAnswers(options: RecomputeOptions) {
    return this.performWhole(options, async () => (await import('./operations/recompute-answers.ts')).recomputeAnswers);
  }

  addCase(options: AddCaseOptions) {
    return this.performWhole(options, async () => (await import('./operations/add-case.ts')).addCase);
  }

  addProblem(options: AddProblemOptions) {
    return this.performWhole(options, async () => (await import('./operations/add-problem.ts')).addProblem);
  }

  importProblems(options: ImportOptions) {
    return this.performWhole(options, async () => (await import('./operations/import-problems.ts')).importProblems);
  }

  exportProblem(options: ExportOptions) {
    return this.performWhole(options, async () => (await import('./operations/export-problem.ts')).exportProblem);
  }

  listen(options: ListenOptions) {
    return this.perform(options, async () => (await import('./operations/listen.ts')).listen);
  }

  init(options: InitOptions) {
    return this.performWhole(options, async () => (await import('./operations/init.ts')).init);
  }

  doctor(options: CallOptions) {
    return this.performWhole(options, async () => (await import('./operations/doctor.ts')).doctor);
  }

  /** Aborts the calls that are still running, and waits until their programs have ended and their files are gone. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const operation of this.running.keys()) operation.stop();
    await Promise.allSettled(this.running.values());
  }

  /** For an operation whose result would be false if it were cut short. */
  private performWhole<Options extends CallOptions, Result>(
    options: Options,
    load: () => Promise<Work<Options, Result>>,
  ): Promise<Result> {
    return this.perform(options, async () => {
      const work = await load();
      return async (operation) => {
        const result = operation.signal.aborted ? undefined : await work(operation, options);
        if (operation.signal.aborted) throw new AbortError();
        return result as Result;
      };
    });
  }

  private async perform<Options extends CallOptions, Result>(
    options: Options,
    load: () => Promise<Work<Options, Result>>,
  ): Promise<Result> {
    if (this.isClosed) throw new ReefError('This engine has been closed. Open another.');
    const { signal, onEvent } = options;
    const operation = new Operation(this.cwd, this.env, onEvent, options.sandbox ?? this.sandbox);
    if (signal?.aborted) operation.abort();
    signal?.addEventListener('abort', operation.abort);
    const result = load()
      .then((work) => work(operation, options))
      .catch((error) => {
        throw operation.signal.aborted ? new AbortError({ cause: signal?.reason }) : forTheCaller(error, operation);
      })
      .finally(async () => {
        signal?.removeEventListener('abort', operation.abort);
        await operation.close();
        this.running.delete(operation);
      });
    this.running.set(operation, result);
    return result;
  }
}

/** The error with the message that the command prints. */
function forTheCaller(error: unknown, { context }: Operation): unknown {
  if (!(error instanceof ReefError)) return error;
  const message = context.messageOf(error);
  return error instanceof BrokenProblem ? new BrokenProblem(`FAIL: ${message}`) : new ReefError(message);
}
