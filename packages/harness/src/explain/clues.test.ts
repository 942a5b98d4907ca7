import { expect, test } from 'vitest';
import { cluesOf, firstWrongToken } from './clues.ts';
import { linesIn } from './edit-program.ts';
import { testsOf } from './suspects.ts';

const outputs = (expected, actual) => ({ expected: Buffer.from(expected), actual: Buffer.from(actual) });

test.each([
  ['1 예 3\n', '1 예  4\r\n', { expected: '3', actual: '4', offset: 7 }],
  ['1 2\n', '1\n', { expected: '2', actual: undefined, offset: 2 }],
  ['1 2\n', '1\n2', undefined],
])('the first wrong token of %j against %j', (expected, actual, wrong) => {
  expect(firstWrongToken(outputs(expected, actual))).toEqual(wrong);
});

test("the answer's words are clues, and its numbers are not", () => {
  expect(cluesOf(outputs('YES\n12\n-1\nYES\n', 'Yes')).words).toEqual(['YES', '-1']);
});

test("only a compiler's errors blame a line", () => {
  expect(linesIn('d/a.c:3:1: error: x\nd/a.c:4:1: warning: y\nb.h:9: error: z\na.c:7: error', 'a.c')).toEqual([3, 7]);
});

test('an input is split into its tests, if its first line counts them', () => {
  expect(testsOf('2\n1\n5\n3\n7 8 9\n', ['1\n2\n4 4\n'])).toEqual(['1\n5\n', '3\n7 8 9\n']);
  expect(testsOf('2 9\n1 5\n', ['1 4\n3\n'])).toEqual([]);
});
