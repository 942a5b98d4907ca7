import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IntReader } from './index.ts';

test('reads any safe integers, whatever the spacing', () => {
  const spaced = fc.array(fc.tuple(fc.constantFrom(' ', '\n', '\r\n', ' \t '), fc.maxSafeInteger()));
  const agrees = (pairs) =>
    expect(new IntReader(pairs.flat().join('')).list(pairs.length)).toEqual(pairs.map(([, value]) => value));
  fc.assert(
    fc.property(spaced, (pairs) => void agrees(pairs)),
    { seed: 1 },
  );
});

test('reads a grid by rows', () => {
  expect(new IntReader('1 2 3\n-4 -0 6\n').grid(2, 3).toRows()).toEqual([
    [1, 2, 3],
    [-4, 0, 6],
  ]);
});

test.each([
  ['', 'the end of the input'],
  [' \n', 'the end of the input'],
  ['-', 'the end of the input'],
  ['1.5', '"1.5"'],
  ['x', '"x"'],
])('refuses %j', (text, found) => {
  expect(() => new IntReader(text).next()).toThrow(found);
});
