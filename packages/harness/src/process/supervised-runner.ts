import { execFile } from 'node:child_process';
import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { statIfPresent } from '../core/paths.ts';
import { readRange } from '../core/read-file.ts';
import { removeQuietly, scratchFolder } from '../core/scratch.ts';
import type { FileLaunch, PipedLaunch, PipedRun, Run, Runner } from './run.ts';
import { Supervisor } from './supervisor.ts';

/** Measures CPU time and memory, and enforces every limit. It keeps a supervisor for each run in progress. */
export class SupervisedRunner implements Runner {
  private readonly binary: string;
  private readonly all = new Set<Supervisor>();
  private readonly idle: Supervisor[] = [];

  constructor(binary: string) {
    this.binary = binary;
  }

  async run(launch: FileLaunch): Promise<Run> {
    const supervisor = this.idle.pop() ?? new Supervisor(this.binary);
    this.all.add(supervisor);
    try {
      return await supervisor.run(launch);
    } finally {
      if (supervisor.alive) this.idle.push(supervisor);
    }
  }

  /** Uses named pipes, because Node's own are sockets, which a program cannot open as /dev/stdin. */
  async start(launch: PipedLaunch): Promise<PipedRun> {
    const folder = scratchFolder();
    const paths = [join(folder, 'in'), join(folder, 'out')];
    await promisify(execFile)('/usr/bin/env', ['mkfifo', ...paths], {
      env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
    });
    const [input, output] = paths.map((path) => ({
      read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
      write: openSync(path, constants.O_WRONLY),
    }));
    const supervisor = new Supervisor(this.binary, [launch.stdinFd ?? input.read, launch.stdoutFd ?? output.write]);
    const stopFollowing = launch.onStderr && follow(supervisor.stderrPath, launch.onStderr);
    this.all.add(supervisor);
    closeSync(input.read);
    closeSync(output.write);
    const stdin = new Socket({ fd: input.write, readable: false }).on('error', () => {});
    const stdout = new Socket({ fd: output.read, writable: false }).on('error', () => {});
    const done = supervisor.run({ ...launch, stdinPath: '', stdoutPath: '' }).finally(() => {
      stopFollowing?.();
      supervisor.stop();
      stdin.destroy();
      this.all.delete(supervisor);
      removeQuietly(folder);
      removeQuietly(supervisor.folder);
    });
    return { stdin, stdout, done, stop: () => supervisor.stop() };
  }

  close(): void {
    for (const supervisor of this.all) supervisor.stop();
    this.all.clear();
    this.idle.length = 0;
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
