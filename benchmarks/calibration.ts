// How often `reef bench` is right when the truth is known. The argument picks one trial: quiet, busy or slower.
import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { BenchDocument } from '../packages/results/src/bench-document.ts';
import { reef, report, scratch } from './rig.ts';

const RUNS = 20;
const solverDoing = (times: number) =>
  `import { solve as once } from ${JSON.stringify(resolve('problems/21609/solvers/fast.ts'))};
  export function solve(input: string) { let output = ''; for (let i = 0; i < ${times}; i++) output = once(input); return output; }`;

for (const [trial, title, times, expected] of [
  ['quiet', 'a copy, on a quiet machine', 10, 'same'],
  ['busy', 'a copy, with one core busy', 10, 'same'],
  ['slower', '10% more work, on a quiet machine', 11, 'slower'],
] as const) {
  if (process.argv[2] !== undefined && process.argv[2] !== trial) continue;
  const folder = scratch([
    ['solvers/reference.ts', solverDoing(10)],
    ['solvers/other.ts', solverDoing(times)],
    ['reef.config.json', '{}'],
  ]);
  cpSync('problems/21609/cases', join(folder, 'cases'), { recursive: true });
  const spinner =
    trial === 'busy'
      ? spawn(process.execPath, ['-e', `while (process.ppid === ${process.pid} && performance.now() < 900000);`])
      : undefined;
  try {
    const runs = Array.from(
      { length: RUNS },
      () =>
        (JSON.parse(reef(folder, ['bench', '.', '--only', 'warm', '--json']).stdout) as BenchDocument).comparisons[0],
    );
    const right = runs.filter(({ change }) => change === expected).length;
    const ratios = runs.map(({ ratio }) => ratio);
    const spread = `ratios ${Math.min(...ratios).toFixed(3)} to ${Math.max(...ratios).toFixed(3)}, ${runs.filter(({ noisy }) => noisy).length} noisy`;
    report(`${title}: "${expected}" in ${right} of ${RUNS} (${spread}); target 19`, right >= 19);
  } finally {
    spinner?.kill();
  }
}
