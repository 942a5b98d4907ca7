// The wiring of reef bench. What it measures is tested through the library.
import { commitAll, described, folder, ONE_CASE, SUM, testWith, under, workspace, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const QUICK = ['--seconds', '0.1'];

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

test('--solver, --function, --cases, --case, --only and --seconds choose what is timed, and for how long', async () => {
  const add = 'function add(a, b) { return a + b; }';
  const root = folder({
    ...under('solvers', { 'reference.js': add, 'other.js': add, 'third.js': add }),
    ...under('more', { 'a.in': '1\n2\n', 'a.out': '3\n', 'b.in': '2\n2\n', 'b.out': '4\n' }),
  });
  const chosen = ['--solver', 'other', '--function', 'add', '--cases', 'more', '--case', 'b', '--only', 'process'];
  const { exitCode, measurements } = await reefJson(root, ['bench', '.', ...chosen, '--seconds', '0.001']);
  expect([exitCode, measurements]).toMatchObject([
    0,
    ['reference', 'other'].map((solver) => ({ solver, kind: 'process', cases: ['b'] })),
  ]);
  // Five rounds are the fewest, and the usual ten seconds would give many more.
  expect(measurements[0].samples.flat()).toHaveLength(5);
});

testWith('cat')('--command races on each --input with --by-case', async () => {
  const root = folder({ 'solvers/reference.js': SUM, ...ONE_CASE, 'big.in': '9\n', 'big.out': '9\n' });
  const { measurements } = await reefJson(root, [
    'bench',
    '.',
    ...QUICK,
    '--only',
    'process',
    '--command',
    'cat',
    '--input',
    'big.in',
    '--by-case',
  ]);
  expect(measurements).toContainEqual(
    expect.objectContaining({ solver: 'command', workload: 'whole process, on big.in' }),
  );
});

testWith('git')('--against with --changed skips what is the same, and warnings go to standard error', async () => {
  const problem = { ...ONE_CASE, 'solvers/reference.js': SUM };
  const root = workspace(under('problems/a', problem));
  await commitAll(root);
  write(root, under('problems/new', problem));
  expect(await reefJson(root, ['bench', '--against', 'HEAD', '--changed'])).toMatchObject({
    exitCode: 0,
    against: 'HEAD',
    comparisons: [],
    stderr: expect.stringContaining('new: it did not exist at HEAD'),
  });
});

test('--scale grows the inputs of --generator', async () => {
  const input = described(".line('n', r.count(1, 2)).generator('two', () => ({ n: 2 }))");
  const root = folder({ 'input.ts': input, 'solvers/reference.js': SUM });
  expect((await reefJson(root, ['bench', '.', '--scale', '--generator', 'two'])).growth).toMatchObject([
    { solver: 'reference', generator: 'two' },
  ]);
});
