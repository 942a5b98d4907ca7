// The fast solvers against plain ones. The argument is a folder with yardsticks/ID.mjs and problems/ID/large/.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { BenchDocument } from '../packages/results/src/bench-document.ts';
import { reef, report, scratch } from './rig.ts';

const data = resolve(process.argv[2] ?? '../shared');
if (!existsSync(join(data, 'yardsticks'))) throw new Error(`${data} has no yardsticks/. Name a folder that does.`);
const fast = JSON.stringify(resolve('problems/19237/solvers/fast.ts'));
const everySecond = `import { play, Sea } from ${fast}; export const solve = (input: string) => play(new Sea(input), false);`;

for (const [id, solver, name, target] of [
  ['21609', 'fast', 'fast', 22],
  ['19237', 'fast', 'fast', 50],
  ['19237', join(scratch([['simulate.ts', everySecond]]), 'simulate.ts'), 'fast, playing every second', 50],
] as const) {
  const solvers = ['--solver', join(data, 'yardsticks', `${id}.mjs`), '--solver', solver];
  const { stdout } = reef('.', [
    'bench',
    id,
    ...solvers,
    '--cases',
    join(data, 'problems', id, 'large'),
    '--only',
    'warm',
    '--seconds',
    '40',
    '--json',
  ]);
  const { comparisons, measurements }: BenchDocument = JSON.parse(stdout);
  const [speedUp, low, high] = [comparisons[0].ratio, comparisons[0].ratioHigh, comparisons[0].ratioLow].map((ratio) =>
    (1 / ratio).toFixed(1),
  );
  const times = measurements.map(({ medianMs }) => `${(medianMs * 1000).toFixed(1)} µs`).join(' against ');
  report(`${id} ${name}: ${speedUp}x (${low} to ${high}), ${times}; target ${target}x`, Number(speedUp) >= target);
}
