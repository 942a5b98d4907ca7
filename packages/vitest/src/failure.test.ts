import { expect, test } from 'vitest';
import { caseFailure } from './failure.ts';

const excerpt = (text) => ({ line: 2, mark: 2, lines: [text] });
const cell = (verdict) => ({
  verdict,
  case: 'big',
  detail: { message: 'why', input: '1 2', expected: excerpt('3'), actual: excerpt('4') },
});

test.each([
  ['WA', 'a\n4'],
  ['PE', 'a\n4\\t\n\n'],
])('the diff of a %s keeps only the spaces that can be its cause', (verdict, actual) => {
  expect(
    caseFailure(cell(verdict), { expected: 'a\n3', actual: verdict === 'WA' ? 'a \n4\t\n\n' : 'a\n4\t\n\n' }),
  ).toMatchObject({
    message: `${verdict} on big: why\ninput:\n  1 2\n`,
    expected: 'a\n3',
    actual,
  });
});

test('an output that is too large for a diff is shown around its first difference', () => {
  const error = caseFailure(cell('WA'), { expected: '3' });
  expect([error.actual, error.message]).toEqual([
    undefined,
    expect.stringContaining('expected:\n  > 2 | 3\nactual:\n  > 2 | 4'),
  ]);
});

test('there is no diff that would mark a line which a tolerance accepted', () => {
  const error = caseFailure(cell('WA'), { expected: '1.0\n3', actual: '1.00001\n4' });
  expect([error.actual, error.message]).toEqual([undefined, expect.stringContaining('> 2 | 4')]);
});
