import { spawnSync } from 'node:child_process';

const WINDOWS = process.platform === 'win32';

/** Ends a process and all that it started. Except on Windows, it must have been started `detached`. */
export function killTree(pid: number, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    if (WINDOWS)
      spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { stdio: 'ignore', timeout: 2000, windowsHide: true });
    // Where taskkill is missing or does nothing, the program itself can still be ended.
    process.kill(WINDOWS ? pid : -pid, signal);
  } catch {
    // The group has already ended.
  }
}
