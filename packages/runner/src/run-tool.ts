import type { Context, Env } from '@reef/core/context';
import { killTree } from './kill-tree.ts';
import { endWithThisProcess } from './watchdog.ts';

/** How long a tool that is asked to end may take to end its own children. */
const GRACE_MS = 300;

export interface ToolOptions {
  cwd?: string;
  timeout?: number;
  /** Changes to the user's environment. */
  env?: Env;
  /** A descriptor that gets its output as it comes. */
  outputFd?: 1 | 2;
}

/**
 * Runs a compiler, git or the like to its end, in the user's folder and environment. It rejects only if the context is
 * stopped. execa is loaded only now, as a cached run needs none.
 */
export async function runTool(context: Context, program: string, args: string[], options: ToolOptions = {}) {
  const { execa } = await import('execa');
  const { cwd = context.cwd, timeout, env, outputFd = 'pipe' } = options;
  context.throwIfStopped();
  const child = execa(program, args, {
    cwd,
    timeout,
    env: { ...context.env, ...env },
    extendEnv: false,
    stdio: ['ignore', outputFd, outputFd],
    all: true,
    reject: false,
    windowsHide: true,
    // In a group of its own, a compiler can be ended together with the programs that it starts.
    detached: process.platform !== 'win32',
    cleanup: false,
  });
  const forget = endWithThisProcess(context, child.pid);
  let lastResort: NodeJS.Timeout | undefined;
  const { failed, exitCode, signal, timedOut, isMaxBuffer, originalMessage, stdout, stderr, all } = await context.own(
    child,
    () => {
      const { pid } = child;
      if (pid === undefined) return;
      killTree(pid, 'SIGTERM');
      lastResort = setTimeout(() => killTree(pid), GRACE_MS);
    },
  );
  clearTimeout(lastResort);
  forget();
  context.throwIfStopped();
  return {
    failed,
    exitCode,
    signal,
    timedOut,
    isMaxBuffer,
    originalMessage,
    stdout: stdout ?? '',
    stderr: stderr ?? '',
    all: all ?? '',
  };
}

/** The same for a compiler, whose temporary files go to scratch space, so that none is left if it is ended. */
export function runCompilerTool(
  context: Context,
  program: string,
  args: string[],
  options: Omit<ToolOptions, 'env'> = {},
) {
  return context.scratch.borrow((folder) =>
    runTool(context, program, args, { ...options, env: { TMPDIR: folder, TMP: folder, TEMP: folder } }),
  );
}
