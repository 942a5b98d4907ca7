// The wiring of reef new, case, bundle and init. What they write is tested through the engine.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { described, folder, ONE_CASE, read, SUM, snapshot, testWith, workspace, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { inTerminal, reef } from './command.ts';

test("new stores its flags as the problem's settings, and says what it made", async () => {
  const root = workspace();
  const about = ['--title', 'A "B"', '--url', 'https://example.com/a', '--function', 'add', '--language', 'python'];
  expect(await reef(root, ['new', 'a', ...about, '--time-limit', '3000', '--memory-limit', '64'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^Made problems\/a: cases\.test\.ts, .*solvers\/reference\.py\n/),
  });
  expect(JSON.parse(read(root, 'problems/a/problem.json'))).toEqual({
    version: 1,
    title: 'A "B"',
    url: 'https://example.com/a',
    function: 'add',
    timeLimitMs: 3000,
    memoryLimitMb: 64,
  });
});

test('case takes a pipe or files, cleans their text, and stores an invalid input only with --no-validate', async () => {
  const root = folder({
    'input.ts': described(".line('a', r.list(2, r.int(1, 4)))"),
    'solvers/reference.js': SUM,
    'a.txt': '\ufeff5 5\r\n',
    'b.txt': '11',
  });
  expect((await reef(root, ['case'], { input: '1 2' })).stdout).toMatch(
    /^Saved cases\/1\.in\nThe reference answered:\n3/,
  );
  const given = ['case', '--name', 'given', '--input', 'a.txt', '--answer', 'b.txt'];
  expect(await reef(root, given)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('a.txt is not valid') });
  await reef(root, [...given, '--no-validate']);
  expect(snapshot(join(root, 'cases'))).toEqual({
    '1.in': '1 2\n',
    '1.out': '3\n',
    'given.in': '5 5\n',
    'given.out': '11\n',
  });
});

testWith('tmux')('case takes a pasted input and answer', async () => {
  const root = folder({ 'solvers/reference.js': SUM });
  await inTerminal(root, ['case'], async (press) => {
    await press([], 'Paste the input');
    await press(['4 5', 'Enter', 'C-d'], 'Paste the answer');
    await press(['7', 'Enter', 'C-d'], '');
  });
  expect(snapshot(join(root, 'cases'))).toEqual({ '1.in': '4 5\n', '1.out': '7\n' });
});

test('bundle prints the --solver, or writes it to --out', async () => {
  const root = folder({ ...ONE_CASE, 'solvers/a.js': 'console.log(0)', 'solvers/b.js': SUM });
  const printed = await reef(root, ['bundle', '--solver', 'b']);
  expect(await reef(root, ['bundle', '--solver', 'b', '--out', 'Main.js'])).toMatchObject({
    exitCode: 0,
    stdout: '',
    stderr: expect.stringMatching(/^Wrote Main\.js: .* AC on 1 stored case/),
  });
  expect([printed.exitCode, `${printed.stdout}\n`]).toEqual([0, read(root, 'Main.js')]);
});

test.each([
  ['is wrong', 'export const solve = () => "4";', 'WA'],
  ['needs a newer Node', 'export const solve = () => [3].toSorted().join();', 'toSorted is not a function'],
])('bundle says why it withholds a solver that %s', async (_name, source, message) => {
  const root = folder({ ...ONE_CASE, 'solvers/a.ts': source });
  const { exitCode, stderr } = await reef(root, ['bundle', '--solver', 'a', '--out', 'Main.js']);
  expect([exitCode, stderr, existsSync(join(root, 'Main.js'))]).toEqual([1, expect.stringContaining(message), false]);
});

test('init makes a workspace in the folder that it is given, and --update replaces its Reef', async () => {
  const root = folder();
  expect(await reef(root, ['init', 'mine'])).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('Made a workspace in mine.'),
  });
  write(root, { 'mine/packages/harness/lib/reef.js': 'old' });
  expect(await reef(root, ['init', 'mine', '--update'])).toMatchObject({
    exitCode: 0,
    stdout: 'Updated packages/harness.',
  });
  expect(read(root, 'mine/packages/harness/lib/reef.js')).toMatch(/^#!\/usr/);
});
