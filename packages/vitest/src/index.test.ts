// The built entry, in a vitest run of its own.
import { join } from 'node:path';
import { folder, ONE_CASE, read, runVitest, SUM, under, withReefInstalled } from '@reef/test-support';
import { expect, test } from 'vitest';

const declaring = (argument) => `import { describeProblem } from 'reef/vitest';\nawait describeProblem(${argument});`;
const CASES = { ...ONE_CASE, 'cases/two*.in': '40 2\n', 'cases/two*.out': '42\n' };

async function outcomes(files, ...args) {
  const root = withReefInstalled(folder(files));
  const { all, exitCode } = await runVitest(
    root,
    '--reporter=default',
    '--reporter=json',
    '--outputFile=report.json',
    ...args,
  );
  const tests = JSON.parse(read(root, 'report.json')).testResults.flatMap(({ assertionResults }) => assertionResults);
  return { all, exitCode, statuses: Object.fromEntries(tests.map(({ fullName, status }) => [fullName, status])) };
}

test('each solver and case is a test, a solver that must fail is one, and a failure shows its input and a diff', async () => {
  const { all, exitCode, statuses } = await outcomes({
    ...under('sum', {
      ...CASES,
      'solvers/reference.js': SUM,
      'solvers/three.js': 'console.log("3 ")',
      'solvers/broken.js': 'let let',
      'solvers/wrong-caught.js': 'console.log(3)',
      'solvers/wrong-missed.js': SUM,
      'cases.test.ts': declaring('import.meta.dirname'),
    }),
    'empty/solvers/a.js': SUM,
    'empty.test.ts': declaring("new URL('empty', import.meta.url)"),
  });
  expect([exitCode, statuses]).toEqual([
    1,
    {
      'sum reference 1': 'passed',
      'sum reference two*': 'passed',
      'sum three 1': 'passed',
      'sum three two*': 'failed',
      'sum broken 1': 'failed',
      'sum broken two*': 'failed',
      'sum wrong-caught fails as expected': 'passed',
      'sum wrong-missed fails as expected': 'failed',
    },
  ]);
  expect(all).toMatch(
    /WA on two\*: line 1, token 1: expected "42", found "3"\ninput:\n {2}40 2\nrerun: reef test \.\/sum --solver three --case 'two\*'[\s\S]*Expected: "42"\nReceived: "3"/,
  );
  for (const text of [
    'CE on 1: sum/solvers/broken.js:1',
    'It must be rejected by at least one stored case',
    'empty has no cases',
  ])
    expect(all).toContain(text);
});

test('-t runs only the chosen cases', async () => {
  const log = join(folder(), 'log');
  const logging = `require('fs').appendFileSync(${JSON.stringify(log)}, require('fs').readFileSync(0)); console.log(42);`;
  const { exitCode, statuses } = await outcomes(
    { ...under('sum', { ...CASES, 'solvers/a.js': logging }), 'a.test.js': declaring("'sum'") },
    '-t',
    'a two',
  );
  expect([exitCode, statuses, read(log)]).toEqual([0, { 'sum a 1': 'skipped', 'sum a two*': 'passed' }, '40 2\n']);
});

test.each([
  ['', "needs a problem's folder"],
  ["'sum', { function: 'solution' }", 'takes no options'],
])('describeProblem(%s) is refused', async (argument, text) => {
  const { all, exitCode } = await outcomes({ 'a.test.js': declaring(argument) });
  expect([exitCode, all]).toEqual([1, expect.stringContaining(text)]);
});
