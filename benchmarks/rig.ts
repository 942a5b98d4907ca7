// What the benchmark scripts share. They run from the checkout's root, and exit 1 if a target is missed.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const REEF = resolve('dist/reef.js');
const root = mkdtempSync(join(tmpdir(), 'reef-benchmark-'));
process.on('exit', () => rmSync(root, { recursive: true, force: true }));

// No script may gain from what the user's own runs have cached, or leave anything there.
process.env.XDG_CACHE_HOME = join(root, 'cache');

/** Waits for the precompiled headers that earlier runs have set going. */
export function headersReady(): void {
  const preparing = join(root, 'cache/reef/preparing');
  while (existsSync(preparing) && readdirSync(preparing).length > 0) spawnSync('sleep', ['0.2']);
}

export function write(folder: string, files: Iterable<readonly [string, string]>): string {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

export function scratch(files: Iterable<readonly [string, string]> = []): string {
  return write(mkdtempSync(join(root, 'p')), files);
}

/** Runs a program, which must end with `status`. */
export function timed(cwd: string, [program, ...args]: string[], status: number | null = 0) {
  const began = performance.now();
  const result = spawnSync(program, args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (status !== null && result.status !== status)
    throw new Error(`${args.join(' ')} ended with ${result.status}:\n${result.stderr}${result.stdout}`);
  return { ms: performance.now() - began, stdout: result.stdout, stderr: result.stderr };
}

export function reef(cwd: string, args: string[], status: number | null = 0) {
  return timed(cwd, [process.execPath, REEF, ...args], status);
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of each measurement, taken in turns so that drift hits all alike. */
export function alternating(rounds: number, ...measures: (() => number)[]): number[] {
  const samples = Array.from({ length: rounds }, () => measures.map((measure) => measure()));
  return measures.map((_, at) => median(samples.map((round) => round[at])));
}

export function report(line: string, met?: boolean): void {
  console.log(`${met === undefined ? '      ' : met ? 'met   ' : 'MISSED'} ${line}`);
  if (met === false) process.exitCode = 1;
}
