import { expect, test } from 'vitest';
import { ParsedSource } from '../edits/syntax.ts';
import { functionsOf } from './functions.ts';

test.each([
  ['python', '@cache(9)\ndef 풀이(n):\n    return n\n\nx = 1', { 3: '풀이', 5: '(top level)' }],
  [
    'cpp',
    '__attribute__((noinline)) int *work(long n) {\nn++; }\nstruct A { bool operator<(A b) {\nx; } };',
    { 2: 'work', 4: 'operator<' },
  ],
  [
    'cpp',
    'template <class T> T f(T x) {\nauto dfs = [&](int v) {\nv++;\n};\ng([] {\nh(); });\n}',
    { 3: 'dfs', 6: 'f' },
  ],
  ['java', 'class A {\n@SuppressWarnings("x")\nstatic int[] go(int n) {\nreturn null; } }', { 4: 'go' }],
  [
    'script',
    'const walk = (n: number) => {\nreturn n;\n};\nclass A { step<T>(x: T) {\nx; } }',
    { 2: 'walk', 5: 'step' },
  ],
])('each line of %s has its function', async (kind, text, names) => {
  const functionAt = functionsOf(await ParsedSource.parse(text, kind));
  expect(Object.keys(names).map((line) => functionAt(Number(line)).name)).toEqual(Object.values(names));
});
