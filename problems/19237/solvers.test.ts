import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import input from './input.ts';
import { solve } from './solvers/fast.ts';
import { MISTAKES, solveWith } from './src/mistakes.ts';

const stored = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url), 'utf8');

test.each(Object.entries(MISTAKES))('the mistake %s is caught by the case %s', (mistake, name) => {
  expect(solveWith('none', stored(`${name}.in`))).toBe(stored(`${name}.out`));
  expect(solveWith(mistake, stored(`${name}.in`))).not.toBe(stored(`${name}.out`));
});

test.each(input.generatorNames)('fast agrees with a plain solver on inputs from "%s"', (generator) => {
  for (let seed = 0; seed < 300; seed++) {
    const text = input.sample({ generator, seed, size: seed < 20 ? seed + 1 : 1 + (seed % 6) });
    expect(solve(text), text).toBe(solveWith('none', text));
  }
});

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
