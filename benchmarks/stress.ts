// How fast `reef stress` compares, and how soon and how small it finds each reported mistake.
// The argument is another release's dist/reef.js, to set beside this one.
import { join, resolve } from 'node:path';
import { MISTAKES as OF_19237 } from '../problems/19237/src/mistakes.ts';
import { MISTAKES as OF_21609 } from '../problems/21609/src/mistakes.ts';
import { REEF, reef, report, scratch, timed } from './rig.ts';

const [other] = process.argv.slice(2);
const flags = ['--seed', '1', '--no-stored', '--no-save', '--json'];

for (const [id, mistakes, target] of [
  ['21609', OF_21609, 3000],
  ['19237', OF_19237, 1200],
] as const) {
  const rateOf = (command: string) => {
    const { stdout } = timed('.', [process.execPath, command, 'stress', id, '--solver', 'fast', ...flags]);
    const { runs, searchMs, sizes } = JSON.parse(stdout);
    return { rate: Math.round((runs * 1000) / searchMs), largest: sizes.max };
  };
  const { rate, largest } = rateOf(REEF);
  const theirs = other ? `, against the other release's ${rateOf(resolve(other)).rate}` : '';
  report(
    `${id}: ${rate} inputs a second, up to size ${largest}${theirs}; target ${target}`,
    rate >= target && largest === 20,
  );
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
