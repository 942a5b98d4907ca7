// How fast `reef stress` compares, and how soon and how small it finds each reported mistake. The argument is the seed.
import { join, resolve } from 'node:path';
import { MISTAKES as OF_19237 } from '../problems/19237/src/mistakes.ts';
import { MISTAKES as OF_21609 } from '../problems/21609/src/mistakes.ts';
import { reef, report, scratch } from './rig.ts';

const flags = ['--seed', process.argv[2] ?? '1', '--no-stored', '--no-save', '--json'];

for (const [id, mistakes] of [
  ['21609', OF_21609],
  ['19237', OF_19237],
] as const) {
  const { runs, searchMs } = JSON.parse(reef('.', ['stress', id, '--solver', 'fast', ...flags]).stdout);
  report(`${id}: ${Math.round((runs * 1000) / searchMs)} comparisons a second; target 1000`, runs >= searchMs);
  // Only a game of exactly that length shows the cut-off, and the stored cases have those.
  for (const mistake of Object.keys(mistakes).filter((name) => !name.startsWith('stops-at'))) {
    const script = `import { readFileSync } from 'node:fs';
      import { solveWith } from ${JSON.stringify(resolve('problems', id, 'src/mistakes.ts'))};
      console.log(solveWith('${mistake}', readFileSync(0, 'utf8')));`;
    const { ms, stdout } = reef(
      '.',
      ['stress', id, '--solver', join(scratch([['main.ts', script]]), 'main.ts'), '--seconds', '30', ...flags],
      null,
    );
    const side = Number.parseInt(JSON.parse(stdout).counterexample?.input, 10);
    report(
      `${id} ${mistake}: N = ${side} after ${(ms / 1000).toFixed(1)} s, shrinking included`,
      side <= 5 && ms <= 30_000,
    );
  }
}
