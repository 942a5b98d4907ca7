// The flags of "reef test", and what it prints.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import {
  CHECKOUT,
  folder,
  ONE_CASE,
  outputOf,
  PATIENT,
  SUM,
  testWith,
  under,
  workspace,
  write,
} from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge, reef, reefJson, runPrinted } from './command.ts';

const prints = (text) => `process.stdout.write(${JSON.stringify(text)});`;
const problem = { 'solvers/reference.js': SUM, ...ONE_CASE };

test('the problems of this repository are judged by id, and their cases are valid', async () => {
  const { exitCode, solvers } = await reefJson(CHECKOUT, ['test', '20058', '21610']);
  expect([exitCode, solvers.filter(({ solver }) => solver === 'reference').length]).toEqual([0, 2]);
  expect((await reef(CHECKOUT, ['validate'])).exitCode).toBe(0);
});

test('the flags that choose solvers and cases, and say how to judge them, reach the engine', async () => {
  const { results, solvers, exitCode } = await judge(
    {
      ...problem,
      'solvers/half.js': 'function half(n) { return n / 2; }',
      ...under('more', { 'near.in': '1\n', 'near.out': '0.501\n', 'far.in': '1\n', 'far.out': '9\n', 'unused.in': '' }),
    },
    [
      ...['--solver', 'half', '--cases', 'more', '--case', 'near', '--case', 'far'],
      ...['--function', 'half', '--compare', 'float:0.01', '--debug', '--time-limit', '9000', '--memory-limit', '300'],
    ],
  );
  expect([exitCode, ...results.map((cell) => `${cell.solver} ${cell.case} ${cell.verdict}`).sort()]).toEqual([
    1,
    'half far WA',
    'half near AC',
  ]);
  expect(solvers).toMatchObject([{ timeLimitMs: 9000, memoryLimitMb: 300 }]);
  expect(results.find(({ detail }) => detail).detail.rerun).toContain('--debug');
});

testWith('sh')('--command, --input and --jobs reach the engine, and warnings go to standard error', async () => {
  // Two runs at once would both want the lock.
  const lock = join(folder(), 'lock');
  const { results, exitCode, stderr } = await judge(
    { ...problem, ...under('more', { 'a.in': '1 2\n', 'b.in': '3 0\n' }), 'solvers/a.hs': '' },
    [
      ...['--command', `mkdir '${lock}' && sleep 0.1 && rmdir '${lock}' && echo 3`],
      ...['--input', 'more/a.in', '--input', 'more/b.in', '--jobs', '1'],
    ],
  );
  expect([exitCode, ...results.map((cell) => `${cell.solver} ${cell.case} ${cell.verdict}`)]).toEqual([
    0,
    'command more/a.in AC',
    'command more/b.in AC',
  ]);
  expect(stderr).toContain('warning: solvers/a.hs is not judged');
});

test('--verbose shows each case with its standard error', async () => {
  const root = folder({
    'a.js': `console.error('thinking');${prints('1\n')}`,
    'a1.in': '',
    'a1.out': '1\n',
    'a-big.in': '',
  });
  expect((await reef(root, ['test', 'a.js', '--case', 'a?', '--verbose'])).stdout).toMatch(
    /^a\.js a +a1 +AC +[\d.]+ ms .*\n {2}\| thinking\n\n/,
  );
});

testWith('sh')('a wrong answer shows where, with nothing raw, and a command that reruns that cell', async () => {
  const name = "it's $(a) 문제";
  const root = workspace(
    under(`problems/${name}`, {
      [`solvers/${name}.js`]: `console.error('\\x1b[2Joops');${prints('a\n3 \x1b[31m4\t \n')}`,
      [`cases/${name}.in`]: 'x\n'.repeat(500),
      [`cases/${name}.out`]: 'a\n3 4\n',
      'cases/z.in': '',
      'cases/z.out': '',
    }),
  );
  const { stdout, all } = await reef(root, ['test', '--case', name]);
  expect(stdout).toContain('line 2, token 2: expected "4", found "\\e[31m4"');
  expect(stdout).toContain('> 2 | 3 \\e[31m4\\t·');
  expect(stdout).toContain('(1,000 bytes in all)');
  expect(stdout).toContain('\\e[2Joops');
  expect(all).not.toContain('\x1b');
  const rerun = await runPrinted(root, /rerun: (.*)/.exec(stdout)[1]);
  expect([rerun.exitCode, rerun.stdout]).toEqual([1, expect.stringContaining('(1 run of 1 solver)')]);
});

