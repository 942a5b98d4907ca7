import { join } from 'node:path';
import { execa } from 'execa';

import { read } from './files.ts';

/** For a command that downloads. Node reads these certificates at every start, which can triple its start-up time. */
export const ONLINE = { NODE_EXTRA_CA_CERTS: process.env.NODE_EXTRA_CA_CERTS };

/** The caller's own npm, turbo and CI settings stay out. */
export function environment(extra = {}) {
  const kept = Object.entries(process.env).filter(
    ([name]) => !/^(REEF_|GITHUB_|TURBO_|npm_(package|lifecycle)|INIT_CWD|FORCE_COLOR|NODE_EXTRA_CA|CI$)/.test(name),
  );
  return { ...Object.fromEntries(kept), REEF_CACHE_DIR: join(process.env.REEF_TEST_ROOT, 'cache'), ...extra };
}

export function run(cwd, program, args, { env, ...options } = {}) {
  const stdin = 'input' in options ? {} : { stdin: 'ignore' };
  return execa(program, args, {
    cwd,
    env: environment(env),
    extendEnv: false,
    reject: false,
    all: true,
    timeout: 100_000,
    ...stdin,
    ...options,
  });
}

export const git = (cwd, ...args) =>
  execa('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false', ...args], {
    cwd,
  });

export async function commitAll(cwd) {
  await git(cwd, 'init', '--quiet');
  await git(cwd, 'add', '--all');
  await git(cwd, 'commit', '--quiet', '--message', 'Save');
}

export function isRunning(pid) {
  try {
    process.kill(pid, 0);
    // A killed process that nothing has reaped yet still has its id.
    return process.platform !== 'linux' || !/\) Z /.test(read(`/proc/${pid}/stat`));
  } catch {
    return false;
  }
}

/** Collects a running command's output, for `expect.poll`. */
export function outputOf(child) {
  let text = '';
  child.all.on('data', (chunk) => {
    text += chunk;
  });
  return () => text;
}

export const PATIENT = { timeout: 30_000, interval: 20 };
