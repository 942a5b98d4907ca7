// The wiring of reef stress, gen and validate. What they find is tested through the library.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import {
  described,
  folder,
  inC,
  outputOf,
  PATIENT,
  read,
  SUM,
  snapshot,
  testWith,
  workspaceWith,
} from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { reef, reefJson, runPrinted } from './command.ts';

const LIST = ".line('n', r.count(1, 50)).line('a', r.list('n', r.int(0, 100)))";
const sum = (mine, extra = {}) =>
  folder({ 'input.ts': described(LIST), 'solvers/reference.js': SUM, 'solvers/mine.js': mine, ...extra });
const RIGHT = `${SUM}// This one is mine.`;
const MINE = ['stress', '.', '--solver', 'mine'];

describe('stress', () => {
  test('a pass prints what it rests on, which --runs, --size, --seed and --no-stored decide', async () => {
    const root = sum(RIGHT, { 'cases/1.in': '1\n2\n', 'cases/1.out': '3\n' });
    expect(await reef(root, [...MINE, '--runs', '30', '--size', '7', '--seed', '5', '--no-stored'])).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/0 stored cases and 30 generated inputs: \d+ different, size 7, \d+.*seed 5,/),
    });
  });

  test('--command, --reference, --generator and --validator replace the parts of a problem', async () => {
    const root = sum(RIGHT, {
      'other/brute.js': 'exports.solve = () => "trusted";',
      'other/gen.js': 'console.log(777)',
      'other/valid.js': 'process.exit(require("fs").readFileSync(0, "utf8") === "777\\n" ? 0 : 3)',
      'input.ts': described(".line('n', r.int(1, 999))"),
    });
    const parts = ['--reference', 'other/brute.js', '--generator', 'other/gen.js', '--validator', 'other/valid.js'];
    expect(await reefJson(root, ['stress', '.', '--command', 'node -p 1', ...parts])).toMatchObject({
      exitCode: 1,
      counterexample: {
        input: '777\n',
        expected: expect.stringContaining('trusted'),
        actual: '1\n',
        origin: expect.stringContaining('other/gen.js'),
      },
    });
  });

  test('--function, --max-size and --seconds shape the search', async () => {
    const root = folder({
      'input.ts': described(".line('n', r.count(1, 5000)).line('k', r.int(1, 1000)).arguments('n', 'k')"),
      'solvers/reference.js': 'function add(n, k) { return n + k; }',
      'solvers/mine.js': 'function add(n, k) { return n + k + (n > 3); }',
    });
    const { counterexample, sizes, searchMs } = await reefJson(root, [
      ...MINE,
      '--function',
      'add',
      '--max-size',
      '3',
      '--seconds',
      '0.3',
    ]);
    expect([counterexample, sizes.max <= 3, searchMs < 9000]).toEqual([null, true, true]);
  });

  test('--input is shrunk for --shrink-seconds, --no-save stores nothing, and the rerun keeps the limits and --debug', async () => {
    const root = sum('console.log(-1)', { 'big.txt': `40\n${'99 '.repeat(40)}\n` });
    const before = snapshot(root);
    const limits = ['--time-limit', '4321', '--memory-limit', '321', '--debug'];
    const { exitCode, stdout, stderr } = await reef(root, [
      ...MINE,
      '--input',
      'big.txt',
      '--shrink-seconds',
      '0.001',
      '--no-save',
      ...limits,
    ]);
    expect([exitCode, stderr, snapshot(root)]).toEqual([1, expect.stringContaining('cut short'), before]);
    expect(stdout).toMatch(/input:\n\s+40\n[\s\S]*Not saved as a case/);
    expect(/rerun: (.*)/.exec(stdout)[1]).toContain(limits.join(' '));
  });

  test('--slowest prints the slowest input', async () => {
    expect((await reef(sum(RIGHT), [...MINE, '--slowest', '--runs', '2'])).stdout).toMatch(
      /Slowest: .* of the time limit.*cases.slowest-/,
    );
  });

  test('a broken part exits 2, with the error as JSON', async () => {
    expect(await reefJson(sum(RIGHT, { 'input.ts': 'export default 1;' }), MINE)).toMatchObject({
      exitCode: 2,
      error: expect.stringContaining('input.ts must export a description'),
    });
  });

  test('Ctrl-C keeps the smallest failure so far', async () => {
    const marks = folder();
    const slow = `require('fs').writeFileSync(${JSON.stringify(marks)} + '/' + process.pid, ''); setTimeout(() => console.log(-1), 300);`;
    const root = sum(slow, { 'big.txt': `40\n${'99 '.repeat(40)}\n` });
    const child = reef(root, ['stress', '.', '--solver', 'mine', '--input', 'big.txt']);
    const output = outputOf(child);
    await expect.poll(() => readdirSync(marks).length, PATIENT).toBeGreaterThan(1);
    child.kill('SIGINT');
    expect((await child).exitCode).toBe(1);
    expect(output()).toMatch(/Shrinking was interrupted[\s\S]*Saved as cases\/stress-/);
  });

  testWith('cc')('Ctrl-C before twenty inputs is inconclusive', async () => {
    const started = join(folder(), 'started');
    const solver = `#include <unistd.h>\n${inC('sum', `fclose(fopen(${JSON.stringify(started)}, "w")); sleep(4)`)}`;
    const root = folder({ 'input.ts': described(LIST), 'solvers/reference.c': inC('sum'), 'solvers/mine.c': solver });
    const child = reef(root, ['stress', '.', '--solver', 'mine', '--max-size', '10', '--seconds', '60']);
    await expect.poll(() => existsSync(started), PATIENT).toBe(true);
    child.kill('SIGINT');
    expect(await child).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('interrupted after') });
  });

  testWith('sh')('a mistake in 21609 is shrunk to a tiny board, and the printed command replays it', async () => {
    const root = workspaceWith('21609');
    const { stdout } = await reef(root, [
      'stress',
      '21609',
      '--solver',
      'wrong-rainbow-anchor',
      '--seed',
      '1',
      '--no-stored',
    ]);
    expect(stdout).toMatch(/input:\n\s+3 \d\n/);
    const replay = await runPrinted(root, /replay: (.*)/.exec(stdout)[1]);
    expect(replay.stdout).toMatch(/first difference is at frame \d+, "round \d: group"/);
  });
});

