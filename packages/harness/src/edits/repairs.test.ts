import { expect, test } from 'vitest';
import { edited } from './edit.ts';
import { repairsOf } from './repairs.ts';
import { ParsedSource } from './syntax.ts';

const CLUES = { expected: 'YES', actual: 'Yes', words: ['YES'] };
const repairs = async (kind, text) => repairsOf(await ParsedSource.parse(text, kind), CLUES);
const inMain = (body) => `int n, m, a[10][10];\ndouble d;\nint main() {\n${body}\n}`;

test.each([
  ['an operator', 'python', 'x = a / b', 'x = a // b'],
  ['one more', 'python', 'n = 3\nfor i in range(n): pass', 'for i in range(n + 1): pass'],
  ['one less in a product', 'python', 'n = 3\nx = 2 * n', 'x = 2 * (n - 1)'],
  ['another variable', 'cpp', inMain('return a[n][n];'), 'return a[n][m];'],
  ['swapped indices', 'c', inMain('return a[n][m];'), 'return a[m][n];'],
  ['swapped arguments', 'script', 'f(a, b)', 'f(b, a)'],
  ['an assignment in a condition', 'c', inMain('if (n = 1) return 0;'), 'if (n == 1) return 0;'],
  ['a wider type', 'java', 'class A { void f() {\nint sum = 0;\n} }', 'long sum = 0;'],
  ['a wider product', 'cpp', inMain('return n * m;'), 'return (long long)n * m;'],
  ['a larger array', 'c', '#define N 1000\nint a[N];', '#define N 10000'],
  ['a printed word', 'c', inMain('printf("Yes\\n");'), 'printf("YES\\n");'],
  ['an indentation', 'python', 'for i in a:\n    s += i\n    print(s)\n', 'print(s)'],
  ['a variable that is set back', 'python', 's = 0\nfor _ in a:\n    s += 1\n', '    s = 0; s += 1'],
])('%s is among the edits', async (_name, kind, text, after) => {
  expect((await repairs(kind, text)).map((edit) => edit.after)).toContain(after);
});

test('a variable is only replaced by one of its type that is in scope', async () => {
  const afters = (await repairs('cpp', inMain('{ int inner = 0; }\nreturn n;\nint later;'))).map(({ after }) => after);
  expect(afters.filter((after) => /^return [a-z]+;$/.test(after))).toEqual(['return m;']);
});

test('an answer that could end a text, or start an escape, is never put into one', async () => {
  const source = await ParsedSource.parse('print("no")', 'python');
  const hostile = { expected: '");import os#', actual: 'no', words: ['\\', "'", '{x}', '%n'] };
  expect(repairsOf(source, hostile).filter(({ after }) => /import|\\"|'|\{|%/.test(after))).toEqual([]);
});

test('an edit changes one whole line, and leaves CRLF line ends as they are', async () => {
  const source = await ParsedSource.parse('a = 1\r\nif a < 2:\r\n    b = 2\r\n', 'python');
  const [first] = repairsOf(source, CLUES);
  expect(first).toMatchObject({ line: 2, before: 'if a < 2:', after: 'if a <= 2:' });
  expect(edited(source, first)).toBe('a = 1\r\nif a <= 2:\r\n    b = 2\r\n');
});
