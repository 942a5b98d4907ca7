import { expect, test } from 'vitest';
import input from './input.ts';
import { solve } from './solvers/fast.ts';
import { solveWith } from './src/mistakes.ts';

test('the generators make black and rainbow blocks, and ties that matter', () => {
  const texts = Array.from({ length: 200 }, (_, seed) => input.sample({ generator: 'ties', seed, size: 5 }));
  expect(new Set(texts.flatMap((text) => input.parse(text).board.flat()))).toEqual(new Set([-1, 0, 1, 2, 3, 4]));
  expect(texts.filter((text) => solveWith('least-anchor-wins', text) !== solve(text)).length).toBeGreaterThan(10);
});
