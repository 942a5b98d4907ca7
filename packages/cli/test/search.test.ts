// What a pass rests on, and the ways in which it could be false.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { described, folder, generatorInC, inC, PATIENT, read, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, reefJson } from './command.ts';

const withC = testWith('cc');
const LIST = described(".line('n', r.count(1, 100000)).line('a', r.list('n', r.int(100000, 1000000)))");
const problem = (mine, files = { 'input.ts': LIST }) =>
  folder({ 'solvers/reference.c': inC('sum'), 'solvers/mine.c': mine, ...files });
const stress = (root, ...args) =>
  reefJson(root, ['stress', '.', '--solver', 'mine', '--seed', '1', '--no-save', ...args]);
const RIGHT = inC('sum + 0');

withC('a pass says how many different inputs it rests on, and of what sizes', async () => {
  const root = problem(RIGHT);
  const document = await stress(root, '--runs', '60');
  expect(document).toMatchObject({ outcome: 'agrees', exitCode: 0, runs: 60, sizes: { min: 1, max: 100_000 } });
  expect([document.distinctRuns > 40, document.largestInputBytes > 600_000]).toEqual([true, true]);
  expect((await reef(root, ['stress', '.', '--solver', 'mine', '--runs', '30', '--size', '7'])).stdout).toMatch(
    /30 generated inputs: \d+ different, size 7, \d+/,
  );
});

withC('an overflow that needs a large input is found within a few runs, unless --max-size rules it out', async () => {
  const root = problem(inC('(int)sum'));
  expect(await stress(root, '--runs', '6', '--shrink-seconds', '0.2')).toMatchObject({
    outcome: 'differs',
    exitCode: 1,
  });
  expect(await stress(root, '--runs', '30', '--max-size', '50')).toMatchObject({
    outcome: 'agrees',
    sizes: { max: 50 },
  });
});

withC('a reference that gets too slow is not broken, and the search stays below that size', async () => {
  const slow = inC('sum', 'for (volatile long long i = 0; n > 5000 && i < 1e11; i++)');
  const document = await stress(
    problem(RIGHT, { 'input.ts': LIST, 'solvers/reference.c': slow, 'problem.json': { timeLimitMs: 100 } }),
    '--runs',
    '25',
    '--seconds',
    '5',
  );
  expect(document).toMatchObject({
    outcome: 'agrees',
    runs: 25,
    notes: [expect.stringContaining('The reference is too slow at size')],
  });
  expect(document.sizes.max).toBeLessThan(5000);
});

withC('one input, or too few, is inconclusive, with the remedy', async () => {
  const same = await stress(problem(RIGHT, { 'generators/g.c': generatorInC('puts("1 2")') }), '--runs', '30');
  expect(same).toMatchObject({
    ok: false,
    exitCode: 3,
    distinctRuns: 1,
    message: expect.stringContaining('Seed its random numbers'),
  });
  const few = await stress(problem(`#include <unistd.h>\n${inC('sum', 'usleep(200000)')}`), '--seconds', '0.3');
  expect(few).toMatchObject({
    outcome: 'inconclusive',
    exitCode: 3,
    message: expect.stringContaining('Raise --seconds'),
  });
});

withC('a run that is still going when time ends is judged, and shrinking a TLE soon stops', async () => {
  const hanging = problem(inC('sum', 'for (volatile long long i = 0; n > 1 && i < 1e11; i++)'));
  expect(await stress(hanging, '--seconds', '0.1', '--time-limit', '400')).toMatchObject({
    counterexample: { verdict: 'TLE' },
    notes: [],
  });
});

withC('a solver is not set against itself, and the starter case does not break a right reference', async () => {
  const root = problem(RIGHT, { 'input.ts': LIST, 'cases/starter-sum.in': '20 22\n', 'cases/starter-sum.out': '42\n' });
  expect((await reefJson(root, ['stress', '.', '--solver', 'reference'])).error).toContain(
    'could only agree with itself',
  );
  expect((await stress(root, '--runs', '3')).outcome).toBe('agrees');
});

withC('Ctrl-C before twenty inputs is inconclusive', async () => {
  const started = join(folder(), 'started');
  const solver = `#include <unistd.h>\n${inC('sum', `fclose(fopen(${JSON.stringify(started)}, "w")); sleep(4)`)}`;
  const child = reef(problem(solver), ['stress', '.', '--solver', 'mine', '--max-size', '10', '--seconds', '60']);
  await expect.poll(() => existsSync(started), PATIENT).toBe(true);
  child.kill('SIGINT');
  expect(await child).toMatchObject({ exitCode: 3, stdout: expect.stringContaining('Ctrl-C came after') });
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
  expect((await stress(root, '--runs', '200', '--shrink-seconds', '0.1')).outcome).toBe('differs');
});

