import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB } from '@reef/core/read-file';
import { type Scratch, writeScratchFile } from '@reef/core/scratch';
import type { Program } from '@reef/languages/program';
import { showsDenial } from '@reef/runner/confinement';
import { type Launchable, type Limits, type Runner, succeeded } from '@reef/runner/run';
import type { Captured } from '@reef/runner/warm-server';
import { WarmServer } from '@reef/runner/warm-server';
import pLimit, { type LimitFunction } from 'p-limit';
import type { BuiltSolver } from './built-solver.ts';
import type { Session } from './session.ts';

/** A server takes longer to start than this many processes. */
const COLD_RUNS_FIRST = 2;
/** From this size on, starting a process is the lesser part of a run. */
const WARM_INPUT_BYTES = 256 * 1024;
const RESTARTS = 3;
/**
 * A server's forks share its hash seed and its addresses. So it is replaced after this share of the runs so far, which
 * gives 14 seeds in 300 runs and 30 in 10,000. Each costs as much as 20 to 40 runs of a Python program.
 */
const SHARE_OF_ONE_SERVER = 1 / 4;
const LEAST_RUNS_OF_ONE_SERVER = 8;

/** A program that is run many times: by its warm server where it has one, and in fresh processes otherwise. */
export class WarmProgram {
  readonly program: Program;
  private readonly scratch: Scratch;
  private readonly runner: Runner;
  private readonly limits: Limits;
  private readonly inTurn: LimitFunction;
  private starting?: Promise<WarmServer | undefined>;
  private server?: WarmServer;
  private launchable?: Promise<Launchable | undefined>;
  private calls = 0;
  private lastCallOfServer = 0;
  private hasServed = false;
  private restartsLeft = RESTARTS;
  private mayWarm: boolean;

  constructor({ runner, context, concurrency }: Session, { program, limits }: BuiltSolver) {
    this.runner = runner;
    this.scratch = context.scratch;
    this.program = program;
    this.limits = limits;
    this.inTurn = pLimit(concurrency);
    this.mayWarm = mayServe(runner, program);
  }

  get isWarm(): boolean {
    return this.server?.alive ?? (this.mayWarm && this.hasServed);
  }

  /** A hint, and never a verdict. Nothing if a fresh process must tell, as it must for a run that nears a limit. */
  async warm(input: Buffer, args?: string[]): Promise<Captured | undefined> {
    if (!this.mayWarm || ++this.calls <= COLD_RUNS_FIRST || input.length > WARM_INPUT_BYTES) return undefined;
    if (this.server?.alive === false) {
      this.mayWarm = this.server.served > 0 && this.restartsLeft-- > 0;
      this.server = this.starting = undefined;
      if (!this.mayWarm) return undefined;
    }
    if (this.program.needsNewServers && this.hasServed && this.calls > this.lastCallOfServer) this.retireServer();
    this.starting ??= this.start();
    const captured = await (this.server ?? (await this.starting))?.run(input, args);
    if (captured === undefined) return undefined;
    // Only a fresh run says whether a denial was the cause.
    if (this.program.confinement && !succeeded(captured.run) && showsDenial(captured.run.stderr)) return undefined;
    this.hasServed = true;
    const { wallMs, peakRssBytes } = captured.run;
    return wallMs < this.limits.timeMs / 3 && (peakRssBytes ?? 0) < 0.7 * this.limits.memoryMb * MB
      ? captured
      : undefined;
  }

  async run(input: Buffer, args?: string[]): Promise<Captured> {
    return (await this.warm(input, args)) ?? this.cold(input, args);
  }

  cold(input: Buffer | { path: string }, args?: string[]): Promise<Captured> {
    const inFolder = async (runFolder: string) => {
      const stdinPath = 'path' in input ? input.path : join(runFolder, 'quick.in');
      const stdoutPath = join(runFolder, 'quick.out');
      if (!('path' in input)) writeScratchFile(stdinPath, input);
      const run = await this.runner.run({ program: this.program, limits: this.limits, args, stdinPath, stdoutPath });
      return { run, output: readFileSync(stdoutPath) };
    };
    return this.inTurn(() => this.scratch.borrow(inFolder));
  }

  /** Ends the server. From then on, every run is a fresh process. */
  cool(): void {
    this.mayWarm = false;
    this.server?.close();
    this.starting?.then(
      (server) => server?.close(),
      () => {},
    );
  }

  private retireServer(): void {
    this.starting?.then(
      (server) => server?.retire(),
      () => {},
    );
    this.server = this.starting = undefined;
  }

  private async start(): Promise<WarmServer | undefined> {
    const lastCall = this.calls + Math.max(LEAST_RUNS_OF_ONE_SERVER, SHARE_OF_ONE_SERVER * this.calls) - 1;
    this.lastCallOfServer = lastCall;
    this.launchable ??= this.program.serve?.();
    const launchable = await this.launchable;
    const server = launchable && (await WarmServer.start(this.runner, launchable, this.limits));
    // It may have been retired while it started.
    if (this.lastCallOfServer === lastCall) this.server = server;
    return server;
  }
}

export function mayServe(runner: Runner, program: Program): boolean {
  return program.serve !== undefined && !program.namedFiles && !runner.fallbackWarning && process.platform !== 'win32';
}
