// Reef's peak memory on very large inputs: that of its own process, plus that of the one which holds input.ts.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REEF, report, scratch, timed } from './rig.ts';

const PEAK = ['peak.cjs', 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));'] as const;
const TREE = `import { writeFileSync, renameSync } from 'node:fs';
  import { count, record, tree } from '@reef/harness';
  const tell = () => (writeFileSync('draft', String(process.resourceUsage().maxRSS)), renameSync('draft', 'description-peak'));
  tell();
  setInterval(tell, 5);
  export default record().line('n', count(1, 1_000_000)).line('edges', tree('n'));`;
const firstNumber = (change = '') =>
  `#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) != 1) return 1; printf("%d\\n", n${change}); }\n`;

function peakOf(folder: string, args: string[], status = 0) {
  const { ms, stdout, stderr } = timed(folder, [process.execPath, '--require', './peak.cjs', REEF, ...args], status);
  const kb = Number(/peak (\d+)/.exec(stderr)?.[1]) + Number(readFileSync(join(folder, 'description-peak'), 'utf8'));
  return { mb: Math.round(kb / 1024), seconds: (ms / 1000).toFixed(1), stdout };
}

const folder = scratch([
  PEAK,
  ['input.ts', TREE],
  ['solvers/reference.c', firstNumber()],
  ['solvers/right.c', firstNumber(' + 0')],
  ['solvers/wrong.c', firstNumber(' + (n >= 50)')],
  ['cases/large.in', `7\n${'123456789\n'.repeat(10_500_000)}`],
  ['cases/large.out', '7\n'],
]);
const stored = peakOf(folder, ['stress', '.', '--solver', 'right', '--runs', '0']);
report(`stress on a stored case of 100 MB: ${stored.mb} MB; target 400`, stored.mb <= 400);
const generated = peakOf(folder, ['gen', '.', '--size', 'max']);
report(
  `generating a tree of 10^6 vertices: ${generated.mb} MB, ${generated.seconds} s; target 450`,
  generated.mb <= 450,
);
const shrunk = peakOf(
  folder,
  ['stress', '.', '--solver', 'wrong', '--size', 'max', '--no-stored', '--no-save', '--seed', '1', '--json'],
  1,
);
const vertices = Number.parseInt(JSON.parse(shrunk.stdout).counterexample.input, 10);
report(
  `shrinking it, where 50 vertices are needed: ${vertices} after ${shrunk.seconds} s, at ${shrunk.mb} MB`,
  vertices === 50,
);
