import { expect, test } from 'vitest';
import { suggestion } from './suggest.ts';

test.each([
  ['pyton', ['pypy', 'python'], ' Did you mean "python"?'],
  ['pyhton', ['java', 'python'], ' Did you mean "python"?'],
  ['JAVA', ['rust', 'java'], ' Did you mean "java"?'],
  ['fastr', ['fist', 'faster'], ' Did you mean "faster"?'],
  ['ref', ['fast', 'reference'], ' Did you mean "reference"?'],
  ['pyxxxn', ['java', 'python'], ' Choose from: java, python.'],
  ['x', ['c', 'go'], ' Choose from: c, go.'],
  ['x', [], ''],
])('"%s" among %j gives "%s"', (typed, names, sentence) => {
  expect(suggestion(typed, names)).toBe(sentence);
});

test.each([
  ['abcdefghijkl', '.'],
  ['abcdefghijklm', ', ...'],
])('at most twelve of the choices %s are listed', (names, ending) => {
  expect(suggestion('unknown', [...names])).toBe(` Choose from: a, b, c, d, e, f, g, h, i, j, k, l${ending}`);
});
