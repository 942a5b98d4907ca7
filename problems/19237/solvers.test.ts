import { expect, test } from 'vitest';
import input from './input.ts';
import { solve } from './solvers/fast.ts';
import { solveWith } from './src/mistakes.ts';

test('fast gives up early only on games that really never end', () => {
  for (let seed = 0; seed < 300; seed++) {
    const text = input.print({ ...input.parse(input.sample({ seed, size: 2 + (seed % 4) })), k: 1000 - (seed % 3) });
    expect(solve(text), text).toBe(solveWith('none', text));
  }
});

test.each(input.generatorNames)('most small games from "%s" end', (generator) => {
  const answers = Array.from({ length: 200 }, (_, seed) =>
    solve(input.sample({ generator, seed, size: 2 + (seed % 6) })),
  );
  expect(answers.filter((answer) => answer !== '-1\n').length).toBeGreaterThan(140);
});
