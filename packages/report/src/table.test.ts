import { expect, test } from 'vitest';
import { indent, pad, table, widthOf } from './table.ts';

const red = (text) => `\u001b[31m${text}\u001b[39m`;

test.each([
  ['nothing', 0, ''],
  ['Latin text', 5, 'shark'],
  ['Korean text', 11, '상어 중학교'],
  ['decomposed Hangul', 11, '상어 중학교'.normalize('NFD')],
  ['a lone Korean letter', 2, 'ㅋ'],
  ['a letter with combining marks', 1, 'e\u0323\u0302'],
  ['full-width punctuation', 4, 'A＋B'],
  ['an ideograph of two code units', 2, '\u{20000}'],
  ['coloured Korean text', 4, red('상어')],
])('%s takes %i columns', (_, width, text) => {
  expect(widthOf(text)).toBe(width);
});

test('padding fills either side, and never cuts', () => {
  expect([pad('상', 4), pad('상', 4, 'r'), pad('상어', 3)]).toEqual(['상  ', '  상', '상어']);
});

test('columns line up by what a terminal shows, and no line ends in a space', () => {
  const decomposed = '한'.normalize('NFD');
  expect(table([['상어', '5', 'x'], [red('a'), '100', ''], [decomposed, red('20'), 'long'], ['abc']], 'lrl')).toEqual([
    '상어    5  x',
    `${red('a')}     100`,
    `${decomposed}     ${red('20')}  long`,
    'abc',
  ]);
});

test('indenting leaves empty lines empty', () => {
  expect(indent('a\n\n b\n')).toBe('  a\n\n   b\n');
});
