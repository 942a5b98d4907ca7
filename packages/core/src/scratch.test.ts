import { chmodSync, linkSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folder, read, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { AbortError } from './errors.ts';
import { copyToScratch, Scratch, writeScratchFile } from './scratch.ts';

test('nothing is made until a folder is needed, and each folder is new and empty', () => {
  const parent = folder();
  const scratch = new Scratch(parent);
  expect(readdirSync(parent)).toEqual([]);
  write(scratch.folder(), { file: '' });
  expect(readdirSync(scratch.folder())).toEqual([]);
  expect(readdirSync(parent)).toHaveLength(1);
});

test("removal takes one operation's files and leaves another's", () => {
  const parent = folder();
  const [mine, other] = [new Scratch(parent), new Scratch(parent)];
  write(mine.folder(), { 'deep/file': 'mine' });
  const kept = write(other.folder(), { file: 'other' });
  mine.remove();
  expect(readdirSync(parent).map((name) => join(parent, name))).toEqual([other.root]);
  expect(read(kept, 'file')).toBe('other');
});

test('work that comes after the removal is aborted, and makes nothing', async () => {
  const parent = folder();
  const scratch = new Scratch(parent);
  await scratch.borrow(async () => {});
  scratch.remove();
  expect(() => scratch.folder()).toThrow(AbortError);
  await expect(scratch.borrow(async () => {})).rejects.toThrow(AbortError);
  expect(readdirSync(parent)).toEqual([]);
});

test('borrowers at once get different folders, which later ones use again', async () => {
  const scratch = new Scratch(folder());
  const borrow = () => scratch.borrow(async (lent) => lent);
  const both = await Promise.all([borrow(), borrow()]);
  expect(both[0]).not.toBe(both[1]);
  expect(both).toContain(await borrow());
});

test('a borrower that fails still gives its folder back', async () => {
  const scratch = new Scratch(folder());
  const first = await scratch.borrow((lent) => Promise.reject({ lent })).catch(({ lent }) => lent);
  expect(await scratch.borrow(async (lent) => lent)).toBe(first);
});

test('a temporary folder that does not exist is named with the cause', () => {
  const absent = join(folder(), 'absent');
  expect(() => new Scratch(absent).folder()).toThrow(
    `Cannot make a temporary folder in ${absent}: no such file or folder.`,
  );
});

test.each([
  ['writing', (root) => writeScratchFile(join(root, 'scratch'), 'new')],
  ['copying', (root) => copyToScratch(join(root, 'source'), join(root, 'scratch'))],
])('%s makes a new file, and leaves the old one as it was', (_, replace) => {
  const root = folder({ old: 'old', source: 'new' });
  linkSync(join(root, 'old'), join(root, 'scratch'));
  replace(root);
  expect([read(root, 'old'), read(root, 'scratch')]).toEqual(['old', 'new']);
});

test('the copy of a read-only file can be written', () => {
  const root = folder({ source: '1' });
  chmodSync(join(root, 'source'), 0o444);
  copyToScratch(join(root, 'source'), join(root, 'copy'));
  expect(statSync(join(root, 'copy')).mode & 0o200).toBe(0o200);
});
