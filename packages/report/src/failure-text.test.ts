import { expect, test } from 'vitest';
import { failureText, plainFailureText } from './failure-text.ts';
import { plain } from './paint.ts';

const numbers = (count) => Array.from({ length: count }, (_, at) => String(at + 1));

test('a failure shows all that is known, with the line that differs marked and the numbers aligned', () => {
  const detail = {
    message: 'Line 10 differs.',
    expected: { line: 9, mark: 10, lines: ['a', 'b'] },
    actual: { line: 9, mark: 10, lines: ['a', 'c'] },
    transcript: '> 1',
    stderr: 'one\ntwo',
    input: '1 2',
    rerun: 'reef test sum',
  };
  const paint = (style, text) => (style === 'dim' ? text : `${text} (${style})`);
  expect(failureText(detail, paint)).toBe(`Line 10 differs.
expected:
     9 | a
  > 10 | b (green)
actual:
     9 | a
  > 10 | c (red)
transcript:
  > 1
standard error:
  one
  two
input:
  1 2
rerun: reef test sum`);
});

test('what is empty is said to be, and what is unknown is left out', () => {
  const detail = { message: 'No output.', actual: { line: 1, mark: 0, lines: [] }, input: '' };
  expect(failureText(detail, plain)).toBe('No output.\nactual:\n  (empty)\ninput:\n  (empty)');
});

test.each([
  ['25 lines is shown whole', numbers(25), '25'],
  ['26 lines is cut, with their count', numbers(26), '... (26 lines in all)'],
  [
    'more than was kept still tells its real size',
    [...numbers(400), '... (9,000 bytes in all)'],
    '... (9,000 bytes in all)',
  ],
])('an input of %s', (_, lines, last) => {
  const shown = failureText({ message: 'Wrong.', input: lines.join('\n') }, plain).split('\n  ');
  expect(shown).toEqual(['Wrong.\ninput:', ...numbers(24), last]);
});

test.each(['message', 'transcript', 'stderr', 'input', 'rerun', 'expected', 'actual'])(
  'control characters in "%s" are spelled out',
  (field) => {
    const text = '\u001b[2J\r\u200b';
    const value = ['expected', 'actual'].includes(field) ? { line: 1, mark: 1, lines: [text] } : text;
    expect(failureText({ message: '', [field]: value }, plain)).toContain('\\e[2J\\r\\u{200b}');
  },
);

test('a cell with no details gives its verdict', () => {
  expect(plainFailureText({ verdict: 'TLE' })).toBe('TLE');
});
