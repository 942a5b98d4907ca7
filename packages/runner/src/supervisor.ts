import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorName } from 'node:util';
import type { Context } from '@reef/core/context';
import { causeOf, ReefError } from '@reef/core/errors';
import { isInside } from '@reef/core/paths';
import { MB, readRange } from '@reef/core/read-file';
import { grantsOf } from './confinement.ts';
import {
  cleanEnvironment,
  type Ending,
  type FileLaunch,
  type Run,
  STDERR_BYTES,
  signalName,
  TAIL_BYTES,
  wallLimitMs,
} from './run.ts';
import { stackMbFor } from './stack-limit.ts';

const NO_BYTES = Buffer.alloc(0);
const WINDOWS = process.platform === 'win32';
const STOPPED: Run = {
  ending: { kind: 'stopped' },
  exceeded: null,
  cpuMs: null,
  wallMs: 0,
  peakRssBytes: null,
  stderr: NO_BYTES,
};

type Stream = 'ignore' | 'pipe' | number;

/** One running copy of supervisor.c, which takes one run at a time. */
export class Supervisor {
  readonly folder: string;
  readonly stderrPath: string;
  /** Whether it confines its runs. It takes only those of its own kind. */
  readonly isConfined: boolean;
  private readonly workFolder: string;
  private readonly context: Context;
  readonly child: ChildProcess;
  private isStopped = false;
  private waiting?: (reply: string | undefined) => void;
  private gone = false;

  /** `streams` are the descriptors that stand in for empty paths. */
  constructor(context: Context, binary: string, isConfined: boolean, streams: [Stream, Stream] = ['ignore', 'ignore']) {
    this.context = context;
    this.isConfined = isConfined;
    this.folder = context.scratch.folder();
    this.workFolder = join(this.folder, 'work');
    this.stderrPath = join(this.folder, 'stderr');
    // Detached, so that a signal to the harness's whole group leaves the supervisor alive to end the run. On Windows,
    // a child that is not detached ends with its parent, and takes its job with it.
    this.child = spawn(
      binary,
      [this.workFolder, this.stderrPath, context.scratch.root, ...(isConfined ? ['confined'] : [])],
      {
        cwd: context.cwd,
        env: context.env,
        stdio: ['pipe', 'pipe', 'ignore', ...streams],
        detached: !WINDOWS,
        windowsHide: true,
      },
    );
    const onGone = () => {
      this.gone = true;
      this.waiting?.(undefined);
    };
    this.child.on('error', onGone).on('close', onGone);
    this.child.stdin?.on('error', () => {});
    const ended = new Promise((resolve) => this.child.once('error', resolve).once('exit', resolve));
    context.own(ended, () => this.stop());
    // A reply is one short write, so it arrives whole.
    this.child.stdout?.on('data', (reply: Buffer) => this.waiting?.(reply.toString('latin1')));
  }

  get alive(): boolean {
    return !this.gone;
  }

  async run({
    program,
    args = [],
    limits,
    stdinPath,
    stdoutPath,
    stderrBytes = STDERR_BYTES,
    workFolder: wanted = '',
  }: FileLaunch): Promise<Run> {
    const grants = program.confinement && grantsOf(program.confinement);
    const workFolder = grants && !isInside(this.context.scratch.root, wanted || '/') ? '' : wanted;
    const stackMb = stackMbFor(limits.memoryMb);
    const argv = [...program.argv({ memoryMb: limits.memoryMb, stackMb }), ...args];
    const env = Object.entries(cleanEnvironment(this.context, workFolder || this.workFolder, program)).map(
      ([name, value]) => `${name}=${value}`,
    );
    const numbers = [
      limits.timeMs * 1000,
      wallLimitMs(limits) * 1000,
      limits.memoryMb * MB,
      limits.outputMb * MB,
      stackMb * MB,
    ];
    const fields = [
      stdinPath,
      stdoutPath,
      workFolder,
      ...numbers.map(Math.round),
      stderrBytes,
      argv.length,
      ...argv,
      env.length,
      ...env,
      ...(grants ? [grants.length, ...grants] : []),
    ];
    if (argv.some((word) => word.includes('\0')))
      throw new ReefError(`An argument of ${argv[0]} holds a NUL character.`);
    const reply = await new Promise<string | undefined>((resolve) => {
      this.waiting = resolve;
      if (this.gone) resolve(undefined);
      else this.child.stdin?.write(`${fields.join('\0')}\0`);
    });
    this.context.throwIfStopped();
    if (reply === undefined && this.isStopped) return STOPPED;
    if (reply === undefined) throw new ReefError(`Reef's supervisor ended while it was running ${argv[0]}.`);
    return this.parse(reply, argv[0], stderrBytes);
  }

  /** Ends the current run, with all of its processes, and then the supervisor. */
  stop(): void {
    this.isStopped = true;
    this.child.kill('SIGTERM');
    this.child.stdin?.end();
  }

  private readErrors(headBytes: number): Buffer {
    const { size } = statSync(this.stderrPath);
    if (size <= headBytes + 2 * TAIL_BYTES) return readFileSync(this.stderrPath);
    return Buffer.concat([
      readRange(this.stderrPath, 0, headBytes),
      Buffer.from('\n...\n'),
      readRange(this.stderrPath, size - TAIL_BYTES, TAIL_BYTES),
    ]);
  }

  private parse(reply: string, program: string, headBytes: number): Run {
    const [kind, code, exceeded, cpuUs, wallUs, peakBytes, stderrBytes] = reply.split(' ');
    if (kind === 'error') {
      const name = WINDOWS ? `Windows error ${code}` : getSystemErrorName(-Number(code));
      throw new ReefError(`Could not run ${program}: ${causeOf(Object.assign(new Error(name), { code: name }))}.`);
    }
    return {
      ending: endingOf(kind, Number(code)),
      exceeded: exceeded === 'none' ? null : (exceeded as Run['exceeded']),
      cpuMs: Number(cpuUs) / 1000,
      wallMs: Number(wallUs) / 1000,
      peakRssBytes: Number(peakBytes),
      stderr: Number(stderrBytes) > 0 ? this.readErrors(headBytes) : NO_BYTES,
    };
  }
}

function endingOf(kind: string, code: number): Ending {
  if (kind === 'exit') return { kind, code };
  if (kind === 'stopped') return { kind };
  return { kind: 'signal', signal: signalName(code) };
}
