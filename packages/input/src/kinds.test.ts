import { describe, expect, test } from 'vitest';
import {
  array,
  bigint,
  charGrid,
  count,
  decimal,
  grid,
  int,
  lines,
  list,
  oneOf,
  record,
  sorted,
  tree,
  untilEnd,
  untilLine,
  word,
} from './index.ts';

const seeds = Array.from({ length: 40 }, (_, seed) => seed);
function smallest(description, text, fails) {
  for (const smaller of description.smallerThan(text))
    if (fails(description.parse(smaller.text))) return smallest(description, smaller.text, fails);
  return text;
}

describe('a count with a total', () => {
  const oneTest = record()
    .line('n', count(2, 2000, { total: 2000 }))
    .line('a', list('n', int(1, 9)));
  const tests = record().line('t', count(1, 5000)).line('tests', lines('t', oneTest));

  test('at the largest size there is one huge test or many tiny ones, near the total', () => {
    const sizes = seeds.map((seed) =>
      tests.parse(tests.sample({ seed, size: tests.largestSize })).tests.map(({ n }) => n),
    );
    expect(Math.min(...sizes.map((own) => own.reduce((sum, n) => sum + n)))).toBeGreaterThan(1900);
    expect([sizes.some((own) => own[0] === 2000), sizes.some((own) => own.length === 1000)]).toEqual([true, true]);
  });

  test('it is validated and shrunk', () => {
    const one = `1500\n${'1 '.repeat(1500)}\n`;
    expect(() => tests.parse(`2\n${one}${one}`)).toThrow(
      'line 4: tests[1].n brings the sum of tests.n to 3000, above its total of 2000',
    );
    expect(smallest(tests, tests.sample({ seed: 1, size: 30 }), (value) => value.tests.some(({ n }) => n > 2))).toBe(
      '1\n3\n1 1 1\n',
    );
  });
});

test('nested counts have middle sizes, and a cap holds even at the largest', () => {
  const nested = record()
    .line('t', count(1, 10))
    .line(
      'tests',
      lines(
        't',
        record()
          .line('n', count(1, 1e6))
          .line('a', list('n', int(1, 9))),
      ),
    );
  expect([nested.largestSize, nested.parse(nested.sample({ seed: 1, size: 300 })).tests[9].n]).toEqual([1e6, 300]);
  expect(nested.parse(nested.sizesUpTo(10).sample({ seed: 1, size: 10, capped: true })).tests[0].n).toBe(10);
});

test.each([
  [
    untilLine('0 0', [1, 50], record().line('a', int(0, 1)).and('b', int(0, 1))),
    '1 0\n',
    'must end with the line "0 0"',
    '0 1\n0 0\n',
  ],
  [untilEnd([2, 50], int(3, 9)), '3\n', 'must have at least 2', '3\n3\n'],
  [array([1, 3], int(3, 9)), '3 3 3 3\n', 'more than 3 items', '3\n'],
  [decimal(0.5, 100, 2), '1.234\n', 'up to 2 places', '0.50\n'],
  [sorted(list(3, int(1, 9))), '1 3 2\n', 'x[2] is out of ascending order', '1 1 1\n'],
  [charGrid(2, 2, '.#'), '..\n.x\n', 'x[1] holds "x"', '##\n##\n'],
])('a field generates what it accepts, refuses the rest, and shrinks (%#)', (field, bad, message, least) => {
  const description = record().line('x', field);
  for (const seed of seeds) expect(description.accepts(description.sample({ seed, size: 1 + seed }))).toBe(true);
  expect(() => description.parse(bad)).toThrow(message);
  expect(smallest(description, description.sample({ seed: 3, size: 9 }), () => true).replace('1 0', '0 1')).toBe(least);
});

test('a number that drives the work is at its bound at the largest size, and free below it', () => {
  const rounds = record()
    .line('n', count(1, 20))
    .and('k', int(1, 1e6, { drivesWork: true }));
  const drawn = (size) => new Set(seeds.map((seed) => rounds.parse(rounds.sample({ seed, size })).k));
  expect([[...drawn(20)], drawn(5).size > 10]).toEqual([[1e6], true]);
});

test("a function's arguments are JSON, with counts left to the lengths, and keep their types when shrunk", () => {
  const called = record()
    .line('r', count(1, 9))
    .and('c', count(1, 9))
    .line('map', grid('r', 'c', int(0, 5)))
    .line('name', word([1, 5], '12'))
    .line('big', bigint(2n ** 62n, 2n ** 63n))
    .line('flag', oneOf(false, true))
    .arguments();
  expect(called.parse('[[1, 2]]\n"12"\n4611686018427387905\ntrue\n')).toEqual({
    r: 1,
    c: 2,
    map: [[1, 2]],
    name: '12',
    big: 2n ** 62n + 1n,
    flag: true,
  });
  expect(smallest(called, called.sample({ seed: 2, size: 4 }), () => true)).toBe(
    '[[0]]\n"1"\n4611686018427387904\nfalse\n',
  );
  for (const map of ['[["1"]]', '[[1], [1, 2]]', '[[6]]', '3'])
    expect(called.accepts(`${map}\n"1"\n4611686018427387904\ntrue\n`), map).toBe(false);
});

test('shapes give the inputs that hurt, and bounds are told by field', () => {
  const input = record()
    .line('n', count(2, 4))
    .line('a', list('n', int(1, 1e6)))
    .line('edges', tree('n'));
  const { a, edges } = input.parse(input.sample({ seed: 1, size: 4, shape: { values: 'descending', tree: 'path' } }));
  expect([a, edges]).toEqual([
    a.toSorted((x, y) => y - x),
    [
      [1, 2],
      [2, 3],
      [3, 4],
    ],
  ]);
  expect(Object.fromEntries(input.boundsReached('2\n1 5\n1 2\n'))).toMatchObject({
    'n min': true,
    'n max': false,
    'a min': true,
    'a max': false,
  });
});
