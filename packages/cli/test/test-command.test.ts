import { rmSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import {
  CHECKOUT,
  folder,
  ONE_CASE,
  outputOf,
  PATIENT,
  SUM,
  snapshot,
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

test('the JSON has one cell for each solver and case, in a stable order', async () => {
  const cases = { 'cases/10.in': '5\n', 'cases/10.out': '5\n', 'cases/2.in': '2\n', 'cases/2.out': '2\n' };
  const { version, ok, results, exitCode } = await judge({
    ...cases,
    'solvers/a.js': prints('2\n'),
    'solvers/reference.js': SUM,
  });
  expect([version, ok, exitCode]).toEqual([1, false, 1]);
  expect(results.map((cell) => `${cell.solver} ${cell.case} ${cell.verdict}`)).toEqual([
    'reference 2 AC',
    'reference 10 AC',
    'a 2 AC',
    'a 10 WA',
  ]);
  expect(Object.keys(results[0])).toEqual(['problem', 'solver', 'case', 'verdict', 'cpuMs', 'wallMs', 'peakRssBytes']);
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

describe('expected verdicts', () => {
  test.each([
    ['a rejected wrong-* solver passes', { 'solvers/wrong-a.js': prints('4\n') }, [], 0],
    ['an accepted one fails', { 'solvers/wrong-a.js': SUM }, [], 1],
    ['one that does not compile tests no case, and fails', { 'solvers/wrong-a.js': 'let let' }, [], 1],
    ['other cases than the stored ones need not reject it', { 'solvers/wrong-a.js': SUM }, ['--cases', 'cases'], 0],
    ['a declared verdict passes', { 'solvers/a.js': 'throw 1', 'problem.json': { expect: { a: 'RE' } } }, [], 0],
    [
      'another verdict than the declared one fails',
      { 'solvers/a.js': prints('4\n'), 'problem.json': { expect: { a: 'TLE' } } },
      [],
      1,
    ],
    ['an input with no answer is never a pass', { 'cases/2.in': '1\n' }, [], 1],
  ])('%s', async (_name, files, args, exitCode) => {
    expect((await judge({ ...problem, ...files }, args)).exitCode).toBe(exitCode);
  });
});

describe('files as people save them', () => {
  const echo = 'process.stdout.write(require("fs").readFileSync(0, "utf8") === "한 1\\n2\\n" ? "좋아\\n3\\n" : "no");';
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const forms = {
    crlf: (text) => text.replaceAll('\n', '\r\n'),
    cr: (text) => text.replaceAll('\n', '\r'),
    mark: (text) => `\ufeff${text}`,
    unended: (text) => text.trimEnd(),
    'utf-16le': (text) => utf16(text.replaceAll('\n', '\r\n')),
    'utf-16be': (text) => utf16(text).swap16(),
  };

  test('cases and problem.json in any of them are judged like clean ones, and left alone', async () => {
    const cases = Object.entries(forms).flatMap(([name, save]) => [
      [`cases/${name}.in`, save('한 1\n2\n')],
      [`cases/${name}.out`, save('좋아\n3\n')],
    ]);
    const root = folder({
      ...Object.fromEntries(cases),
      'solvers/a.js': utf16(echo),
      'problem.json': utf16('{\r\n// strict\r\n"compare": "exact",\r\n}'),
    });
    const before = snapshot(root);
    const { results } = await reefJson(root, ['test']);
    expect(results.map(({ verdict }) => verdict)).toEqual(Object.keys(forms).map(() => 'AC'));
    expect(snapshot(root)).toEqual(before);
  });

  test.each([
    [['test/sample-1.in', 'test/sample-1.out'], 'sample-1'],
    [['data/secret/deep/a.in', 'data/secret/deep/a.ans'], 'secret/deep/a'],
    [['input.txt', 'output.txt'], 'input'],
    [['input2.txt', 'output2.txt'], '2'],
    [['testcases/7/input.txt', 'testcases/7/output.txt'], '7'],
    [['cases/A.IN', 'cases/A.OUT'], 'A'],
  ])('the layout %j is read in place', async ([input, answer], name) => {
    const clutter = {
      'cases/._1.in': 'x',
      'cases/1.in~': 'x',
      'cases/1.in.bak': 'x',
      'cases/notes.txt': 'x',
      'a.out': 'x',
    };
    const { results, warnings } = await judge({ [input]: '1 2\n', [answer]: '3\n', 'main.js': SUM, ...clutter });
    expect([results.map((cell) => [cell.case, cell.verdict]), warnings.filter((warning) => warning.problem)]).toEqual([
      [[name, 'AC']],
      [],
    ]);
  });

  test('an answer with no input, and a solver in no known language, are reported', async () => {
    const { stderr } = await judge({ ...problem, 'cases/9.out': '1\n', 'solvers/a.hs': '' });
    expect(stderr).toContain('cases/9.out is an answer with no input');
    expect(stderr).toContain('solvers/a.hs is not judged');
  });

  test("a case that is too large or cannot be read is not the solver's fault", async () => {
    const root = folder({ ...problem, 'cases/2.out': '1\n' });
    truncateSync(join(root, 'cases/1.in'), 1025 * 2 ** 20);
    symlinkSync('nowhere', join(root, 'cases/2.in'));
    const { results, exitCode } = await reefJson(root, ['test']);
    expect([exitCode, ...results.map(({ verdict, detail }) => `${verdict} ${detail.message}`)]).toEqual([
      2,
      'FAIL cases/1.in is 1025 MB, over the limit of 1024 MB.',
      'FAIL Cannot read cases/2.in: no such file or folder.',
    ]);
  });
});

describe('mistakes get one clear message', () => {
  const sum = under('problems/sum', problem);
  test.each([
    [sum, ['test', 'sun'], 'There is no problem "sun", and no folder or file has that path. Did you mean "sum"?'],
    [sum, ['test', '--solver', 'referense'], 'Did you mean "reference"?'],
    [sum, ['test', '--case', '7'], 'sum has no case "7". Choose from: 1.'],
    [sum, ['test', '--shard', '3/2'], 'Expected I/N'],
    [sum, ['test', '--compare', 'float:x'], 'float:EPS'],
    [sum, ['test', '--junit', 'problems'], 'Cannot write problems: it is a folder.'],
    [
      { ...sum, 'problems/sum/problem.json': '{\n"title": x}' },
      ['test'],
      'problems/sum/problem.json is not valid JSON: line 2',
    ],
    [
      { ...sum, 'problems/sum/problem.json': { timeLimitMS: 1 } },
      ['test'],
      'unknown field "timeLimitMS". Did you mean "timeLimitMs"?',
    ],
    [
      { ...sum, 'problems/sum/problem.json': { timeLimitMs: '1s' } },
      ['list'],
      '"timeLimitMs": expected number, received string (found "1s")',
    ],
    [{ ...sum, 'problems/sum/problem.json': '{"title":"a","title":"b"}' }, ['test'], '"title" appears twice'],
    [
      { ...sum, 'problems/sum/problem.json': { version: 2, later: 1 } },
      ['test'],
      'has version 2, but this Reef reads up to 1',
    ],
    [{ ...sum, 'problems/sum/problem.json': ' '.repeat(2 ** 20 + 1) }, ['test'], 'over the limit of 1 MB'],
    [{ ...sum, 'reef.config.json': { languages: { ruby: {} } } }, ['test'], 'needs "extensions" and "run"'],
    [{ 'problems/sum/solvers/a.js': SUM }, ['test'], 'sum has no cases'],
    [under('problems/sum', ONE_CASE), ['test'], 'sum has no solvers'],
    [{}, ['test'], 'Add one with "reef new ID"'],
  ])('%#: %2$s', async (files, args, message) => {
    const { exitCode, stderr } = await reef(workspace(files), args);
    expect([exitCode, stderr.split('\n').length]).toEqual([2, 1]);
    expect(stderr).toContain(message);
  });

  test('a broken problem does not hide the others', async () => {
    const { results, errors, exitCode } = await reefJson(workspace({ ...sum, 'problems/bad/problem.json': '[' }), [
      'test',
    ]);
    expect([exitCode, results.length, errors[0].problem]).toEqual([2, 1, 'bad']);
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

test('with no argument, the problem around the current folder is judged, else all', async () => {
  const root = workspace({ ...under('problems/a', problem), ...under('problems/b', problem) });
  expect((await reefJson(join(root, 'problems/b/cases'), ['list'])).problems).toMatchObject([
    { id: 'b', solvers: ['reference'], cases: ['1'] },
  ]);
  expect((await reefJson(root, ['list'])).problems.map(({ id }) => id)).toEqual(['a', 'b']);
});

test("every command's help has an example", async () => {
  const commands = [...(await reef(CHECKOUT, ['--help'])).stdout.matchAll(/^ {2}(\w+) {2,}/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== 'help');
  expect(commands).toHaveLength(19);
  for (const name of commands)
    expect((await reef(CHECKOUT, [name, '--help'])).stdout, name).toMatch(/Examples?:\n {2}(reef|npm) /);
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
