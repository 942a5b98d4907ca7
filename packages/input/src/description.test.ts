import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  bigint,
  count,
  distinct,
  graph,
  grid,
  int,
  lines,
  list,
  oneOf,
  permutation,
  record,
  sized,
  text,
  tree,
  word,
} from './index.ts';
import { shrinkText } from './shrink-text.ts';
import { isSmaller } from './text-order.ts';

const n = (min, max) => record().line('n', count(min, max));
const FORMATS = {
  list: n(0, 30)
    .and('k', ({ n }) => int(0, n))
    .line('a', list('n', int(-1e9, 1e9))),
  grid: n(1, 8)
    .and('m', count(1, 8))
    .line('cells', grid('n', 'm', int(-1, 5))),
  square: n(1, 8).line('rows', lines('n', word('n', '.#'))),
  power: n(0, 3).line(
    'cells',
    list(
      sized('n', (n) => 2 ** n),
      oneOf('L', 'R'),
    ),
  ),
  words: record()
    .line('big', bigint(-(10n ** 30n), 10n ** 30n))
    .and('name', word([1, 9]))
    .line('sentence', text([0, 20])),
  orders: n(1, 9)
    .line('p', permutation('n'))
    .line('d', distinct('n', -5, 20)),
  tree: n(1, 12).line('edges', tree('n', { weight: int(1, 9) })),
  graph: n(2, 8)
    .and('m', ({ n }) => count(n - 1, (n * (n - 1)) / 2))
    .line('edges', graph('n', 'm', { connected: true })),
  repeated: record()
    .line('t', count(1, 4))
    .line(
      'tests',
      lines(
        't',
        n(1, 6)
          .line('a', list('n', int(1, 9)))
          .rule('the first is least', ({ a }) => a[0] === Math.min(...a)),
      ),
    ),
};

function shrunk(format, start, fails) {
  for (const { text: smaller } of format.smallerThan(start))
    if (fails(format.parse(smaller))) return shrunk(format, smaller, fails);
  return start;
}

describe.each(Object.entries(FORMATS))('%s', (_name, format) => {
  const samples = fc.record({ seed: fc.nat(), size: fc.integer({ min: 1, max: 40 }), exact: fc.boolean() });

  test('generated inputs validate, print back the same, and follow from the seed', () => {
    const lawsHold = (options) => {
      const sample = format.sample(options);
      expect(format.print(format.parse(sample))).toBe(sample);
      expect(format.sample(options)).toBe(sample);
    };
    fc.assert(fc.property(samples, lawsHold), { seed: 1 });
  });

  test('every shrink step is valid and smaller, and they lead down to the least size', () => {
    const tokenCount = (sample) => sample.trim().split(/\s+/).length;
    const lawsHold = (options) => {
      const sample = format.sample({ ...options, size: 1 + (options.size % 5) });
      for (const { text: smaller } of format.smallerThan(sample))
        expect([isSmaller(smaller, sample), format.print(format.parse(smaller))]).toEqual([true, smaller]);
      expect(tokenCount(shrunk(format, sample, () => true))).toBeLessThanOrEqual(
        tokenCount(format.sample({ seed: 1, size: 0 })),
      );
    };
    fc.assert(fc.property(samples, lawsHold), { seed: 1, numRuns: 15 });
  });
});

test('a seed gives the same text on every machine and in every release', () => {
  expect(['grid', 'words', 'tree'].map((name) => FORMATS[name].sample({ seed: 7, size: 3 }))).toMatchInlineSnapshot(`
    [
      "3 3
    2 3 1
    1 4 0
    -1 4 2
    ",
      "3 zza
    ekt
    ",
      "3
    3 2 1
    3 1 9
    ",
    ]
  `);
});

test('dropping a row or a column updates the header and keeps the rest', () => {
  const steps = (name, sample) => [...FORMATS[name].smallerThan(sample)].map((step) => step.text);
  expect(steps('grid', '2 3\n1 2 3\n4 5 0\n')).toEqual(expect.arrayContaining(['1 3\n4 5 0\n', '2 2\n1 3\n4 0\n']));
  expect(steps('square', '3\n#..\n..#\n.#.\n')).toContain('2\n#.\n.#\n');
  expect(steps('orders', '3\n3 1 2\n7 8 9\n')).toContain('2\n2 1\n7 9\n');
});

test('a tree and a graph lose vertices and stay connected', () => {
  const hasHub = ({ edges }) =>
    edges
      .flatMap((edge) => edge.slice(0, 2))
      .some((vertex, _, ends) => ends.filter((end) => end === vertex).length >= 3);
  expect(shrunk(FORMATS.tree, '7\n1 2 5\n2 3 5\n3 4 5\n3 5 5\n5 6 5\n6 7 5\n', hasHub)).toMatch(/^4\n(\d \d 1\n){3}$/);
  expect(shrunk(FORMATS.graph, FORMATS.graph.sample({ seed: 1, size: 8 }), ({ n, m }) => m >= n)).toMatch(/^3 3\n/);
});

test.each([
  ['list', '2 3\n1 2\n', 'line 1: k is 3, above its maximum of 2'],
  ['list', '2 0\n1 02\n', 'line 2: a[1] must be an integer, but it is "02"'],
  ['list', '2 0\n1  2\n', 'line 2: there is an extra space before a[1]'],
  ['list', '1 0\n1 2\n', 'line 2: expected the end of the line, but found "2"'],
  ['list', '1 0\n1\n\n5\n', 'line 4: expected the end of the input, but found "5"'],
  ['grid', '2 1\n1\n', 'line 3: cells[1][0] is missing: the input ends too soon'],
  ['square', '2\n..\n.x\n', 'line 3: rows[1] holds "x", which is not in ".#"'],
  ['orders', '2\n1 1\n1 2\n', 'line 2: p[1] is 1 again'],
  ['tree', '4\n1 2 1\n2 3 1\n3 1 1\n', 'line 4: edges must be connected, but no path joins vertices 1 and 4'],
  ['graph', '3 2\n1 2\n2 1\n', 'line 3: edges[1] repeats an earlier edge'],
  ['repeated', '2\n1\n1\n2\n5 4\n', 'lines 4 to 5: tests[1] breaks the rule "the first is least"'],
])('%s refuses %j', (name, sample, message) => {
  expect(() => FORMATS[name].parse(sample)).toThrow(message);
});

test('trailing spaces and blank lines are let be, and a size must be a count', () => {
  expect(FORMATS.list.parse('1 0 \n5\t\n\n')).toEqual({ n: 1, k: 0, a: [5] });
  expect(() =>
    record()
      .line('n', int(1, 2))
      .line('a', list('n', int(1, 2)))
      .parse('1\n1\n'),
  ).toThrow('made with count()');
});

test.each([
  ['grid', '2 3\n1 2 3\n4 5 0\n', '2 2\n1 3\n4 0\n'],
  ['a square of characters', '3\n#..\n..#\n.#.\n', '2\n#.\n.#\n'],
  ['parallel lists', '3\n1 2 3\n4 5 6\n', '2\n1 3\n4 6\n'],
  ['test cases', '2\n1\n7\n2\n8 9\n', '1\n2\n8 9\n'],
])('with no description, %s is shrunk along with its counts', (_name, sample, smaller) => {
  expect([...shrinkText(sample)].map((make) => make())).toContain(smaller);
});
