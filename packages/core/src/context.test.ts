import { existsSync } from 'node:fs';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { Context } from './context.ts';
import { AbortError, FileError } from './errors.ts';

const cwd = resolve('/home/ann/contest');

/** Work that ends only when the test says so. */
function pending() {
  const work = { stops: 0, stop: () => work.stops++ };
  work.ended = new Promise((end, fail) => Object.assign(work, { end, fail }));
  return work;
}

test.each([
  [join(cwd, 'a', 'b.cpp'), 'a/b.cpp'],
  [cwd, '.'],
  [join(cwd, '..notes'), '..notes'],
  [dirname(cwd), dirname(cwd)],
  [join(`${cwd}-2`, 'b.cpp'), join(`${cwd}-2`, 'b.cpp')],
  ['standard input', 'standard input'],
])('%s is shown as %s', (path, shown) => {
  const { show } = new Context(cwd, {});
  expect(show(path)).toBe(shown);
});

test.each([
  ['a.cpp', join(cwd, 'a.cpp')],
  ['../a.cpp', resolve('/home/ann/a.cpp')],
  [resolve('/srv/a.cpp'), resolve('/srv/a.cpp')],
  ['.', cwd],
  ['', ''],
])('the path "%s" resolves to "%s"', (path, absolute) => {
  expect(new Context(cwd, {}).resolve(path)).toBe(absolute);
});

test("a variable's folders are made absolute, and its empty entries are dropped", () => {
  const context = new Context(cwd, { CPATH: ['', 'include', '', resolve('/opt/lib'), ''].join(delimiter) });
  expect(context.foldersIn('CPATH')).toEqual([join(cwd, 'include'), resolve('/opt/lib')]);
});

test('a variable that only the process has gives no folders', () => {
  expect(new Context(cwd, {}).foldersIn('PATH')).toEqual([]);
});

test("the home and the scratch space follow the context's environment", () => {
  const root = folder({ 'temp/other': '' });
  const context = new Context(root, { HOME: cwd, USERPROFILE: cwd, TMPDIR: 'temp', TEMP: 'temp' });
  expect(context.homeFolder).toBe(cwd);
  expect(dirname(context.scratch.root)).toBe(join(root, 'temp'));
});

test("an error's message names its file from the user's folder", () => {
  const error = new FileError(join(cwd, 'a.in'), (name) => `${name} is empty.`);
  expect(new Context(cwd, {}).messageOf(error)).toBe('a.in is empty.');
});

test('stopping tells the work that is still running, once, and none that has ended', async () => {
  const context = new Context(cwd, {});
  const all = [pending(), pending(), pending()];
  const [finished, failed] = all.map(({ ended, stop }) => context.own(ended, stop));
  all[0].end(7);
  all[1].fail(new Error('It broke.'));
  expect(await finished).toBe(7);
  await expect(failed).rejects.toThrow('It broke.');
  context.throwIfStopped();
  context.stop();
  context.stop();
  expect(all.map(({ stops }) => stops)).toEqual([0, 0, 1]);
  expect(() => context.throwIfStopped()).toThrow(AbortError);
});

test('work that begins after the stop is stopped at once', () => {
  const [context, late] = [new Context(cwd, {}), pending()];
  context.stop();
  context.own(late.ended, late.stop);
  expect(late.stops).toBe(1);
});

test('closing keeps the scratch space until all work has ended, also work that fails or begins meanwhile', async () => {
  const root = folder();
  const context = new Context(root, { TMPDIR: root, TEMP: root });
  const [first, late, scratch] = [pending(), pending(), context.scratch.folder()];
  context.own(first.ended, first.stop);
  const closing = context.close();
  expect(first.stops).toBe(1);
  context.own(late.ended);
  first.fail(new AbortError());
  await nextTurn();
  expect(existsSync(scratch)).toBe(true);
  late.end();
  await closing;
  expect(existsSync(scratch)).toBe(false);
});
