import { expect, test } from 'vitest';
import * as r from './index.ts';
import { HURTING_SHAPES } from './shapes.ts';

const counted = (min, field) => r.record().line('n', r.count(min, 300)).line('a', field);
const point = r.record().line('x', r.int(1, 40)).and('y', r.int(1, 40));
const query = r.either({ 1: r.record().and('at', r.int(1, 9)).and('by', r.int(-5, 5)), 2: r.record() });

test.each([
  [
    'different values',
    counted(1, r.unique(r.lines('n', r.int(1, 300)))),
    '2\n7\n7\n',
    'a repeats an earlier item at [1]',
  ],
  ['different points', counted(1, r.unique(r.lines('n', point), ['x', 'y'])), '2\n1 2\n1 2\n', 'repeats an earlier'],
  ['rows in order', counted(1, r.sorted(r.lines('n', point), { by: 'y' })), '2\n1 2\n2 1\n', 'out of ascending order'],
  ['pairs', counted(1, r.inPairs(r.list('n', r.int(1, 999)))), '3\n1 2 3\n', 'must have its values in pairs'],
  ['parents', counted(2, r.parents(r.list('n', r.int(0, 300)), { root: 0 })), '3\n0 1 3\n', 'no valid parent at [2]'],
  ['brackets', counted(1, r.balanced(r.word([2, 60], '()'))), '1\n)(\n', 'must have balanced brackets'],
  ['marks', counted(2, r.exactly({ S: 1, E: 2 }, r.charGrid('n', 'n', '.#SE'))), '2\nSS\nEE\n', '"S" exactly 1 time'],
  [
    'a matrix',
    counted(1, r.matrix(r.grid('n', 'n', r.int(0, 9)), { symmetric: true, diagonal: 0 })),
    '2\n0 1\n2 0\n',
    'symmetry',
  ],
  [
    'an odd count',
    r
      .record()
      .line('n', r.odd(r.count(1, 300)))
      .line('a', r.list('n', r.multipleOf(5, r.int(1, 99)))),
    '2\n5 5\n',
    'n is 2, but must leave 1',
  ],
  ['queries', counted(1, r.lines('n', query)), '1\n3 1\n', 'starts with "3", which is not one of 1, 2'],
  [
    'a tree from 0',
    counted(2, r.tree('n', { first: 0, ascending: true })),
    '2\n1 0\n',
    'must start with its lower vertex',
  ],
  [
    'no loops',
    r
      .record()
      .line('n', r.count(2, 99))
      .and('m', r.count(1, 99))
      .line('a', r.graph('n', 'm', { multi: true, loops: false })),
    '2 1\n1 1\n',
    'is a loop',
  ],
])('%s: it is generated in every shape, shrunk and validated', (_name, description, invalid, why) => {
  for (const [seed, shape] of [...HURTING_SHAPES, undefined, undefined, undefined].entries())
    for (const size of [2, 9, 60]) expect(description.accepts(description.sample({ seed, size, shape }))).toBe(true);
  let text = description.sample({ seed: 1, size: 12 });
  for (let smaller = { text }; smaller; [smaller] = description.smallerThan(text)) text = smaller.text;
  expect(description.parse(text).n).toBeLessThanOrEqual(3);
  expect(() => description.parse(invalid)).toThrow(why);
});

test('a guarantee that needs the items says so when it is given something else', () => {
  expect(() => r.unique(r.sorted(r.list(3, r.int(1, 9))))).toThrow('unique() must be given a list() or lines()');
});
