import { expect, test } from 'vitest';
import { changedPart, tokenAt } from './changed-part.ts';

const shown = ([start, changed, end]) => `${start}«${changed}»${end}`;

test.each([
  ['a > b && c > d', 'a > b && c >= d', 'a > b && c «>» d', 'a > b && c «>=» d'],
  ['n + 10', 'n + 11', 'n + «10»', 'n + «11»'],
  ['f(n)', 'f(n + 1)', 'f(n«»)', 'f(n« + 1»)'],
  ['a a', 'a a a', 'a a«»', 'a a« a»'],
  ['x = 1', '', '«x = 1»', '«»'],
])('%s against %s marks whole tokens', (before, after, ...expected) => {
  expect(changedPart(before, after).map(shown)).toEqual(expected);
});

test.each([
  ['1 123 4', 4, '1 «123» 4'],
  ['1 12', 4, '1 «12»'],
  [`${'.'.repeat(30)}#.`, 30, `${'.'.repeat(30)}«#.»`],
])('in %s, column %i marks its token', (line, column, expected) => {
  expect(shown(tokenAt(line, column))).toBe(expected);
});
