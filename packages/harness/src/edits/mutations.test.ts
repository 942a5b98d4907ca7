import { expect, test } from 'vitest';
import { changedLines, mutated, mutationsOf } from './mutations.ts';
import { ParsedSource } from './syntax.ts';

const changesOf = async (kind, text) => mutationsOf(await ParsedSource.parse(text, kind)).map(({ change }) => change);

test.each([
  ['cpp', 'long long f(int a) { if (a < 2 && b) s += min(a, 1LL); return s; }', ['long long → int', '1LL → 1']],
  ['java', 'class A { long f(int a) { if (a < 2 && b) s += Math.min(a, 1L); return s; } }', ['long → int']],
  ['script', 'function f(a: 7) { if (a < 2 && b) s += Math.min(a, 1); }', ['(a < 2 && b) → (false)']],
  [
    'python',
    'for i in range(n):\n    if a < 2 and b: s += min(a, 1)\n',
    ['n → (n) - 1', 'a < 2 and b → False', 'and → or'],
  ],
])('%s gets each kind of mistake', async (kind, text, own) => {
  const changes = await changesOf(kind, text);
  expect(changes).toEqual(
    expect.arrayContaining([
      '< → <=',
      '2 → 3',
      '2 → 1',
      'min → max',
      '+= → -=',
      expect.stringMatching(/^s \+= .* dropped$/),
      expect.stringMatching(/b → b$/),
      ...own,
    ]),
  );
  expect(changes.join()).not.toContain('7');
});

test('comments, strings, templates and frames are left alone', async () => {
  expect(await changesOf('cpp', '// a < 1\nvector<int> v; const char* s = "a + 1";')).toEqual([]);
  expect(await changesOf('script', "frame('x', board, { n: n + 1 });")).toEqual([]);
});

test('a change has its line, and does not run into its neighbours', async () => {
  const text = 'x = (\n  a+-b)';
  const [first] = mutationsOf(await ParsedSource.parse(text, 'python')).filter(({ kind }) => kind === 'operator');
  expect([first.line, mutated(text, first)]).toEqual([2, 'x = (\n  a - -b)']);
});

test('the lines of a change are whole, whatever their line ends', () => {
  const text = 'a = 1\r\nb = a > 2\r\nc = 3';
  const from = text.indexOf('>');
  expect(changedLines(text, { from, to: from + 1, replacement: '>=' })).toEqual({
    before: 'b = a > 2',
    after: 'b = a >= 2',
  });
});
