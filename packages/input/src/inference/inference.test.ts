import { expect, test } from 'vitest';
import { Random } from '../random.ts';
import { inferArgumentsCheck } from './infer-arguments.ts';
import { inferDescription } from './infer-description.ts';

const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const samplesOf = (generate) =>
  times(150, (seed) => `${generate(new Random(seed), new Random(seed + 999).int(2, 8)).join('\n')}\n`);
const numbers = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split(' ').map(Number));
const sortedList = (random, n) => [
  n,
  times(n, () => random.int(5, 50))
    .sort((a, b) => a - b)
    .join(' '),
];
const isSortedList = ([[n], a]) => n >= 2 && a.length === n && a.every((value, at) => value >= (a[at - 1] ?? 5));

test.each([
  ['a sorted list', sortedList, (text) => isSortedList(numbers(text)), 3],
  [
    'several tests',
    (random, t) => [t, ...times(t, () => sortedList(random, random.int(2, 5))).flat()],
    (text) => times(numbers(text)[0][0], (at) => numbers(text).slice(1 + 2 * at)).every(isSortedList),
    7,
  ],
  [
    'a permutation',
    (random, n) => [n, random.distinct(n, 1, n).join(' ')],
    (text) =>
      numbers(text)[1]
        .toSorted()
        .every((value, at) => value === at + 1),
    3,
  ],
  [
    'queries within a length',
    (random, n) => [
      `${n} ${1 + (n % 3)}`,
      times(n, () => 2 * random.int(1, 9)).join(' '),
      ...times(1 + (n % 3), () =>
        times(2, () => random.int(1, n))
          .sort()
          .join(' '),
      ),
    ],
    (text) =>
      (([[n, q], a, ...queries]) =>
        a.length === n &&
        a.every((x) => x % 2 === 0) &&
        queries.length === q &&
        queries.every(([l, r]) => l >= 1 && l <= r && r <= n))(numbers(text)),
    10,
  ],
  [
    'a tree',
    (random, n) => [n, ...times(n - 1, (at) => `${random.int(1, at + 1)} ${at + 2}`)],
    (text) =>
      numbers(text)
        .slice(1)
        .every(([parent, child], at) => child === at + 2 && parent < child),
    3,
  ],
  [
    'a grid with one start',
    (random, n) => [
      n,
      ...random
        .shuffle(['S', ...times(n * n - 1, () => random.pick('.#'))])
        .join('')
        .match(new RegExp(`.{${n}}`, 'g')),
    ],
    (text) =>
      text.split('S').length === 2 &&
      text
        .trim()
        .split('\n')
        .slice(1)
        .every((row) => row.length === Number.parseInt(text, 10)),
    3,
  ],
])('%s is shrunk only within its shape', (_name, generate, isValid, fewestTokens) => {
  const samples = samplesOf(generate);
  const description = inferDescription(samples);
  for (let text of samples.slice(0, 5)) {
    for (let smaller = [{ text }]; smaller.length > 0; smaller = [...description.smallerThan(text)]) {
      expect(smaller.map((one) => one.text).filter((one) => !isValid(one))).toEqual([]);
      text = smaller[0].text;
    }
    expect(text.trim().split(/\s+/).length, text).toBeLessThanOrEqual(fewestTokens);
  }
});

test('lengths that an earlier number may explain, and no known way does, give no description', () => {
  expect(
    inferDescription(samplesOf((random, n) => [n, times(3 * n + 5, () => random.int(1, 9)).join(' ')])),
  ).toBeUndefined();
});

test('arguments keep their ranges, their order and the lengths that go together', () => {
  const isLike = inferArgumentsCheck(
    samplesOf((random, n) => [n, `[${sortedList(random, n)[1].replaceAll(' ', ',')}]`]),
  );
  expect(['2\n[7,12]\n', '3\n[7,12]\n', '2\n[12,7]\n', '2\n[1,12]\n'].map(isLike)).toEqual([true, false, false, false]);
});
