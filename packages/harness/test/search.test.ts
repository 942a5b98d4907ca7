// What a pass rests on, and the ways in which it could be false.
import { stressExitCode } from '@reef/results/exit-codes';
import { described, folder, generatorInC, inC, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const withC = testWith('cc');
const LIST = described(".line('n', r.count(1, 100000)).line('a', r.list('n', r.int(100000, 1000000)))");
const problem = (mine, files = { 'input.ts': LIST }) =>
  folder({ 'solvers/reference.c': inC('sum'), 'solvers/mine.c': mine, ...files });
async function stress(root, options) {
  const document = await (await reefIn(root)).stress({
    problem: '.',
    solver: 'mine',
    seed: 1,
    save: false,
    ...options,
  });
  return { ...document, exitCode: stressExitCode(document) };
}
const RIGHT = inC('sum + 0');

withC('a pass says how many different inputs it rests on, and of what sizes', async () => {
  const root = problem(RIGHT);
  const document = await stress(root, { runs: 60 });
  expect(document).toMatchObject({ outcome: 'agrees', exitCode: 0, runs: 60, sizes: { min: 1, max: 100_000 } });
  expect([document.distinctRuns > 40, document.largestInputBytes > 600_000]).toEqual([true, true]);
  expect(await stress(root, { runs: 30, size: 7 })).toMatchObject({ runs: 30, sizes: { min: 7, max: 7 } });
});

withC('an overflow that needs a large input is found within a few runs, unless maxSize rules it out', async () => {
  const root = problem(inC('(int)sum'));
  expect(await stress(root, { runs: 6, shrinkSeconds: 0.2 })).toMatchObject({
    outcome: 'differs',
    exitCode: 1,
  });
  expect(await stress(root, { runs: 30, maxSize: 50 })).toMatchObject({
    outcome: 'agrees',
    sizes: { max: 50 },
  });
});

withC('a reference that gets too slow is not broken, and the search stays below that size', async () => {
  const slow = inC('sum', 'for (volatile long long i = 0; n > 5000 && i < 1e11; i++)');
  const document = await stress(
    problem(RIGHT, { 'input.ts': LIST, 'solvers/reference.c': slow, 'problem.json': { timeLimitMs: 100 } }),
    { runs: 25, seconds: 5 },
  );
  expect(document).toMatchObject({
    outcome: 'agrees',
    runs: 25,
    notes: [expect.stringContaining('The reference is too slow at size')],
  });
  expect(document.sizes.max).toBeLessThan(5000);
});

withC('one input, or too few, is inconclusive, with the remedy', async () => {
  const same = await stress(problem(RIGHT, { 'generators/g.c': generatorInC('puts("1 2")') }), { runs: 30 });
  expect(same).toMatchObject({
    ok: false,
    exitCode: 3,
    distinctRuns: 1,
    message: expect.stringContaining('Seed its random numbers'),
  });
  const few = await stress(problem(`#include <unistd.h>\n${inC('sum', 'usleep(200000)')}`), { seconds: 0.3 });
  expect(few).toMatchObject({
    outcome: 'inconclusive',
    exitCode: 3,
    message: expect.stringContaining('Raise --seconds'),
  });
});

withC('a run that is still going when time ends is judged, and shrinking a TLE soon stops', async () => {
  const hanging = problem(inC('sum', 'for (volatile long long i = 0; n > 1 && i < 1e11; i++)'));
  expect(await stress(hanging, { seconds: 0.1, timeLimitMs: 400 })).toMatchObject({
    counterexample: { verdict: 'TLE' },
    notes: [],
  });
});

withC('a solver is not set against itself, and the starter case does not break a right reference', async () => {
  const root = problem(RIGHT, { 'input.ts': LIST, 'cases/starter-sum.in': '20 22\n', 'cases/starter-sum.out': '42\n' });
  await expect(stress(root, { solver: 'reference' })).rejects.toMatchObject({
    name: 'ReefError',
    message: expect.stringContaining('could only agree with itself'),
  });
  expect((await stress(root, { runs: 3 })).outcome).toBe('agrees');
});

test.each([
  [
    'module state',
    'let room = 4; exports.solve = (text) => { const n = parseInt(text); if (n > room) room *= 2; return Math.min(n, room) + ""; };',
  ],
  [
    'an exit code',
    'exports.solve = (text) => { if (parseInt(text) > 8) process.exitCode = 1; return parseInt(text) + ""; };',
  ],
  [
    'late output',
    'exports.solve = (text) => { if (parseInt(text) > 8) process.once("exit", () => console.log(" late")); return parseInt(text) + ""; };',
  ],
])('a warm run does not hide %s', async (_name, mine) => {
  const input = described(".line('n', r.count(1, 60)).line('a', r.list('n', r.int(1, 9)))");
  const root = folder({
    'input.ts': input,
    'solvers/reference.js': 'exports.solve = (text) => parseInt(text) + "";',
    'solvers/mine.js': mine,
  });
  expect((await stress(root, { runs: 200, shrinkSeconds: 0.1 })).outcome).toBe('differs');
});

withC('a failure found on a large input starts shrinking from a tiny one that fails too', async () => {
  // No single step keeps this failure, and only the fresh inputs of size 8 share it.
  const root = problem(inC('sum + (n == 5000 || n == 8)'), {
    'input.ts': described(".line('n', r.count(1, 5000)).line('a', r.list('n', r.int(0, 9)))"),
  });
  const { counterexample } = await stress(root, { size: 'max', shrinkSeconds: 3 });
  expect(counterexample.input).toMatch(/^8\n/);
});
