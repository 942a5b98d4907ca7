import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ReefError } from '@reef/core/errors';
import { folder, snapshot, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { createFolder, packageFiles } from './problem-package.ts';

test('a folder is made with its parents and its files, and no draft is left', () => {
  const parent = join(folder(), 'new/problems');
  const made = createFolder(parent, 'sum', Object.entries({ 'a.py': 'text', 'cases/1.in': Buffer.from('bytes') }));
  expect(made).toBe(join(parent, 'sum'));
  expect(snapshot(made)).toEqual({ 'a.py': 'text', [join('cases', '1.in')]: 'bytes' });
  expect(readdirSync(parent)).toEqual(['sum']);
});

test('the folder does not appear until its last file is written', () => {
  const parent = folder();
  let meanwhile;
  function* files() {
    yield ['a.py', ''];
    meanwhile = readdirSync(parent).filter((name) => !name.startsWith('.'));
    yield ['b.py', ''];
  }
  expect(readdirSync(createFolder(parent, 'sum', files()))).toEqual(['a.py', 'b.py']);
  expect(meanwhile).toEqual([]);
});

test.each([
  ['a folder with files', (parent) => write(parent, { 'sum/a.py': 'mine' })],
  ['an empty folder', (parent) => mkdirSync(join(parent, 'sum'))],
  ['a file', (parent) => write(parent, { sum: 'mine' })],
])('%s of that name is left as it is', (_, make) => {
  const parent = folder();
  make(parent);
  const before = snapshot(parent);
  expect(() => createFolder(parent, 'sum', [['a.py', 'new']])).toThrow(`${join(parent, 'sum')} already exists.`);
  expect([snapshot(parent), readdirSync(parent)]).toEqual([before, ['sum']]);
});

test('a file that cannot be written leaves nothing behind', () => {
  const parent = folder();
  expect(() => createFolder(parent, 'sum', Object.entries({ cases: '', 'cases/1.in': '' }))).toThrow(ReefError);
  expect(readdirSync(parent)).toEqual([]);
});

test("a parent that is a file gives a message with the folder's name", () => {
  const parent = join(folder({ problems: '' }), 'problems');
  expect(() => createFolder(parent, 'sum', [['a.py', '']])).toThrow(`Cannot make ${join(parent, 'sum')}: `);
});

test.each([
  [{ name: 'reef' }, true],
  [{ dependencies: { reef: '*' } }, true],
  [{ devDependencies: { reef: '*' } }, true],
  [{ name: 'solutions', devDependencies: { vitest: '*' } }, false],
])('in the workspace %j, whether a problem gets a test of its cases is %s', (manifest, hasTest) => {
  const files = packageFiles(folder({ 'package.json': manifest }), 'ABC300-a');
  expect(JSON.parse(files.get('package.json'))).toMatchObject({ name: '@problems/abc300-a', private: true });
  expect(files.has('cases.test.ts')).toBe(hasTest);
});
