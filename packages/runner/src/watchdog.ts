import { spawn } from 'node:child_process';
import type { Context } from '@reef/core/context';

/** Is told which groups are running, and kills them when its input closes, as it does when this process dies. */
const SCRIPT = 'while read -r line; do groups=$line; done; for group in $groups; do kill -9 "-$group"; done';

const watchdogs = new WeakMap<Context, { groups: Set<number>; tell(): void }>();

/**
 * Makes a detached process's group end with this process, however that ends. Returns what to call once the group has
 * ended. On Windows nothing is detached, and a child ends with its parent.
 */
export function endWithThisProcess(context: Context, pid: number | undefined): () => void {
  if (process.platform === 'win32' || pid === undefined) return () => {};
  const watchdog = watchdogs.get(context) ?? startWatchdog(context);
  watchdogs.set(context, watchdog);
  watchdog.groups.add(pid);
  watchdog.tell();
  return () => {
    watchdog.groups.delete(pid);
    watchdog.tell();
  };
}

function startWatchdog(context: Context) {
  const child = spawn('/bin/sh', ['-c', SCRIPT], { stdio: ['pipe', 'ignore', 'ignore'], detached: true, env: {} });
  child.stdin.on('error', () => {});
  const ended = new Promise((resolve) => child.once('error', resolve).once('exit', resolve));
  // A context that stops ends its programs itself, more gently.
  context.own(ended, () => child.stdin.end('\n'));
  const groups = new Set<number>();
  return { groups, tell: () => child.stdin.writable && child.stdin.write(`${[...groups].join(' ')}\n`) };
}
