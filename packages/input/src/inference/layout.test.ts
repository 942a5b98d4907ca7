import { expect, test } from 'vitest';
import { formula } from './formula.ts';
import { take } from './layout.ts';

const ROW = { kind: 'row', values: ['x'] };
const noRows = { kind: 'block', name: 'inner', repeats: formula('zero'), body: [ROW] };
const cursorOn = (count) => ({ lines: Array(count).fill(['1']), at: 0, numbers: { zero: '0', many: String(count) } });

test('a block to the end whose body reads no line does not fit', () => {
  expect(take(cursorOn(3), { kind: 'block', name: 'outer', repeats: 'end', body: [noRows] })).toBe(false);
});

test('counted blocks that read no line fit, however deep and long they are', () => {
  const around = (body) => ({ kind: 'block', name: 'outer', repeats: formula('many'), body: [body] });
  const cursor = cursorOn(100_000);
  expect([take(cursor, around(around(noRows))), cursor.at]).toEqual([true, 0]);
});
