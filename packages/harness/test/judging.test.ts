// Which problems, solvers and cases are judged, and what is asked of each solver.
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import { ONE_CASE, SUM, under, workspace } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge, reefIn } from './engine.ts';

const prints = (text) => `process.stdout.write(${JSON.stringify(text)});`;
const problem = { 'solvers/reference.js': SUM, ...ONE_CASE };

test('the document has one cell for each solver and case, in a stable order', async () => {
  const cases = { 'cases/10.in': '5\n', 'cases/10.out': '5\n', 'cases/2.in': '2\n', 'cases/2.out': '2\n' };
  const document = await judge({
    ...cases,
    'solvers/a.js': prints('2\n'),
    'solvers/reference.js': SUM,
  });
  const { version, ok, results } = document;
  expect([version, ok, testExitCode(document)]).toEqual([1, false, 1]);
  expect(results.map((cell) => `${cell.solver} ${cell.case} ${cell.verdict}`)).toEqual([
    'reference 2 AC',
    'reference 10 AC',
    'a 2 AC',
    'a 10 WA',
  ]);
  expect(Object.keys(results[0])).toEqual(['problem', 'solver', 'case', 'verdict', 'cpuMs', 'wallMs', 'peakRssBytes']);
});

describe('expected verdicts', () => {
  test.each([
    ['a rejected wrong-* solver passes', { 'solvers/wrong-a.js': prints('4\n') }, {}, 0],
    ['an accepted one fails', { 'solvers/wrong-a.js': SUM }, {}, 1],
    ['one that does not compile tests no case, and fails', { 'solvers/wrong-a.js': 'let let' }, {}, 1],
    ['other cases than the stored ones need not reject it', { 'solvers/wrong-a.js': SUM }, { casesFolder: 'cases' }, 0],
    ['a declared verdict passes', { 'solvers/a.js': 'throw 1', 'problem.json': { expect: { a: 'RE' } } }, {}, 0],
    [
      'another verdict than the declared one fails',
      { 'solvers/a.js': prints('4\n'), 'problem.json': { expect: { a: 'TLE' } } },
      {},
      1,
    ],
    ['an input with no answer is never a pass', { 'cases/2.in': '1\n' }, {}, 1],
  ])('%s', async (_name, files, options, exitCode) => {
    expect(testExitCode(await judge({ ...problem, ...files }, options))).toBe(exitCode);
  });
});

test('with no argument, the problem around the current folder is judged, else all', async () => {
  const listIn = async (cwd) => (await reefIn(cwd)).list();
  const root = workspace({ ...under('problems/a', problem), ...under('problems/b', problem) });
  expect((await listIn(join(root, 'problems/b/cases'))).problems).toMatchObject([
    { id: 'b', solvers: ['reference'], cases: ['1'] },
  ]);
  expect((await listIn(root)).problems.map(({ id }) => id)).toEqual(['a', 'b']);
});

test('allowances are opt-in, and a limit in the options is final', async () => {
  const limits = async (settings, options) =>
    (await judge({ ...problem, 'problem.json': { timeLimitMs: 1000, ...settings } }, options)).solvers[0];
  expect(await limits({})).toMatchObject({ timeLimitMs: 1000, memoryLimitMb: 512 });
  expect(await limits({ allowances: true })).toMatchObject({ timeLimitMs: 5000, memoryLimitMb: 1024 });
  expect(await limits({ allowances: true }, { timeLimitMs: 900 })).toMatchObject({ timeLimitMs: 900 });
});
