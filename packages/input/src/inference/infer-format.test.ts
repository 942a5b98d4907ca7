import { expect, test } from 'vitest';
import * as fields from '../index.ts';
import { factTexts } from './fact-text.ts';
import { descriptionOf, sourceOf } from './format-description.ts';
import { FormatGenerator } from './format-generator.ts';
import { withGuessedBounds } from './guessed-bounds.ts';
import { inferFormat } from './infer-format.ts';

/** Samples are written with "/" between their lines. */
const textsOf = (samples) => samples.map((sample) => `${sample.replaceAll('/', '\n')}\n`);
function guess(samples) {
  const { format, seen } = inferFormat(textsOf(samples));
  return withGuessedBounds(format, seen).bold;
}
const run = (source) =>
  new Function(...Object.keys(fields), source.replace(/^import.*/, '').replace('export default', 'return'))(
    ...Object.values(fields),
  );

test.each([
  ['a list', ['4/3 -1 4 4', '6/2 7 1 8 2 8'], "list('n', int(-1, 10"],
  ['tests', ['2/3/5 1 5/2/9 9'], "lines('t', record()"],
  ['a tree', ['5/1 2/3 1/3 4/5 3'], "tree('n')"],
  ['a graph', ['4 5/1 2/1 3/4 1/2 4/3 4', '5 2/2 1/4 5'], "graph('n', 'm')"],
  ['a grid with a start', ['3 4/S..#/.#../...#', '2 2/.S/..'], "exactly({ S: 1 }, lines('n', word('m', '#.S')))"],
  ['a grid of digits', ['2 4/1011/0110', '1 3/111'], "word('m', '01')"],
  ['a last line', ['3 4/10 2/7 7/0 0'], "untilLine('0 0'"],
  ['queries', ['6/push 4/pop/push 17/size/pop/size'], 'either({ push: record()'],
  ['rows with counts of their own', ['3/2 5 6/4 1 1 2 9/1 7'], "list('m'"],
  ['two kinds of lines', ['2 1/3 4/5 6/7 9', '1 4/3 4/5 6/7 9/2 2/8 1'], '(n) => n + m'],
  ['sentences', ['2/it\'s a "day" \\ off/so long then'], 'text(['],
  ['numbers beyond 2^53', ['3 900000000000000007', '1 2'], 'bigint('],
])('%s: the samples fit, and the printed source is the description', (_name, samples, part) => {
  const format = guess(samples);
  const [description, source] = [descriptionOf(format), sourceOf(format, [])];
  expect(source).toContain(part);
  expect(textsOf(samples).filter((text) => !description.accepts(text))).toEqual([]);
  for (let seed = 0; seed < 5; seed++)
    expect(run(source).draw({ seed, size: 6 }).text).toBe(description.draw({ seed, size: 6 }).text);
});

test.each([
  ['k <= n', ['5 3/90 8 41 8 70', '2 2/60 60'], 'a <= n', ([[n, k]]) => k <= n],
  ['an odd count', ['3/70 70 20', '5/10 93 10 10 41'], 'n is odd', ([[n]]) => n % 2 === 1],
  [
    'pairs',
    ['5/40 17 40 93 17', '7/22 61 35 61 22 88 88'],
    'values comes in pairs',
    ([[n], a]) => new Set(a).size === (n + 1) / 2,
  ],
  ['order', ['6/2 3 3 19 40 77'], 'values is in order', ([, a]) => a.every((x, at) => at === 0 || a[at - 1] <= x)],
  [
    'a permutation',
    ['5/2 5 1 4 3', '4/3 1 4 2'],
    'values is a permutation',
    ([[n], a]) => new Set(a).size === n && Math.max(...a) === n,
  ],
])('what all the samples have in common is kept: %s', (_name, samples, fact, holds) => {
  const format = guess(samples);
  const generator = new FormatGenerator(format, textsOf(samples));
  const made = Array.from(
    { length: 200 },
    (_, seed) => generator.make({ seed, size: 1 + (seed % 8), exact: false })?.text,
  );
  const valid = [...new Set(made)].filter((text) => text && generator.description.accepts(text));
  expect(factTexts(format)).toContain(fact);
  expect(valid.length).toBeGreaterThan(50);
  expect(
    valid.filter(
      (text) =>
        !holds(
          text
            .trim()
            .split('\n')
            .map((line) => line.split(' ').map(Number)),
        ),
    ),
  ).toEqual([]);
});

test('values that merely happen to differ, or to be 1 2 3 4 5, promise nothing', () => {
  expect(factTexts(guess(['4/10 72 35 8']))).toEqual([]);
  expect(factTexts(guess(['5/1 2 3 4 5']))).toEqual(['values <= n']);
});

test('the first line that no layout explains is named', () => {
  expect(inferFormat(textsOf(['2/1 2/5 5', '3/1 2 3/4/4 4 4/9 9', '1/7/1 2 3 4/5']))).toMatchObject({
    unexplained: { line: expect.toBeOneOf([2, 3]) },
  });
});
