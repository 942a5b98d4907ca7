import type { Context } from '@reef/core/context';
import { statIfPresent } from '@reef/core/paths';
import { readRange } from '@reef/core/read-file';
import { removeQuietly } from '@reef/core/scratch';
import type { FileLaunch, PipedLaunch, PipedRun, Run, Runner } from './run.ts';
import { overFifos, overPipes } from './supervised-pipes.ts';
import { Supervisor } from './supervisor.ts';

/** Measures CPU time and memory, and enforces every limit. It keeps a supervisor for each run in progress. */
export class SupervisedRunner implements Runner {
  private readonly binary: string;
  private readonly context: Context;
  private readonly idle: Record<'free' | 'confined', Supervisor[]> = { free: [], confined: [] };

  constructor(context: Context, binary: string) {
    this.context = context;
    this.binary = binary;
  }

  async run(launch: FileLaunch): Promise<Run> {
    this.context.throwIfStopped();
    const isConfined = launch.program.confinement !== undefined;
    const idle = this.idle[isConfined ? 'confined' : 'free'];
    const supervisor = idle.pop() ?? new Supervisor(this.context, this.binary, isConfined);
    try {
      return await supervisor.run(launch);
    } finally {
      if (supervisor.alive) idle.push(supervisor);
    }
  }

  async start(launch: PipedLaunch): Promise<PipedRun> {
    this.context.throwIfStopped();
    const { supervisor, stdin, stdout, release } = await (process.platform === 'win32' ? overPipes : overFifos)(
      this.context,
      this.binary,
      launch,
    );
    const stopFollowing = launch.onStderr && follow(supervisor.stderrPath, launch.onStderr);
    for (const stream of [stdin, stdout]) stream.on('error', () => {});
    const done = supervisor.run({ ...launch, stdinPath: '', stdoutPath: '' }).finally(() => {
      stopFollowing?.();
      supervisor.stop();
      stdin.destroy();
      release?.();
      removeQuietly(supervisor.folder);
    });
    // The caller may have given up already, and then nobody hears of the end.
    done.catch(() => {});
    return { stdin, stdout, done, stop: () => supervisor.stop() };
  }
}

/** Passes on what is added to a file, until the result is called. */
function follow(path: string, onBytes: (bytes: Buffer) => void): () => void {
  let seen = 0;
  const look = () => {
    const size = statIfPresent(path)?.size ?? 0;
    if (size > seen) onBytes(readRange(path, seen, size - seen));
    seen = size;
  };
  const timer = setInterval(look, 10);
  return () => {
    clearInterval(timer);
    look();
  };
}
