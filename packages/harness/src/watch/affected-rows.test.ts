import { join } from 'node:path';
import { languageTable } from '@reef/languages/languages';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { caseFilesOf, isAffected } from './affected-rows.ts';

const root = folder({ 'library/old.py': '' });
const own = (path) => join(root, 'problems/sum', path);
const file = (path) => ({ kind: 'file', path: own(path) });

const problem = {
  folder: own('.'),
  workspace: { languages: languageTable({}, '', {}) },
  checker: file('checker.cpp'),
  interactor: file('interactor.cpp'),
  references: [file('solvers/reference.py')],
};
const STORED = { input: file('cases/1.in'), answer: file('cases/1.out') };
const COMPUTED = { input: { kind: 'program', source: file('singlegen.py') }, answer: { kind: 'reference' } };
const WATCHED = ['solvers/mine.cpp', 'src/grid.h', '../../library'].map(own);

function affects(changes, watched, cases = [STORED]) {
  const row = { problem, cases };
  return isAffected(row, { caseFiles: caseFilesOf(row).join('\0'), watched }, changes.map(own));
}

test.each([
  ...['solvers/mine.cpp', 'src/grid.h', 'src', '../../library/new.py', 'cases/1.in', 'cases/1.out'],
  ...['checker.cpp', 'interactor.cpp', 'problem.json', 'data/testdata.yaml', '../../reef.config.json'],
])('a change to %s affects a solver that built', (path) => {
  expect(affects(['README.md', path], WATCHED)).toBe(true);
});

test.each([
  ...['solvers/other.cpp', 'solvers/reference.py', 'src/other.h', 'cases/unselected.in', 'README.md'],
  ...['../max/problem.json', '../sum-2/problem.json', '../../library-2/new.py'],
])('a change to %s does not affect a solver that built', (path) => {
  expect(affects([path], WATCHED)).toBe(false);
});

test.each(['solvers/reference.py', 'singlegen.py'])('a change to %s affects a case that it makes', (path) => {
  expect(affects([path], WATCHED, [STORED, COMPUTED])).toBe(true);
});

test.each([
  ['solvers/mine.cpp', true],
  ['src/new.hpp', true],
  ['../../include/new.h', true],
  ['../max/solvers/mine.cpp', false],
  ['junit.xml', false],
  ['../../run.log', false],
])('whether a change to %s may mend a build that failed is %s', (path, mayMend) => {
  expect(affects([path], undefined)).toBe(mayMend);
});

test('with no change, a solver is judged only if it is new or its cases have come or gone', () => {
  const basis = { caseFiles: [own('cases/1.in'), own('cases/1.out')].join('\0'), watched: WATCHED };
  const lists = [[STORED], [STORED, COMPUTED], [{ input: STORED.input }], []];
  expect(lists.map((cases) => isAffected({ problem, cases }, basis, []))).toEqual([false, true, true, true]);
  expect(isAffected({ problem, cases: [STORED] }, undefined, [])).toBe(true);
});
