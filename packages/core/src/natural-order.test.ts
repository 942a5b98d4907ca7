import { expect, test } from 'vitest';
import { compareNaturally } from './natural-order.ts';

test('every pair of an ordered list compares that way round', () => {
  const ordered = [
    '',
    '01',
    '1',
    '1a',
    '2',
    '10',
    '9007199254740992',
    '9007199254740993',
    'A',
    'a',
    'a-2',
    'a-10',
    'a-10/1',
    'a2',
    '가',
  ];
  for (const [i, a] of ordered.entries()) {
    expect(
      ordered.map((b) => Math.sign(compareNaturally(a, b))),
      a,
    ).toEqual(ordered.map((_, j) => Math.sign(i - j)));
  }
});