test('validate prints each fault and a count, for the stored cases, for files and for --cases', async () => {
  const root = sum('', {
    'cases/1.in': '2\n1 2\n',
    'cases/2.in': '2\n1 200\n',
    'short.txt': '2\n1\n',
    'more/1.in': '1\n1\n',
  });
  expect(await reef(root, ['validate'])).toMatchObject({
    exitCode: 1,
    stdout: 'cases/2.in: line 2: a[1] is 200, above its maximum of 100\n1 of 2 inputs valid.',
  });
  expect((await reef(root, ['validate', '.', 'short.txt'])).stdout).toContain('short.txt: line 2: a[1] is missing');
  expect(await reef(root, ['validate', '--cases', 'more'])).toMatchObject({
    exitCode: 0,
    stdout: '1 of 1 input valid.',
  });
  expect((await reefJson(root, ['validate', '--input', 'short.txt'])).inputs).toMatchObject([
    { file: 'short.txt', valid: false },
  ]);
});

test('gen lists generators, prints an input, and saves inputs under their own names or a given one', async () => {
  const root = sum('', { 'input.ts': described(`${LIST}.generator('one', () => ({ n: 1, a: [7] }))`) });
  const gen = async (...args) => (await reef(root, ['gen', ...args])).stdout;
  expect((await gen('--list')).split('\n')).toEqual(expect.arrayContaining(['random', 'one']));
  const printed = await gen('--size', 'max', '--seed', '4');
  expect(printed).toMatch(/^50\n(\d+ ){49}\d+$/);
  expect(await gen('--size', 'max', '--seed', '4', '--count', '2', '--save')).toBe(
    'Saved cases/random-50-4.in\nSaved cases/random-50-5.in',
  );
  await gen('--generator', 'one', '--name', 'seven');
  expect([read(root, 'cases/random-50-4.in'), read(root, 'cases/seven.in')]).toEqual([`${printed}\n`, '1\n7\n']);
});
