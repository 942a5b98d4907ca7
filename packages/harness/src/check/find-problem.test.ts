import { join } from 'node:path';
import { FlagError } from '@reef/core/errors';
import { Collections } from '@reef/problem/collection';
import { environment, ONE_CASE, under, workspace } from '@reef/test-support';
import { expect, test } from 'vitest';
import { Operation } from '../operation.ts';
import { findProblem } from './find-problem.ts';

const SEARCHABLE = { 'solvers/reference.py': '', 'generators/random.py': '' };
const LINK = '# https://www.acmicpc.net/problem/2000\n';

/** Looks in a workspace with the collections "first" and "second". Its root is the home, whose name says nothing. */
async function lookUp(files, file, word) {
  const root = workspace({ 'first/README.md': '', 'second/README.md': '', [file]: '', ...files });
  const operation = new Operation(root, environment({ HOME: root, USERPROFILE: root }));
  const { context, workspaces } = operation;
  const collections = new Collections(await workspaces.current(), ['first', 'second']);
  const { problem, ...rest } = await findProblem(operation, join(root, file), word, collections);
  return { folder: problem && context.show(problem.folder), ...rest };
}

test.each([
  ['the path', 'mine/1000.py', '', undefined, '1000'],
  ['a link before the path', 'mine/1000.py', LINK, undefined, '2000'],
  ["the file's problem folder before a link", 'problems/sum/solvers/1000.py', LINK, undefined, 'sum'],
  ['a number that is given before all else', 'problems/sum/solvers/a.py', LINK, '1000', '1000'],
  ['a site and an id that are given', 'mine/a.py', LINK, 'boj/1000', '1000'],
  ['a link that is given', 'mine/1000.py', '', 'https://www.acmicpc.net/problem/2000', '2000'],
  ['an id that is given', 'mine/1000.py', LINK, 'sum', 'sum'],
  ['a folder that is given', 'mine/1000.py', LINK, 'problems/sum', 'sum'],
])('the problem is decided by %s', async (_, file, text, word, id) => {
  const problems = Object.assign({}, ...['1000', '2000', 'sum'].map((name) => under(`problems/${name}`, ONE_CASE)));
  expect((await lookUp({ ...problems, [file]: text }, file, word)).folder).toBe(`problems/${id}`);
});

test.each([
  ['the workspace comes before a collection', [SEARCHABLE, SEARCHABLE, SEARCHABLE], 'problems'],
  ['collections come in their order', [{}, SEARCHABLE, SEARCHABLE], 'first'],
  ['a folder that can be searched comes before those with only cases', [ONE_CASE, ONE_CASE, SEARCHABLE], 'second'],
  ['where none can be searched, the first with cases is taken', [{ 'problem.json': {} }, ONE_CASE, ONE_CASE], 'first'],
  ['a reference alone cannot be searched with', [{ 'solvers/reference.py': '' }, ONE_CASE, {}], 'first'],
  ['an input.ts stands for a generator', [ONE_CASE, { 'solvers/reference.py': '', 'input.ts': '' }, {}], 'first'],
  [
    'a problem with no input needs no generator',
    [{ 'solvers/reference.py': '', 'problem.json': { noInput: true } }, SEARCHABLE, {}],
    'problems',
  ],
])('%s', async (_, contents, home) => {
  const files = ['problems', 'first', 'second'].map((name, at) => under(`${name}/1000`, contents[at]));
  expect(await lookUp(Object.assign({}, ...files), 'mine/1000.py')).toEqual({
    folder: `${home}/1000`,
    origin: { site: 'boj', id: '1000' },
    doubt: { kind: 'unmarked', name: '' },
  });
});

test('a reference is checked against another folder, and not against itself', async () => {
  const files = { ...under('problems/1000', SEARCHABLE), ...under('first/1000', SEARCHABLE) };
  expect((await lookUp(files, 'problems/1000/solvers/reference.py')).folder).toBe('first/1000');
});

test("an archive's own examples are used only where no other folder has the problem", async () => {
  const archived = '백준/Bronze/1000. Sum';
  const look = (files) => lookUp({ ...under(archived, ONE_CASE), ...files }, `${archived}/Sum.py`);
  expect(await look({})).toMatchObject({ folder: archived, title: 'Sum' });
  expect((await look(under('second/1000', ONE_CASE))).folder).toBe('second/1000');
});

const TITLED = under('problems/1238', { ...ONE_CASE, 'problem.json': { title: 'Big Party' } });

test.each([
  ['mine/a.py', 'Reef cannot tell which problem it is for. Name one with --problem.'],
  ['mine/1238-2000.py', 'It could be for boj/1238 or boj/2000. Name one with --problem.'],
  ['mine/3000.py', 'boj/3000 is in neither the workspace nor any collection.'],
  ['swea/1238.py', 'swea/1238 is in neither the workspace nor any collection.'],
  ['mine/2000.py', 'problems/2000 has no cases, and no reference with a generator.'],
  [
    '1238. Contact/a.py',
    'Its path calls 1238 "Contact", but boj/1238 is "Big Party". If it is that one, pass --problem 1238.',
  ],
])('%s gets no problem, and is told why', async (file, reason) => {
  expect(await lookUp({ ...TITLED, 'problems/2000/problem.json': {} }, file)).toMatchObject({
    folder: undefined,
    reason,
  });
});

test.each([
  ['1238. big party!/a.py', undefined],
  ['1238. Contact/a.py', '1238'],
])('the title in %s is no obstacle when the problem given is %s', async (file, word) => {
  expect(await lookUp(TITLED, file, word)).toMatchObject({ folder: 'problems/1238', title: 'Big Party' });
});

test("a word that names no problem is the flag's fault", async () => {
  await expect(lookUp(TITLED, 'mine/1238.py', 'party')).rejects.toThrow(FlagError);
});

test.each([
  ['1238_BigParty.py', undefined, undefined],
  ['1238_Contact.py', undefined, 'unmarked'],
  ['1238_Contact.py', '1238', undefined],
])('%s with the problem %s leaves the doubt %s', async (file, word, kind) => {
  expect((await lookUp(TITLED, file, word)).doubt?.kind).toBe(kind);
});
