import { execFile } from 'node:child_process';
import { closeSync, constants, open, openSync, readSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { PassThrough, type Readable, type Writable } from 'node:stream';
import { promisify } from 'node:util';
import type { Context } from '@reef/core/context';
import { removeQuietly } from '@reef/core/scratch';
import type { PipedLaunch } from './run.ts';
import { Supervisor } from './supervisor.ts';

/** A supervisor whose one run has pipes for its standard input and output. */
export interface Piped {
  supervisor: Supervisor;
  stdin: Writable;
  stdout: Readable;
  /** For when the run has ended. */
  release?(): void;
}

/** Named pipes, because Node's own are sockets, which a program cannot open as /dev/stdin. */
export async function overFifos(
  context: Context,
  binary: string,
  { program, stdinFd, stdoutFd }: PipedLaunch,
): Promise<Piped> {
  const folder = context.scratch.folder();
  const paths = [join(folder, 'in'), join(folder, 'out')];
  await context.own(
    promisify(execFile)('/usr/bin/env', ['mkfifo', ...paths], { env: { PATH: `${context.env.PATH}:/usr/bin:/bin` } }),
  );
  context.throwIfStopped();
  const [input, output] = paths.map((path) => ({
    read: openSync(path, constants.O_RDONLY | constants.O_NONBLOCK),
    write: openSync(path, constants.O_WRONLY),
  }));
  const supervisor = new Supervisor(context, binary, program.confinement !== undefined, [
    stdinFd ?? input.read,
    stdoutFd ?? output.write,
  ]);
  closeSync(input.read);
  closeSync(output.write);
  const stdout = new Socket({ fd: output.read, writable: false });
  // Opening /dev/stdin waits for a writer, where it is a FIFO. So once the input has ended, one keeps coming and going.
  let knocking: NodeJS.Timeout | undefined;
  const stdin = new Socket({ fd: input.write, readable: false }).once('finish', () => {
    knocking = setInterval(
      () => open(paths[0], constants.O_WRONLY | constants.O_NONBLOCK, (error, fd) => error ?? closeSync(fd)),
      20,
    ).unref();
  });
  const release = () => {
    clearInterval(knocking);
    endWithWhatIsLeft(stdout, output.read);
    removeQuietly(folder);
  };
  return { supervisor, stdin, stdout, release };
}

export async function overPipes(context: Context, binary: string, { stdinFd, stdoutFd }: PipedLaunch): Promise<Piped> {
  const supervisor = new Supervisor(context, binary, false, [stdinFd ?? 'pipe', stdoutFd ?? 'pipe']);
  const [, , , stdin, stdout] = supervisor.child.stdio;
  return {
    supervisor,
    stdin: (stdin as Writable) ?? new PassThrough(),
    stdout: (stdout as Readable) ?? new PassThrough().end(),
  };
}

/** macOS does not report the end of a FIFO. Once its writer has ended, all that it wrote can be read at once. */
function endWithWhatIsLeft(stream: Socket, fd: number): void {
  if (stream.destroyed || stream.readableEnded) return;
  try {
    for (;;) {
      const bytes = Buffer.allocUnsafe(64 * 1024);
      const count = readSync(fd, bytes);
      if (count === 0) break;
      stream.push(bytes.subarray(0, count));
    }
  } catch {
    // It is empty, and some process that got away still holds it open.
  }
  stream.push(null);
}
