import type { Context, Env } from '@reef/core/context';
import { allowing, type Confinement, grantsOf } from './confinement.ts';
import { killTree } from './kill-tree.ts';
import { endWithThisProcess } from './watchdog.ts';

/** How long a tool that is asked to end may take to end its own children. */
const GRACE_MS = 300;

const TOOLCHAIN_VARIABLES =
  /^(PATH|HOME|LANG|LC_\w+|(LD_)?LIBRARY_PATH|C(_INCLUDE_|PLUS_INCLUDE_)?PATH|COMPILER_PATH|GCC_EXEC_PREFIX|CONDA_BUILD_SYSROOT|NIX_\w*(FLAGS|WRAPPER)\w*|JAVA_HOME|GOROOT|RUSTUP_(HOME|TOOLCHAIN))$/;

export interface ConfinedTool {
  supervisor: string;
  confinement: Confinement;
  env?: Env;
}

export interface ToolOptions {
  cwd?: string;
  timeout?: number;
  /** Changes to the user's environment. */
  env?: Env;
  /** Confines it to `cwd` and these paths, and hides the user's environment but for what toolchains read. */
  confined?: ConfinedTool;
  /** A descriptor that gets its output as it comes. */
  outputFd?: 1 | 2;
}

/**
 * Runs a compiler, git or the like to its end, in the user's folder and environment. It rejects only if the context is
 * stopped. execa is loaded only now, as a cached run needs none.
 */
export async function runTool(context: Context, program: string, args: string[], options: ToolOptions = {}) {
  const { execa } = await import('execa');
  const { cwd = context.cwd, timeout, env, confined, outputFd = 'pipe' } = options;
  context.throwIfStopped();
  const inherited = Object.entries(context.env).filter(([name]) => !confined || TOOLCHAIN_VARIABLES.test(name));
  const words = confined ? ['--confine', ...grantsOf(confined.confinement), '--', program, ...args] : args;
  const child = execa(confined?.supervisor ?? program, words, {
    cwd,
    env: { ...Object.fromEntries(inherited), ...confined?.env, ...env },
    extendEnv: false,
    stdio: ['ignore', outputFd, outputFd],
    all: true,
    reject: false,
    windowsHide: true,
    // In a group of its own, a compiler can be ended together with the programs that it starts.
    detached: process.platform !== 'win32',
    cleanup: false,
  });
  const { pid } = child;
  const forget = endWithThisProcess(context, pid);
  let lastResort: NodeJS.Timeout | undefined;
  const end = () => {
    if (pid === undefined || lastResort) return;
    killTree(pid, 'SIGTERM');
    lastResort = setTimeout(() => killTree(pid), GRACE_MS);
  };
  // execa's own limit would end only the tool, and not the programs that it has started.
  const limit = timeout ? setTimeout(end, timeout) : undefined;
  const { failed, exitCode, signal, isMaxBuffer, originalMessage, stdout, stderr, all } = await context.own(child, end);
  clearTimeout(limit);
  clearTimeout(lastResort);
  const wasEnded = lastResort !== undefined;
  if (wasEnded && pid !== undefined && process.platform !== 'win32') killTree(pid);
  forget();
  context.throwIfStopped();
  return {
    failed: failed || wasEnded,
    exitCode,
    signal,
    timedOut: wasEnded,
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
  const inFolder = (folder: string) =>
    runTool(context, program, args, {
      ...options,
      ...(options.confined && { cwd: options.cwd ?? folder, confined: withTemporaryFolder(options.confined, folder) }),
      env: { TMPDIR: folder, TMP: folder, TEMP: folder },
    });
  // A lent folder may still hold another run's answer.
  return options.confined ? inFolder(context.scratch.folder()) : context.scratch.borrow(inFolder);
}

function withTemporaryFolder(tool: ConfinedTool, folder: string): ConfinedTool {
  // The JVM of kotlinc does not read TMPDIR, and ccache would write to the user's own cache.
  const env = { ...tool.env, JAVA_OPTS: `-Xmx512M -Djava.io.tmpdir=${folder}`, CCACHE_DISABLE: '1' };
  return { ...allowing(tool, { writes: [folder] }), env };
}
