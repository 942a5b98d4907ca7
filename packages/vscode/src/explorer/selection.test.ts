import { expect, test } from 'vitest';
import { affectedBy, select } from './selection.ts';

const problemAt = (folder) => ({
  cwd: '/w',
  path: folder,
  folder,
  solvers: ['a', 'b'].map((name) => ({ name, path: `${folder}/${name}.py` })),
  references: [`${folder}/a.py`],
  cases: [{ name: '1' }, { name: '2' }],
});
const [p, q] = ['/w/p', '/w/q'].map(problemAt);
const solver = (at) => ({ problem: p, solver: p.solvers[at] });
const one = (at, name) => ({ ...solver(at), case: { name } });
const names = (selected) => selected.map(({ solver, cases = ['all'] }) => `${solver.path} ${cases}`);

test.each([
  [[{ problem: p }], [], ['/w/p/a.py all', '/w/p/b.py all']],
  [[one(0, '1'), one(0, '2'), one(1, '2')], [], ['/w/p/a.py 1,2', '/w/p/b.py 2']],
  [[solver(0), one(0, '1')], [], ['/w/p/a.py all']],
  [[one(0, '1'), solver(0)], [], ['/w/p/a.py all']],
  [[{ problem: p }, { problem: q }], [{ problem: q }, solver(1), one(0, '1')], ['/w/p/a.py 2']],
  [[solver(0)], [one(0, '1'), one(0, '2')], []],
])('a request selects each solver once: %#', (included, excluded, expected) => {
  expect(names(select(included, excluded))).toEqual(expected);
});

test.each([
  ['/w/p/b.py', 1],
  ['/w/p/a.py', 2],
  ['/w/q/shared.h', 2],
  ['/w/p/cases/1.in', 2],
  ['/w/q/a.py', 0],
  ['/w/q/cases/1.in', 0],
  ['/w/include/tree.h', 2],
  ['/elsewhere/notes.txt', 0],
])('saving %s runs %i of the watched solvers', (path, count) => {
  expect(affectedBy(path, select([{ problem: p }], []), [{ problem: p }, { problem: q }])).toHaveLength(count);
});
