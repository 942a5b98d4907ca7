import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { AbortError, BrokenProblem, causeOf, FileError, ignoreAbort, ReefError } from './errors.ts';

const ofFile = new FileError('/contest/a.in', (name) => `${name} is empty.`);

test.each([
  ['a file error', ofFile, 'a.in is empty.'],
  ['a broken problem that a file caused', new BrokenProblem(ofFile), 'a.in is empty.'],
  ['a broken problem that wraps another', new BrokenProblem(new BrokenProblem(ofFile)), 'a.in is empty.'],
  ['a broken problem with only words', new BrokenProblem('/contest/a.in is empty.'), '/contest/a.in is empty.'],
])('%s has the whole path in its message, and a short one where it knows the file', (_, error, described) => {
  expect(error).toBeInstanceOf(ReefError);
  expect(error.message).toBe('/contest/a.in is empty.');
  expect(error.describe(basename)).toBe(described);
});

test('ignoring an abort lets every other error through', () => {
  expect(ignoreAbort(new AbortError())).toBeUndefined();
  expect(() => ignoreAbort(ofFile)).toThrow(ofFile);
});

test("an abort has the name and the code of Node's own", () => {
  expect(new AbortError()).toMatchObject({ name: 'AbortError', code: 'ABORT_ERR' });
});

test.each([
  [Object.assign(new Error("ENOENT: open '/contest/a.in'"), { code: 'ENOENT' }), 'no such file or folder'],
  [Object.assign(new Error('too many open files'), { code: 'EMFILE' }), 'too many open files'],
  ['only words', 'only words'],
  [null, 'null'],
])('the cause of %s is "%s"', (error, cause) => {
  expect(causeOf(error)).toBe(cause);
});