test('a validator that only defines a function is noticed, and one beside input.ts is asked too', async () => {
  const files = { 'cases/1.in': '5\n', 'cases/1.out': '5\n', 'input.ts': described(".line('n', r.int(1, 9))") };
  expect(
    (await reef(folder({ ...files, 'validator.ts': 'export const validate = () => false;' }), ['validate', '.']))
      .stderr,
  ).toContain('accepts anything');
  expect((await reef(folder({ ...files, 'validator.js': 'process.exit(3)' }), ['validate', '.'])).exitCode).toBe(1);
});

const LARGE_LIST = described(".line('n', r.count(1, 100000)).line('a', r.list('n', r.int(1, 1000000000)))");
const TREE = described(".line('n', r.count(2, 100000)).line('edges', r.tree('n'))");
const READ =
  '#include <stdio.h>\nint n, a[200001], t; void go(int from, int to);\nint main(void) { scanf("%d", &n); for (int i = 0; scanf("%d", a + i) == 1; i++); go(0, n); printf("%d\\n", n); }\n';

for (const [name, input, file, source, verdict] of [
  [
    'an insertion sort',
    LARGE_LIST,
    'mine.c',
    `${READ}void go(int from, int to) { for (int i = 1; i < to; i++) for (int j = i; j && a[j] < a[j - 1]; j--) t = a[j], a[j] = a[j - 1], a[j - 1] = t; }`,
    'TLE',
  ],
  [
    'a first-pivot quicksort',
    LARGE_LIST,
    'mine.c',
    `${READ}void go(int from, int to) { if (to - from < 2) return; int m = from; for (int i = from + 1; i < to; i++) if (a[i] < a[from]) t = a[++m], a[m] = a[i], a[i] = t; t = a[m], a[m] = a[from], a[from] = t; go(from, m); go(m + 1, to); }`,
    'TLE',
  ],
  [
    'a plain union-find',
    TREE,
    'mine.c',
    `${READ}int up[100001]; int top(int v) { while (up[v]) v = up[v]; return v; } void go(int from, int to) { for (int i = 0; i < to - 1; i++) up[top(a[2 * i])] = top(a[2 * i + 1]); }`,
    'TLE',
  ],
  [
    'a recursive DFS',
    TREE,
    'mine.py',
    'n = int(input())\nnear = [[] for _ in range(n + 1)]\nfor _ in range(n - 1):\n    a, b = map(int, input().split())\n    near[a].append(b)\n    near[b].append(a)\ndef size(v, up): return 1 + sum(size(w, v) for w in near[v] if w != up)\nprint(size(1, 0))',
    'RE',
  ],
]) {
  testWith('cc', 'python3')(`--slowest breaks ${name}, from a plain description`, async () => {
    const root = folder({
      'input.ts': input,
      'solvers/reference.c': inC('n'),
      [`solvers/${file}`]: source,
      'problem.json': { timeLimitMs: verdict === 'TLE' ? 500 : 5000 },
    });
    expect(
      (await stress(root, '--slowest', '--seconds', '60', ...(verdict === 'RE' ? ['--shrink-seconds', '0.1'] : [])))
        .counterexample.verdict,
    ).toBe(verdict);
  });
}

withC('--slowest saves the worst of the generated inputs, and says what limit parts the solvers', async () => {
  const spinning = (factor) => inC('sum', `for (volatile long long i = 0; i < n * ${factor}; i++)`);
  const root = problem(spinning(1e6), {
    'generators/g.c': generatorInC('printf("%d 1\\n", seed % 3 ? 1 : 20)'),
    'solvers/slow.c': spinning(1e8),
    'problem.json': { timeLimitMs: 400, expect: { slow: 'TLE' } },
  });
  const { slowest, timeLimitAdvice, exitCode } = await reefJson(root, [
    'stress',
    '.',
    '--solver',
    'mine',
    '--slowest',
    '--seed',
    '1',
    '--runs',
    '20',
  ]);
  expect([exitCode, slowest.file, slowest.cpuMs > 2, timeLimitAdvice]).toEqual([
    0,
    expect.stringMatching(/cases.slowest-\w+\.in$/),
    true,
    expect.stringMatching(/^A time limit of \d+ ms parts/),
  ]);
  expect(read(slowest.file)).toBe('20 1\n');
});

withC('a failure found on a large input starts shrinking from a tiny one that fails too', async () => {
  // No single step keeps this failure, and only the fresh inputs of size 8 share it.
  const root = problem(inC('sum + (n == 5000 || n == 8)'), {
    'input.ts': described(".line('n', r.count(1, 5000)).line('a', r.list('n', r.int(0, 9)))"),
  });
  const { counterexample } = await stress(root, '--size', 'max', '--shrink-seconds', '3');
  expect(counterexample.input).toMatch(/^8\n/);
});
