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

test('the generators make black and rainbow blocks, and ties that matter', () => {
  const texts = Array.from({ length: 200 }, (_, seed) => input.sample({ generator: 'ties', seed, size: 5 }));
  expect(new Set(texts.flatMap((text) => input.parse(text).board.flat()))).toEqual(new Set([-1, 0, 1, 2, 3, 4]));
  expect(texts.filter((text) => solveWith('least-anchor-wins', text) !== solve(text)).length).toBeGreaterThan(10);
});
