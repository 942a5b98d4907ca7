import { availableParallelism } from 'node:os';
import type { Cache } from '@reef/core/cache/cache';
import type { Context } from '@reef/core/context';
import { remembered } from '@reef/core/memo';
import type { BuildOptions, Submission } from '@reef/languages/adapter';
import { Builder } from '@reef/languages/builder';
import { commandProgram, confinedCommand } from '@reef/languages/command';
import type { Program } from '@reef/languages/program';
import { rethrowAsReefError } from '@reef/languages/program';
import type { SourceFile } from '@reef/languages/source-file';
import { isForeign } from '@reef/problem/foreign-programs';
import type { Problem } from '@reef/problem/problem';
import type { ProblemSettings } from '@reef/problem/settings';
import type { Solver } from '@reef/problem/solvers';
import type { Workspace } from '@reef/problem/workspace';
import { openRunner } from '@reef/runner/open-runner';
import type { Launchable, Runner } from '@reef/runner/run';
import type { Operation } from '../operation.ts';
import type { LimitOptions } from '../options.ts';
import type { BuiltSolver } from './built-solver.ts';
import { includeFoldersFor } from './foreign-headers.ts';
import { limitsFor } from './limits.ts';
import { Sandboxes } from './sandboxes.ts';

export interface SessionOptions {
  /** Whether solvers are built with run-time checks. */
  debug?: boolean;
  /** Whether the operation measures speed, so that nothing may be prepared in the background. */
  quiet?: boolean;
  /** How many runs one search may have at once. By default, as many as there are cores. */
  concurrency?: number;
  /**
   * Set if generated inputs and their answers are kept for later searches. `began` is a time before anything was
   * built, and with `fresh` what was kept earlier is dropped.
   */
  keepsOutputs?: { cache: Cache; began: number; fresh?: boolean };
  /** Whether the operation tries a Python TLE on PyPy by itself, so that no hint need advise that. */
  triesPyPy?: boolean;
  /** Hears of each build as it begins. */
  onBuild?(building: Promise<Program>): void;
}

/** What one operation builds and runs programs with. */
export class Session {
  readonly operation: Operation;
  readonly context: Context;
  readonly runner: Runner;
  readonly options: SessionOptions;
  private readonly sandboxes: Sandboxes;
  private readonly builders: Map<Workspace, Builder>;

  /** The supervisor is kept in the shared cache of `workspace`, which by default is the one around the user's folder. */
  static async open(operation: Operation, workspace?: Workspace, options: SessionOptions = {}): Promise<Session> {
    const home = workspace ?? (await operation.workspaces.current());
    const runner = await openRunner(operation.context, home.sharedCache);
    const sandboxes = new Sandboxes(operation);
    await sandboxes.requireSupport(home);
    return new Session(operation, runner, options, new Map(), sandboxes);
  }

  private constructor(
    operation: Operation,
    runner: Runner,
    options: SessionOptions,
    builders: Map<Workspace, Builder>,
    sandboxes: Sandboxes,
  ) {
    this.sandboxes = sandboxes;
    this.operation = operation;
    this.context = operation.context;
    this.builders = builders;
    this.runner = runner;
    this.options = options;
  }

  /** The same runner and builders, for one of several searches that share the cores. */
  withConcurrency(concurrency: number): Session {
    return new Session(this.operation, this.runner, { ...this.options, concurrency }, this.builders, this.sandboxes);
  }

  /** The same runner and builders, for work that must know all that was built for it. */
  withBuildListener(onBuild: SessionOptions['onBuild']): Session {
    return new Session(this.operation, this.runner, { ...this.options, onBuild }, this.builders, this.sandboxes);
  }

  /** Where the limit is on wall time, runs side by side could cause a false TLE. */
  get concurrency(): number {
    return this.runner.fallbackWarning ? 1 : (this.options.concurrency ?? availableParallelism());
  }

  builder(workspace: Workspace): Builder {
    return remembered(this.builders, workspace, () => new Builder(workspace, !this.options.quiet));
  }

  async build(problem: Problem, source: SourceFile, options: BuildOptions = {}): Promise<Program> {
    const { settings, nodePaths } = problem;
    const isSolver = (options.role ?? 'solver') === 'solver';
    const own = isSolver ? { function: settings.function, memoryMb: settings.memoryLimitMb } : {};
    const building = this.buildInSandbox(problem, source, { nodePaths, ...own, ...options });
    this.options.onBuild?.(building);
    const program = await building;
    return isSolver ? { ...program, namedFiles: namedFilesOf(settings) } : program;
  }

  /** The source with the user's other files inside it. */
  async bundle(problem: Problem, source: SourceFile): Promise<Submission> {
    const sandbox = await this.sandboxes.sandboxFor(problem, source, 'solver');
    return this.builder(problem.workspace).bundle(sourceIn(problem.includeFolders, source), sandbox);
  }

  /** A solver with the limits that apply to it. */
  async buildSolver(problem: Problem, solver: Solver, options: LimitOptions = {}): Promise<BuiltSolver> {
    const program = await this.buildProgram(problem, solver);
    return { program, limits: limitsFor(problem, program.language, { ...options, debug: this.options.debug }) };
  }

  async buildProgram(problem: Problem, solver: Solver, options?: BuildOptions): Promise<Program> {
    if (solver.kind === 'file') return this.build(problem, solver, { debug: this.options.debug, ...options });
    const sandbox = await this.sandboxes.sandboxFor(problem, undefined, 'solver');
    const program = sandbox
      ? confinedCommand(this.context, solver.command, sandbox)
      : commandProgram(this.context, solver.command);
    return { ...program, namedFiles: namedFilesOf(problem.settings) };
  }

  /** For a file that is part of the problem, where a compile error means a broken problem. */
  buildPart(problem: Problem, source: SourceFile, options?: BuildOptions): Promise<Program> {
    return this.build(problem, source, options).catch(
      rethrowAsReefError(`${this.context.show(source.path)} does not compile:`),
    );
  }

  private async buildInSandbox(problem: Problem, source: SourceFile, options: BuildOptions): Promise<Program> {
    const { folders, usesForeignCode } =
      problem.workspace.sandbox === 'none'
        ? { folders: problem.includeFolders, usesForeignCode: false }
        : await includeFoldersFor(problem, source);
    const build = async (isMixed: boolean) => {
      const sandbox = await this.sandboxes.sandboxFor(problem, source, options.role ?? 'solver', isMixed);
      return this.builder(problem.workspace).build(sourceIn(folders, source), { ...options, sandbox });
    };
    const program = await build(usesForeignCode);
    const takesForeignFile = !program.confinement && program.dependencies.some((path) => isForeign(problem, { path }));
    return takesForeignFile ? build(true) : program;
  }
}

function sourceIn(includeFolders: string[], source: SourceFile): SourceFile {
  return { ...source, includeFolders: [...(source.includeFolders ?? []), ...includeFolders] };
}

function namedFilesOf({ inputFile: input, outputFile: output }: ProblemSettings): Launchable['namedFiles'] {
  return (input ?? output) === undefined ? undefined : { input, output };
}
