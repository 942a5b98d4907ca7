import { expect, test } from 'vitest';
import { chunksOf, costOf } from './edit-order.ts';

const PLAIN = { kind: 'cpp', isIdle: false, needsBuild: false, needsRoom: false };

test('a likely edit of a line that is not run comes after an unlikely one of a line that is', () => {
  expect(costOf({ cost: 1, line: 1 }, { ...PLAIN, isIdle: true })).toBeGreaterThan(costOf({ cost: 4, line: 2 }, PLAIN));
});

test('a larger array only moves up where room is lacking, and so does the line of a crash', () => {
  const edit = { cost: 2, line: 3, makesRoom: true };
  expect(costOf(edit, PLAIN)).toBe(2);
  for (const lead of [{ needsRoom: true }, { crashLine: 3 }])
    expect(costOf(edit, { ...PLAIN, ...lead })).toBeLessThan(2);
});

test('a chunk ends at its second build, or when it is full', () => {
  const sizes = (text) => [...chunksOf([...text], (edit) => edit === 'B', 2)].map(({ length }) => length);
  expect([sizes('..B.B..B'), sizes('.'.repeat(100)), sizes('')]).toEqual([[5, 3], [48, 48, 4], []]);
});
