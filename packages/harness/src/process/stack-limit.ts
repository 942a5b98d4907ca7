import { execFileSync } from 'node:child_process';

let ceilingMb: number | undefined;

/** A stack as large as the memory limit, or as near as the system allows. */
export function stackMbFor(memoryMb: number): number {
  ceilingMb ??= findCeilingMb();
  return Math.min(memoryMb, ceilingMb);
}

function findCeilingMb(): number {
  // Windows fixes the stack when a program is linked: 1 MB by default.
  if (process.platform === 'win32') return 1;
  const kb = Number(execFileSync('/bin/sh', ['-c', 'ulimit -H -s'], { encoding: 'utf8' }));
  return Number.isNaN(kb) ? Number.POSITIVE_INFINITY : Math.floor(kb / 1024);
}
