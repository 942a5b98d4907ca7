import { getEventListeners } from 'node:events';
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { relativePath } from '@reef/core/paths';
import { folder, PATIENT, write } from '@reef/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { ChangeWatcher } from './change-watcher.ts';

async function watching(files, method = 'addTree', below = '.') {
  const [root, watcher] = [folder(files), new ChangeWatcher()];
  onTestFinished(() => watcher.close());
  watcher[method](join(root, below));
  await watcher.ready();
  /** The changes up to and including those that are wanted. */
  const changesUntil = async (...wanted) => {
    const [seen, signal] = [new Set(), AbortSignal.timeout(PATIENT.timeout)];
    while (!wanted.every((path) => seen.has(path))) {
      if (signal.aborted) throw new Error(`The changes were [${[...seen]}], and not [${wanted}].`);
      for (const path of await watcher.nextChanges(signal)) seen.add(relativePath(root, path));
    }
    return [...seen].sort();
  };
  return { root, watcher, changesUntil };
}

test('files that are changed, added or deleted are reported at any depth, and no others', async () => {
  const { root, changesUntil } = await watching({ 'a.py': '', 'same.py': '', 'cases/deep/1.in': '', 'gone.py': '' });
  write(root, { 'a.py': '1', 'cases/deep/2.in': '' });
  rmSync(join(root, 'gone.py'));
  const changed = ['a.py', 'cases/deep/2.in', 'gone.py'];
  expect(await changesUntil(...changed)).toEqual(changed);
});

test("a folder that is added alone gives its own entries, and not its subfolders'", async () => {
  const { root, changesUntil } = await watching({ 'deep/a.py': '', 'b.py': '' }, 'add');
  write(root, { 'deep/a.py': '1', 'b.py': '1' });
  expect(await changesUntil('b.py')).toEqual(['b.py']);
});

test("clutter is ignored, but cph's hidden cases are not", async () => {
  const clutter = ['.a.py.swp', 'a.py~', '.reef/cache/a.py', 'node_modules/a.js'];
  const all = (text) => Object.fromEntries([...clutter, '.cph/.a.py_1.prob'].map((path) => [path, text]));
  const { root, changesUntil } = await watching(all(''));
  write(root, all('1'));
  expect(await changesUntil('.cph/.a.py_1.prob')).toEqual(['.cph/.a.py_1.prob']);
});

test('a hidden folder is watched when it is the one that was added', async () => {
  const { root, changesUntil } = await watching({ '.contest/a.py': '' }, 'addTree', '.contest');
  write(root, { '.contest/a.py': '1' });
  expect(await changesUntil('.contest/a.py')).toEqual(['.contest/a.py']);
});

/** The watcher takes saves of one file within 50 ms for a single one. */
const pause = () => new Promise((resolve) => setTimeout(resolve, 100));

test.each([
  [
    'renames a draft over the file',
    (root, text) => renameSync(join(write(root, { 'a.py.tmp': text }), 'a.py.tmp'), join(root, 'a.py')),
  ],
  [
    'renames the file to a backup and writes a new one',
    (root, text) => {
      renameSync(join(root, 'a.py'), join(root, 'a.py~'));
      write(root, { 'a.py': text });
      rmSync(join(root, 'a.py~'));
    },
  ],
])('every save is reported from an editor that %s', async (_, save) => {
  const { root, watcher, changesUntil } = await watching({ 'a.py': '' });
  for (const text of ['1', '22']) {
    await pause();
    await watcher.nextChanges(AbortSignal.abort());
    save(root, text);
    expect(await changesUntil('a.py')).toEqual(['a.py']);
  }
});

test('a subfolder that is deleted and made again is still watched', async () => {
  const { root, changesUntil } = await watching({ 'cases/1.in': '' });
  rmSync(join(root, 'cases'), { recursive: true });
  await changesUntil('cases', 'cases/1.in');
  write(root, { 'cases/2.in': '' });
  await changesUntil('cases/2.in');
  await pause();
  write(root, { 'cases/3.in': '' });
  expect(await changesUntil('cases/3.in')).toContain('cases/3.in');
});

test('a folder that does not exist yet can be added again once it does', async () => {
  const { root, watcher, changesUntil } = await watching({}, 'add', 'include');
  watcher.add(join(write(root, { 'include/a.h': '' }), 'include'));
  await watcher.ready();
  write(root, { 'include/b.h': '' });
  expect(await changesUntil('include/b.h')).toEqual(['include/b.h']);
});

test('a change that comes while nobody waits is kept, and is given once', async () => {
  const { root, watcher } = await watching({});
  write(root, { 'a.py': '' });
  const withoutWaiting = () => watcher.nextChanges(AbortSignal.abort());
  await expect.poll(withoutWaiting, PATIENT).toEqual([join(root, 'a.py')]);
  expect(await withoutWaiting()).toEqual([]);
});

test('an abort ends the wait, and leaves no listener on the signal', async () => {
  const [{ watcher }, controller] = [await watching({}), new AbortController()];
  const waiting = watcher.nextChanges(controller.signal);
  controller.abort();
  expect([await waiting, getEventListeners(controller.signal, 'abort')]).toEqual([[], []]);
});

test.each([
  ['the added folder', 'addTree', 'sum', pause],
  ['the added folder, with no pause,', 'addTree', 'sum', () => {}],
  ['a folder that was added alone, with no pause,', 'add', 'sum', () => {}],
  ['a folder that was added alone', 'add', 'sum', pause],
  ['a subfolder, with no pause,', 'addTree', '.', () => {}],
])('watching goes on when %s is deleted and made again', async (_, method, below, between) => {
  const { root, watcher, changesUntil } = await watching({ 'sum/a.py': '' }, method, below);
  rmSync(join(root, 'sum'), { recursive: true });
  await between();
  write(root, { 'sum/a.py': '1' });
  await changesUntil('sum/a.py');
  // Each round of a watch adds its folders again.
  watcher[method](join(root, below));
  await watcher.ready();
  await pause();
  write(root, { 'sum/b.py': '' });
  expect(await changesUntil('sum/b.py')).toContain('sum/b.py');
});
