import { type ChildProcess, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getSystemErrorName } from 'node:util';
import { causeOf, ReefError } from '../core/errors.ts';
import { MB } from '../core/read-file.ts';
import { scratchFolder, scratchRoot } from '../core/scratch.ts';
import {
  cleanEnvironment,
  type Ending,
  type FileLaunch,
  type Run,
  STDERR_BYTES,
  signalName,
  wallLimitMs,
} from './run.ts';
import { stackMbFor } from './stack-limit.ts';

const NO_BYTES = Buffer.alloc(0);

/** One running copy of supervisor.c, which takes one run at a time. */
export class Supervisor {
  readonly folder = scratchFolder();
  private readonly workFolder = join(this.folder, 'work');
  readonly stderrPath = join(this.folder, 'stderr');
  private readonly child: ChildProcess;
  private waiting?: (reply: string | undefined) => void;
  private gone = false;

  /** `streams` are the descriptors that stand in for empty paths. */
  constructor(binary: string, streams: ['ignore' | number, 'ignore' | number] = ['ignore', 'ignore']) {
    // Detached, so that a signal to the harness's whole group leaves the supervisor alive to end the run.
    this.child = spawn(binary, [this.workFolder, this.stderrPath, scratchRoot()], {
      stdio: ['pipe', 'pipe', 'ignore', ...streams],
      detached: true,
    });
    const onGone = () => {
      this.gone = true;
      this.waiting?.(undefined);
    };
    this.child.on('error', onGone).on('close', onGone);
    this.child.stdin?.on('error', () => {});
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
    workFolder = '',
  }: FileLaunch): Promise<Run> {
    const stackMb = stackMbFor(limits.memoryMb);
    const argv = [...program.argv({ memoryMb: limits.memoryMb, stackMb }), ...args];
    const env = Object.entries(cleanEnvironment(workFolder || this.workFolder, program)).map(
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
    ];
    if (argv.some((word) => word.includes('\0')))
      throw new ReefError(`An argument of ${argv[0]} holds a NUL character.`);
    const reply = await new Promise<string | undefined>((resolve) => {
      this.waiting = resolve;
      if (this.gone) resolve(undefined);
      else this.child.stdin?.write(`${fields.join('\0')}\0`);
    });
    if (reply === undefined) throw new ReefError(`Reef's supervisor ended while it was running ${argv[0]}.`);
    return this.parse(reply, argv[0]);
  }

  /** Ends the current run, with all of its processes, and then the supervisor. */
  stop(): void {
    this.child.kill('SIGTERM');
    this.child.stdin?.end();
  }

  private parse(reply: string, program: string): Run {
    const [kind, code, exceeded, cpuUs, wallUs, peakBytes, stderrBytes] = reply.split(' ');
    if (kind === 'error') {
      const name = getSystemErrorName(-Number(code));
      throw new ReefError(`Could not run ${program}: ${causeOf(Object.assign(new Error(name), { code: name }))}.`);
    }
    return {
      ending: endingOf(kind, Number(code)),
      exceeded: exceeded === 'none' ? null : (exceeded as Run['exceeded']),
      cpuMs: Number(cpuUs) / 1000,
      wallMs: Number(wallUs) / 1000,
      peakRssBytes: Number(peakBytes),
      stderr: Number(stderrBytes) > 0 ? readFileSync(this.stderrPath) : NO_BYTES,
    };
  }
}

function endingOf(kind: string, code: number): Ending {
  if (kind === 'exit') return { kind, code };
  if (kind === 'stopped') return { kind };
  return { kind: 'signal', signal: signalName(code) };
}
