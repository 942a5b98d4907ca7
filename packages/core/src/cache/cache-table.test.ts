import { readdirSync, readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { hashOf } from '../hash.ts';
import { Cache } from './cache.ts';
import { sizeOfTree } from './file-state.ts';

const add = (table, ...words) => {
  for (const word of words) table.add(hashOf(word), Buffer.from(word.repeat(3)));
};
const valuesIn = (table, ...words) => words.map((word) => table.get(hashOf(word))?.toString());
const filesIn = (root) => readdirSync(join(root, 'builds/t-table')).map((name) => join(root, 'builds/t-table', name));

test('two writers at once each keep their values, in one file each', () => {
  const root = folder();
  const [first, second] = [new Cache(root).table('t'), new Cache(root).table('t')];
  add(first, 'a');
  add(second, 'b', '');
  add(first, 'c\n');
  expect(valuesIn(first, 'a', 'c\n')).toEqual(['aaa', 'c\nc\nc\n']);
  expect(valuesIn(new Cache(root).table('t'), 'a', 'b', '', 'd')).toEqual(['aaa', 'bbb', '', undefined]);
  expect(valuesIn(new Cache(root).table('other'), 'a')).toEqual([undefined]);
  expect(filesIn(root)).toHaveLength(2);
});

test('a file that is cut anywhere gives its whole records, and no others', () => {
  const root = folder();
  add(new Cache(root).table('t'), 'a', 'b');
  const [path] = filesIn(root);
  const { size } = statSync(path);
  for (let length = size - 1; length >= 0; length--) {
    truncateSync(path, length);
    expect(valuesIn(new Cache(root).table('t'), 'a', 'b')).toEqual([length >= size / 2 ? 'aaa' : undefined, undefined]);
  }
});

test('a damaged value is missing, and can be added again', () => {
  const root = folder();
  add(new Cache(root).table('t'), 'x', 'y');
  const [path] = filesIn(root);
  writeFileSync(path, readFileSync(path, 'utf8').replace('xxx', 'x\0x'));
  const table = new Cache(root).table('t');
  expect(valuesIn(table, 'x', 'y')).toEqual([undefined, 'yyy']);
  add(table, 'x');
  expect(valuesIn(table, 'x')).toEqual(['xxx']);
});

test('a table that another has emptied gives no wrong value', () => {
  const root = folder();
  const table = new Cache(root).table('t');
  add(table, 'a');
  const emptied = new Cache(root).table('t', true);
  add(emptied, 'c');
  add(table, 'b');
  expect([valuesIn(emptied, 'a'), valuesIn(table, 'a')]).toEqual([[undefined], [undefined]]);
});

test('a table that cannot be written takes nothing', () => {
  const root = folder({ builds: '' });
  const table = new Cache(root).table('t');
  add(table, 'a');
  rmSync(join(root, 'builds'));
  expect(valuesIn(table, 'a')).toEqual([undefined]);
});

test('tables take only their share of the limit, and are dropped like any entry', () => {
  const root = folder();
  const fill = (cache, recipe) => {
    const table = cache.table(recipe);
    for (let at = 0; at < 20; at++) table.add(hashOf(String(at)), Buffer.alloc(30_000));
  };
  const cache = new Cache(root, 1);
  fill(cache, 't');
  expect(sizeOfTree(join(root, 'builds'))).toBeLessThanOrEqual(2 ** 17);
  for (const recipe of 'abc') fill(cache, recipe);
  expect(sizeOfTree(join(root, 'builds'))).toBeLessThanOrEqual(2 ** 18);
  cache.close();
  for (const recipe of 'defghijklmno') {
    const later = new Cache(root, 1);
    fill(later, recipe);
    later.close();
  }
  expect(sizeOfTree(join(root, 'builds'))).toBeLessThanOrEqual(2 ** 20);
  expect(new Cache(root).table('o').get(hashOf('0'))).toHaveLength(30_000);
});
