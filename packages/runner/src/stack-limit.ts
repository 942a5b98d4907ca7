import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { totalmem } from 'node:os';

let ceilingMb: number | undefined;

/** A stack as large as the memory limit, or as near as the system allows. */
export function stackMbFor(memoryMb: number): number {
  // Each thread reserves a stack this large, and the system refuses a reservation that could never be met.
  ceilingMb ??= Math.min(findCeilingMb(), Math.floor(totalmem() / 2 ** 21));
  return Math.min(memoryMb, ceilingMb);
}

function findCeilingMb(): number {
  // Windows has no such limit. A program's stack is set when it is linked, or when its thread is made.
  if (process.platform === 'win32') return 2000;
  const kb =
    process.platform === 'linux'
      ? Number(/^Max stack size +\S+ +(\S+)/m.exec(readFileSync('/proc/self/limits', 'latin1'))?.[1]) / 1024
      : Number(execFileSync('/bin/sh', ['-c', 'ulimit -H -s'], { encoding: 'utf8' }));
  return Number.isNaN(kb) ? Number.POSITIVE_INFINITY : Math.floor(kb / 1024);
}
