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
const VALIDATOR = `#include <stdio.h>
  int main(void) { long n, x; if (scanf("%ld", &n) != 1 || n < 1 || n > 1400000) return 1;
  while (n--) if (scanf("%ld", &x) != 1 || x < 1 || x > 1000000000) return 1; return scanf("%ld", &x) == 1; }`;
const firstNumber = (change = '') =>
  `#include <stdio.h>\nint main(void) { int n; if (scanf("%d", &n) != 1) return 1; printf("%d\\n", n${change}); }\n`;

function peakOf(folder: string, args: string[], status = 0, reef = REEF) {
  const { ms, stdout, stderr } = timed(folder, [process.execPath, '--require', './peak.cjs', reef, ...args], status);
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
const learnt = scratch([
  PEAK,
  ['description-peak', '0'],
  ['a.c', firstNumber()],
  ['1.in', '3\n5 1 4\n'],
  ['2.in', '5\n70 2 9 9 31\n'],
  ['validator.c', VALIDATOR],
]);
const LARGEST = ['gen', 'a.c', '--generator', 'reef', '--size', 'max'];
// The first call learns the format, which is kept.
peakOf(learnt, ['describe', 'a.c']);
const own = peakOf(learnt, LARGEST);
report(
  `an input of Reef's own, of ${(own.stdout.length / 1e6).toFixed(1)} MB: ${own.mb} MB, ${own.seconds} s; targets 400 and 3`,
  own.mb <= 400 && Number(own.seconds) <= 3,
);
const SHRINK = [
  'stress',
  '.',
  '--solver',
  'wrong',
  '--size',
  'max',
  '--no-stored',
  '--no-save',
  '--seed',
  '1',
  '--json',
];
const shrunk = peakOf(folder, SHRINK, 1);
const vertices = Number.parseInt(JSON.parse(shrunk.stdout).counterexample.input, 10);
report(
  `shrinking it, where 50 vertices are needed: ${vertices} after ${shrunk.seconds} s, at ${shrunk.mb} MB; target 450`,
  vertices === 50 && shrunk.mb <= 450,
);
