import { closeSync, fstatSync, openSync, rmSync } from 'node:fs';
import type { Readable, Writable } from 'node:stream';
import type { Context } from '@reef/core/context';
import { causeOf, ReefError } from '@reef/core/errors';
import { MB, openForReading } from '@reef/core/read-file';
import { removeQuietly } from '@reef/core/scratch';
import { execa, type Options } from 'execa';
import { findProgram } from './find-program.ts';
import { killTree } from './kill-tree.ts';
import type { Ending, FileLaunch, PipedLaunch, PipedRun, Run, Runner } from './run.ts';
import { cleanEnvironment, STDERR_BYTES, TAIL_BYTES } from './run.ts';
import { stackMbFor } from './stack-limit.ts';
import { endWithThisProcess } from './watchdog.ts';

const WINDOWS = process.platform === 'win32';
const TICK_MS = 10;

/** The fallback for machines with no supervisor. It sees wall time and output, and neither CPU time nor memory. */
export class ExecaRunner implements Runner {
  readonly fallbackWarning: string;
  private readonly context: Context;

  constructor(context: Context, reason: string) {
    this.context = context;
    this.fallbackWarning = `${reason}, so CPU time and memory are not measured: the memory limit is not enforced, and the time limit applies to wall time.`;
  }

  async run(launch: FileLaunch): Promise<Run> {
    rmSync(launch.stdoutPath, { force: true });
    const [input, output] = [openForReading(launch.stdinPath), openSync(launch.stdoutPath, 'w')];
    try {
      return await this.launch(launch, input, output).done;
    } finally {
      closeSync(input);
      closeSync(output);
    }
  }

  async start(launch: PipedLaunch): Promise<PipedRun> {
    return this.launch(launch, launch.stdinFd ?? 'pipe', launch.stdoutFd ?? 'pipe');
  }

  private launch(launch: PipedLaunch, input: number | 'pipe', output: number | 'pipe'): PipedRun {
    const { context } = this;
    context.throwIfStopped();
    const { program, args = [], limits } = launch;
    const stackMb = stackMbFor(limits.memoryMb);
    const argv = [...program.argv({ memoryMb: limits.memoryMb, stackMb }), ...args];
    if (!findProgram(context, argv[0])) throw new ReefError(`Could not run ${argv[0]}: no such program.`);
    const withStack = ['/bin/sh', '-c', 'ulimit -s "$0" 2>/dev/null; exec "$@"', String(stackMb * 1024), ...argv];
    const [file, ...words] = WINDOWS ? argv : withStack;
    const cwd = launch.workFolder ?? context.scratch.folder();
    const options = {
      cwd,
      env: cleanEnvironment(context, cwd, program),
      extendEnv: false,
      detached: !WINDOWS,
      cleanup: false,
    };
    const stdio = [input, output, 'pipe'] as Options['stdio'];
    const child = execa(file, words, { ...options, stdio, buffer: false, reject: false });
    const began = performance.now();
    const { pid } = child;
    const forget = endWithThisProcess(context, pid);
    let hasEnded = false;
    const stderr = keepEnds(child.stderr as Readable, launch.stderrBytes ?? STDERR_BYTES);
    child.stdin?.on('error', () => {});
    if (launch.onStderr) child.stderr?.on('data', launch.onStderr);

    let stopped = false;
    const stop = () => {
      stopped = true;
      if (pid !== undefined && !hasEnded) killTree(pid);
    };
    const passedLimit = (): Run['exceeded'] => {
      if (output !== 'pipe' && fstatSync(output).size > limits.outputMb * MB) return 'output';
      return performance.now() - began > (limits.wallMs ?? limits.timeMs) ? 'wall' : null;
    };
    const ticker = setInterval(() => passedLimit() && stop(), TICK_MS);
    const done = new Promise<Omit<Run, 'stderr'>>((resolve, reject) => {
      child.once('exit', (code, signal) => {
        const ending: Ending = stopped
          ? { kind: 'stopped' }
          : signal
            ? { kind: 'signal', signal }
            : { kind: 'exit', code: code ?? 1 };
        const wallMs = Math.round((performance.now() - began) * 1000) / 1000;
        resolve({ ending, exceeded: passedLimit(), cpuMs: null, wallMs, peakRssBytes: null });
      });
      if (pid === undefined)
        child.then((result) => reject(new ReefError(`Could not run ${argv[0]}: ${causeOf(result)}.`)));
    })
      .finally(() => {
        clearInterval(ticker);
        if (!WINDOWS) stop();
        hasEnded = true;
        forget();
        if (launch.workFolder === undefined) removeQuietly(cwd);
      })
      .then(async (run) => {
        const result = { ...run, stderr: await stderr() };
        context.throwIfStopped();
        return result;
      });
    context.own(done, stop);
    return { stdin: child.stdin as Writable, stdout: child.stdout as Readable, done, stop };
  }
}

/** Collects the start and the end of a stream. The result waits only briefly, as an escaped process may hold it open. */
function keepEnds(stream: Readable, headBytes: number): () => Promise<Buffer> {
  const head: Buffer[] = [];
  let tail = Buffer.alloc(0);
  let total = 0;
  stream.on('data', (chunk: Buffer) => {
    const room = Math.max(0, headBytes - total);
    if (room > 0) head.push(chunk.subarray(0, room));
    tail = Buffer.concat([tail, chunk.subarray(room)]).subarray(-TAIL_BYTES);
    total += chunk.length;
  });
  const closed = new Promise((resolve) => stream.once('close', resolve));
  return async () => {
    await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, 200).unref())]);
    stream.destroy();
    return Buffer.concat([...head, Buffer.from(total > headBytes + TAIL_BYTES ? '\n...\n' : ''), tail]);
  };
}
