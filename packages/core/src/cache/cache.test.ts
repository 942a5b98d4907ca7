import { existsSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { Cache } from './cache.ts';
import { prune } from './cache-usage.ts';

function counting(watched = [], bytes = 10) {
  const make = async (draft) => {
    writeFileSync(join(draft, 'file'), Buffer.alloc(bytes, 1));
    return { facts: ++make.count, watched };
  };
  return Object.assign(make, { count: 0 });
}

test('an entry is made once, also by callers at once, and again when it is damaged or what it watches changes', async () => {
  const [cache, sources] = [new Cache(folder()), folder()];
  const make = counting([join(sources, 'absent.h')]);
  const [first, second] = await Promise.all([cache.entry('a', make), cache.entry('a', make)]);
  expect([first.facts, second.facts]).toEqual([1, 1]);
  writeFileSync(join(first.folder, 'file'), Buffer.alloc(10));
  expect((await cache.entry('a', make)).facts).toBe(2);
  write(sources, { 'absent.h': '' });
  expect(cache.find('a')).toBeUndefined();
});

test('what is to be discarded is returned, and never kept', async () => {
  const cache = new Cache(folder());
  const failed = await cache.entry('a', async () => ({ facts: { failure: '' }, discard: true }));
  expect([failed.facts, cache.find('a')]).toEqual([{ failure: '' }, undefined]);
  expect((await cache.entry('a', counting())).facts).toBe(1);
});

test('pruning drops the least recently used, and nothing that a living process has claimed', async () => {
  const cache = new Cache(folder());
  const folders = [];
  for (const name of 'abc') folders.push((await cache.entry(name, counting([], 2 ** 19))).folder);
  for (const [at, path] of folders.entries()) utimesSync(path, 9 - at, 9 - at);
  prune(cache.folder, 1);
  expect(folders.map(existsSync)).toEqual([true, true, true]);
  rmSync(join(cache.folder, 'claims'), { recursive: true });
  for (const [at, path] of folders.entries()) utimesSync(path, 9 - at, 9 - at);
  prune(cache.folder, 1);
  expect(folders.map(existsSync)).toEqual([true, false, false]);
});
