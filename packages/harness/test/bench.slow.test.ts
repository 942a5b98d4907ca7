import { benchExitCode } from '@reef/results/exit-codes';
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
import { reefIn } from './engine.ts';

// These check what is reported, on solvers a hundred times apart. How finely it can tell is for the benchmarks.
const busy = (rounds) =>
  `let x = 1; for (let i = 0; i < ${rounds}; i++) x = (Math.imul(x, 31) + i) | 0; globalThis.kept = x;`;
const warning = (text) => expect.arrayContaining([expect.objectContaining({ message: expect.stringContaining(text) })]);

async function bench(root, options) {
  const document = await (await reefIn(root)).bench({ seconds: 0.1, ...options });
  return { ...document, exitCode: benchExitCode(document) };
}

test('the three kinds of workload are timed, with samples, intervals and the machine', async () => {
  const root = workspaceWith('21609');
  const { ok, comparisons, measurements, machine } = await bench(root, {
    problems: ['21609'],
    casesFolder: folder({ '1.in': '2 1\n1 1\n0 -1\n', '1.out': '9\n' }),
  });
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

test('a solver that is only right the first time is not timed warm', async () => {
  const root = folder({
    ...ONE_CASE,
    'solvers/reference.js': 'let calls = 0; exports.solve = () => (calls++ ? "4" : "3");',
  });
  expect(await bench(root, { only: 'warm' })).toMatchObject({
    measurements: [],
    warnings: warning('state is shared between calls'),
  });
});

test.each([
  ['run: () => { throw new Error("boom"); }', 'boom'],
  ['run: () => {}', 'run must return a finite number'],
  ['run: () => ++shared', 'state is shared between calls'],
  ['run: (state) => (state.used++ ? null.x : 1)', undefined],
])('a hot loop with %s', async (run, message) => {
  const loop = `import { hotLoop } from '@reef/harness'; let shared = 0; export default [hotLoop('loop', { reference: { prepare: () => ({ used: 0 }), ${run} } })];`;
  const { errors, exitCode } = await bench(folder({ ...ONE_CASE, 'solvers/reference.js': SUM, 'bench.ts': loop }), {
    only: 'loop',
  });
  expect([exitCode, errors[0]?.message]).toEqual(message ? [2, expect.stringContaining(message)] : [0, undefined]);
});

testWith('git')(
  "a race against a revision uses that revision's grid-utils, and leaves the working tree alone",
  async () => {
    const library = (rounds) => ({ 'packages/grid-utils/src/index.ts': `export function work() { ${busy(rounds)} }` });
    const solver = "import { work } from '@reef/grid-utils'; export const solve = () => (work(), '3');";
    const root = workspace({
      ...library(1000),
      ...under('problems/a', { ...ONE_CASE, 'solvers/reference.ts': solver }),
    });
    await commitAll(root);
    const against = (revision, options) => bench(root, { only: 'warm', against: revision, ...options });
    expect(await against('HEAD', { changed: true })).toMatchObject({ exitCode: 0, comparisons: [] });
    write(root, { ...library(100_000), ...under('problems/new', { ...ONE_CASE, 'solvers/reference.js': SUM }) });
    const status = (await git(root, 'status', '--porcelain')).stdout;
    expect(await against('HEAD', { changed: true })).toMatchObject({
      exitCode: 1,
      comparisons: [{ solver: 'reference', baseline: 'reference@HEAD', change: 'slower' }],
      warnings: warning('new: it did not exist at HEAD'),
    });
    expect((await git(root, 'status', '--porcelain')).stdout).toBe(status);
    await expect(against('HEAD', { problems: ['new'] })).rejects.toMatchObject({
      name: 'ReefError',
      message: expect.stringContaining('new did not exist at HEAD'),
    });
    await expect(against('nope')).rejects.toMatchObject({
      name: 'ReefError',
      message: expect.stringContaining('"nope" is not a commit'),
    });
  },
);

test('scaling times growing inputs up to the largest, and checks them', async () => {
  const input = "import { count, record } from '@reef/harness'; export default record().line('n', count(1, 5));";
  const root = folder({
    'input.ts': input,
    'solvers/reference.js': SUM,
    'solvers/bad.js': 'exports.solve = () => "2";',
  });
  const { growth, rejected, exitCode } = await bench(root, { problems: ['.'], scale: true });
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
  expect(await bench(root, { problems: ['.'], only: 'loop', seconds: 0.05 })).toMatchObject({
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
  const { measurements, warnings } = await bench(root, {
    problems: ['plain.js', 'memo.js'],
    byCase: true,
    inputs: ['1.in'],
    command: 'cat',
    seconds: 0.05,
  });
  expect(measurements.map(({ solver, workload }) => `${solver}: ${workload}`)).toEqual(
    ['plain', 'memo', 'command'].map((name) => `${name}: whole process, on 1.in`),
  );
  expect(warnings[0].message).toContain('memo is left out of "solve, warm"');
});
