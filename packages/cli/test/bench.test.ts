import {
  commitAll,
  folder,
  git,
  ONE_CASE,
  SUM,
  testWith,
  under,
  workspace,
  workspaceWith,
  write,
} from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

// These check what is reported, on solvers a hundred times apart. How finely it can tell is for the benchmarks.
const busy = (rounds) =>
  `let x = 1; for (let i = 0; i < ${rounds}; i++) x = (Math.imul(x, 31) + i) | 0; globalThis.kept = x;`;
const QUICK = ['--seconds', '0.1'];

test('the three kinds of workload are timed, with samples, intervals and the machine', async () => {
  const root = workspaceWith('21609');
  const { ok, comparisons, measurements, machine } = await reefJson(root, [
    'bench',
    '21609',
    ...QUICK,
    '--cases',
    folder({ '1.in': '2 1\n1 1\n0 -1\n', '1.out': '9\n' }),
  ]);
  expect([ok, ...comparisons.map(({ workload, solver, baseline }) => `${workload}: ${solver}/${baseline}`)]).toEqual([
    true,
    ...['block-group BFS, every round', 'gravity and rotation, every round', 'solve, warm', 'whole process'].map(
      (workload) => `${workload}: fast/reference`,
    ),
  ]);
  for (const { ratio, ratioLow, ratioHigh } of comparisons)
    expect([ratioLow <= ratio, ratio <= ratioHigh]).toEqual([true, true]);
  expect(measurements.every(({ samples }) => samples.length >= 5 && samples.flat().every((ms) => ms > 0))).toBe(true);
  expect([measurements.at(-1).startupMs > 0, machine.node]).toEqual([true, process.version]);
});

test('a wrong solver is reported and never ranked, and wrong-* solvers are left out', async () => {
  const root = folder({
    ...ONE_CASE,
    ...under('solvers', { 'reference.js': SUM, 'bad.js': 'console.log(4)', 'wrong-a.js': 'console.log(4)' }),
  });
  const { exitCode, stdout } = await reef(root, ['bench', ...QUICK, '--only', 'process']);
  expect(exitCode).toBe(1);
  expect(stdout).toMatch(/reference .*█\n\nNot ranked: \S+ bad\n {2}WA on 1/);
  expect(stdout).not.toContain('wrong-a');
});

test('a solver that is only right the first time is not timed warm', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/reference.js': 'let calls = 0; exports.solve = () => (calls++ ? "4" : "3");',
  });
  expect(await reefJson(root, ['bench', ...QUICK, '--only', 'warm'])).toMatchObject({
    measurements: [],
    stderr: expect.stringContaining('state is shared between calls'),
  });
});

test.each([
  ['run: () => { throw new Error("boom"); }', 'boom'],
  ['run: () => {}', 'run must return a finite number'],
  ['run: () => ++shared', 'state is shared between calls'],
  ['run: (state) => (state.used++ ? null.x : 1)', undefined],
])('a hot loop with %s', async (run, message) => {
  const bench = `import { hotLoop } from '@reef/harness'; let shared = 0; export default [hotLoop('loop', { reference: { prepare: () => ({ used: 0 }), ${run} } })];`;
  const { errors, exitCode } = await reefJson(folder({ ...ONE_CASE, 'solvers/reference.js': SUM, 'bench.ts': bench }), [
    'bench',
    ...QUICK,
    '--only',
    'loop',
  ]);
  expect([exitCode, errors[0]?.message]).toEqual(message ? [2, expect.stringContaining(message)] : [0, undefined]);
});

testWith('git')("--against uses that revision's grid-utils, and leaves the working tree alone", async () => {
  const library = (rounds) => ({ 'packages/grid-utils/src/index.ts': `export function work() { ${busy(rounds)} }` });
  const solver = "import { work } from '@reef/grid-utils'; export const solve = () => (work(), '3');";
  const root = workspace({ ...library(1000), ...under('problems/a', { ...ONE_CASE, 'solvers/reference.ts': solver }) });
  await commitAll(root);
  const against = (...args) => reefJson(root, ['bench', ...QUICK, '--only', 'warm', '--against', ...args]);
  expect(await against('HEAD', '--changed')).toMatchObject({ exitCode: 0, comparisons: [] });
  write(root, { ...library(100_000), ...under('problems/new', { ...ONE_CASE, 'solvers/reference.js': SUM }) });
  const status = (await git(root, 'status', '--porcelain')).stdout;
  expect(await against('HEAD', '--changed')).toMatchObject({
    exitCode: 1,
    comparisons: [{ solver: 'reference', baseline: 'reference@HEAD', change: 'slower' }],
    stderr: expect.stringContaining('new: it did not exist at HEAD'),
  });
  expect((await git(root, 'status', '--porcelain')).stdout).toBe(status);
  expect(await against('HEAD', 'new')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('new did not exist at HEAD'),
  });
  expect(await against('nope')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('"nope" is not a commit'),
  });
});

test('--scale times growing inputs up to the largest, and checks them', async () => {
  const input = "import { count, record } from '@reef/harness'; export default record().line('n', count(1, 5));";
  const root = folder({
    'input.ts': input,
    'solvers/reference.js': SUM,
    'solvers/bad.js': 'exports.solve = () => "2";',
  });
  const { growth, rejected, exitCode } = await reefJson(root, ['bench', '.', '--scale']);
  expect([exitCode, rejected[0].message]).toEqual([1, expect.stringContaining('WA on size 3')]);
  expect(growth).toMatchObject([
    {
      solver: 'reference',
      points: [2, 3, 4, 5].map((size) => ({ size })),
      limitShare: expect.any(Number),
    },
  ]);
});

test('variants that disagree are not timed', async () => {
  const loop = `import { hotLoop } from '@reef/harness'; const prepare = (input) => input;
    export default [hotLoop('length', { plain: { prepare, run: (input) => input.length }, idle: { prepare, run: () => 0 } }, { agreeOn: 'the length' })];`;
  const root = folder({ 'cases/1.in': '1 2\n', 'cases/1.out': '3\n', 'solvers/reference.js': SUM, 'bench.ts': loop });
  expect(await reefJson(root, ['bench', '.', '--only', 'loop', '--seconds', '0.05'])).toMatchObject({
    ok: false,
    comparisons: [],
    errors: [{ message: expect.stringContaining('idle: it disagrees with plain on the length, in the case 1') }],
    measurements: [{ solver: 'plain', checked: true }],
  });
});

test('loose files race case by case, and one with a memo is ranked by fresh runs only', async () => {
  const count = 'let n = 0; while (n < +text) n++';
  const root = folder({
    '1.in': '1000\n',
    '1.out': '1000\n',
    'plain.js': `exports.solve = (text) => { ${count}; return n + ''; };`,
    'memo.js': `const memo = {}; exports.solve = (text) => { if (memo[text]) return memo[text]; ${count}; return memo[text] = n + ''; };`,
  });
  const { measurements, warnings } = await reefJson(root, [
    'bench',
    'plain.js',
    'memo.js',
    '--by-case',
    '--input',
    '1.in',
    '--command',
    'cat',
    '--seconds',
    '0.05',
  ]);
  expect(measurements.map(({ solver, workload }) => `${solver}: ${workload}`)).toEqual(
    ['plain', 'memo', 'command'].map((name) => `${name}: whole process, on 1.in`),
  );
  expect(warnings[0].message).toContain('memo is left out of "solve, warm"');
});
