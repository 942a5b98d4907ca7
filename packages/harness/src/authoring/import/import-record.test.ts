import { folder, read, snapshot } from '@reef/test-support';
import { expect, test } from 'vitest';
import { ImportRecord } from './import-record.ts';

/** One import that offers these keys. Returns those that it was let write. */
async function offer(root, keys, isWritten = true) {
  const [record, written] = [await ImportRecord.open(root), []];
  for (const key of keys) await record.once(key, async () => written.push(key) > 0 && isWritten);
  record.save();
  return written;
}

test('what has been offered is not written again, by this import or a later one', async () => {
  const root = folder();
  expect(await offer(root, ['a', 'b', 'a'])).toEqual(['a', 'b']);
  expect(await offer(root, ['b', 'c'])).toEqual(['c']);
  expect(JSON.parse(read(root, 'imported.json'))).toEqual({ version: 1, seen: ['a', 'b', 'c'] });
});

test('what could not be written is not recorded, and is offered again', async () => {
  const root = folder();
  await offer(root, ['a'], false);
  expect(snapshot(root)).toEqual({});
  expect(await offer(root, ['a'])).toEqual(['a']);
});

test('a write that throws is not recorded, and those before it are', async () => {
  const root = folder();
  const record = await ImportRecord.open(root);
  await record.once('a', () => true);
  await expect(record.once('b', () => Promise.reject(new Error('The disk is full.')))).rejects.toThrow('disk is full');
  record.save();
  expect(await offer(root, ['a', 'b'])).toEqual(['b']);
});

test('an import with nothing new leaves the file as it is', async () => {
  const files = { 'imported.json': '{ "version": 1, "seen": ["a"] } // Mine.' };
  const root = folder(files);
  await offer(root, ['a']);
  expect(snapshot(root)).toEqual(files);
});

test.each([
  ['{ "version": 1, "seen": [', 'is not valid JSON'],
  ['{ "version": 1, "seen": "a" }', '"seen": expected array'],
  ['{ "version": 2, "seen": [] }', 'Update Reef.'],
])('the record %s is refused, since an empty one would bring deleted files back', async (text, message) => {
  await expect(ImportRecord.open(folder({ 'imported.json': text }))).rejects.toThrow(message);
});