test('colour follows FORCE_COLOR and NO_COLOR', async () => {
  const root = folder(problem);
  expect((await reef(root, ['test'], { env: { FORCE_COLOR: '1', NO_COLOR: '' } })).stdout).toContain('\x1b[32mAC');
  expect((await reef(root, ['test'], { env: { FORCE_COLOR: '1', NO_COLOR: '1' } })).all).not.toContain('\x1b');
});

describe('mistakes get one clear message', () => {
  const sum = under('problems/sum', problem);
  test.each([
    [['test', 'sun'], 'There is no problem "sun"'],
    [['test', '--shard', '3/2'], 'Expected I/N'],
    [['test', '--compare', 'float:x'], 'float:EPS'],
    [['test', '--junit', 'problems'], 'Cannot write problems: it is a folder.'],
  ])('%j says: %s', async (args, message) => {
    const { exitCode, stderr } = await reef(workspace(sum), args);
    expect([exitCode, stderr.split('\n').length]).toEqual([2, 1]);
    expect(stderr).toContain(message);
  });

  test('a broken problem among others is an error beside their results', async () => {
    expect(await reef(workspace({ ...sum, 'problems/bad/problem.json': '[' }), ['test'])).toMatchObject({
      exitCode: 2,
      stdout: expect.stringMatching(/^sum +reference +AC/m),
      stderr: expect.stringContaining('error: problems/bad/problem.json is not valid JSON'),
    });
  });

  test('with --json, an error is a document too', async () => {
    expect(await reefJson(workspace(), ['test', 'x'])).toMatchObject({
      version: 1,
      ok: false,
      exitCode: 2,
      error: expect.stringContaining('"x"'),
    });
  });
});

test("every command's help has an example", async () => {
  const commands = [...(await reef(CHECKOUT, ['--help'])).stdout.matchAll(/^ {2}(\w+) {2,}/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== 'help');
  expect([commands.length, commands.slice(0, 3)]).toEqual([24, ['test', 'stress', 'explain']]);
  const helps = await Promise.all(commands.map((name) => reef(CHECKOUT, [name, '--help'])));
  for (const [at, { stdout }] of helps.entries()) expect(stdout, commands[at]).toMatch(/Examples?:\n {2}(reef|npm) /);
});

test('--watch reruns what a saved file affects, and survives a broken one', async () => {
  const library = (extra) => ({ 'packages/grid-utils/src/index.ts': `export const answer = ${extra};` });
  const root = workspace({
    ...library(3),
    ...under('problems/a', {
      ...problem,
      'solvers/user.ts': "import { answer } from '@reef/grid-utils'; console.log(answer);",
    }),
  });
  const child = reef(root, ['test', '--watch']);
  const output = outputOf(child);
  const after = async (change, expected) => {
    const from = output().length;
    change();
    await expect.poll(() => output().slice(from), PATIENT).toMatch(expected);
  };
  try {
    await after(() => {}, /All as expected: 2 runs[\s\S]*Watching/);
    await after(() => write(root, library(4)), /found "4"[\s\S]*\(1 run of 1 solver\)[\s\S]*Watching/);
    await after(() => write(root, library('(')), /CE a user[\s\S]*Watching/);
    await after(() => write(root, library(3)), /All as expected: 1 run[\s\S]*Watching/);
    await after(() => write(root, { 'problems/a/problem.json': '{' }), /not valid JSON/);
    await after(() => rmSync(join(root, 'problems/a/problem.json')), /All as expected: 2 runs[\s\S]*Watching/);
    await after(() => write(root, { 'problems/a/cases/1.out': '9\n' }), /2 solvers not as expected/);
  } finally {
    child.kill();
  }
});
