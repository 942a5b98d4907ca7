// The fast solvers against plain ones. The argument is a folder with yardsticks/ID.mjs and problems/ID/large/.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { BenchDocument } from '../packages/results/src/bench-document.ts';
import { reef, report } from './rig.ts';

const data = resolve(process.argv[2] ?? '../shared');
if (!existsSync(join(data, 'yardsticks'))) throw new Error(`${data} has no yardsticks/. Name a folder that does.`);

for (const [id, target] of [
  ['21609', 22],
  ['19237', 50],
] as const) {
  const solvers = ['--solver', join(data, 'yardsticks', `${id}.mjs`), '--solver', 'fast'];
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
  report(`${id} fast: ${speedUp}x (${low} to ${high}), ${times}; target ${target}x`, Number(speedUp) >= target);
}
