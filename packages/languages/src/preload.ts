import { readRange } from '@reef/core/read-file';

/** Whether a library of Reef's can be loaded into the program. That needs Linux, and dynamic linking. */
export function takesPreload(binary: string): boolean {
  if (process.platform !== 'linux') return false;
  const start = readRange(binary, 0, 64 * 1024).toString('latin1');
  // A sanitizer must be the first library, and one that is linked in has its own idea of a process.
  return /\/ld-[\w.-]+\.so/.test(start.slice(0, 4096)) && !/__(a|ub|t|m)san_/.test(start);
}
