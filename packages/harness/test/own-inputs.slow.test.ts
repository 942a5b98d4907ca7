// Inputs that Reef makes by itself, from what a validator or a few samples show.
import { checkHeadline } from '@reef/results/check-document';
import { described, folder, generatorInC, inC, testWith, under, write } from '@reef/test-support';
import { expect } from 'vitest';
import { engineIn, reefIn } from './engine.ts';
import { generateIn } from './operations.ts';

const test = testWith('cc');
/** It refuses as testlib does. */
const validator = (most = '50000', check = '') => `#include <stdio.h>
#include <stdlib.h>
long long in(long long min, long long max, const char* name) {
  long long x;
  if (scanf("%lld", &x) != 1) exit(3);
  if (x >= min && x <= max) return x;
  fprintf(stderr, "FAIL Integer parameter [name=%s] equals to %lld, violates the range [%lld, %lld]", name, x, min, max);
  exit(3);
}
int main(void) { long long n = in(1, ${most}, "n"), x; ${check}; for (x = 0; x < n; x++) in(1, 1000000000, "a"); return scanf("%lld", &x) == 1; }`;
const SUM = {
  'metadata.yaml': 'title: Sum\ntimeLimitMs: 400\n',
  'correct_a.c': inC('sum'),
  'generator.c': generatorInC(
    'int n = 1 + rand() % 6; printf("%d\\n", n); while (n--) printf("%d%c", 1 + rand() % 9, n ? 32 : 10)',
  ),
  'validator.c': validator(),
};
const OVERFLOWS = inC('(int) sum');
const busyIfLarge = (ms) =>
  `#include <time.h>\n${inC('sum', `while (n > 20000 && clock() < ${ms} * (CLOCKS_PER_SEC / 1000)) {}`)}`;
const collection = (changes = {}) => {
  const files = Object.entries({ ...SUM, ...changes }).filter(([, text]) => text !== undefined);
  return folder(under('testcase/koi/1000', Object.fromEntries(files)));
};
async function check(solutions, changes, options = {}, env = {}) {
  const problem = `${collection(changes)}/testcase/koi/1000`;
  return (await reefIn(folder(solutions), env)).check({ paths: ['.'], problem, runs: 40, ...options });
}
const checkOne = async (source, changes, name = 'a.c') => (await check({ [name]: source }, changes)).solutions[0];

test('a pass reaches the largest size, and an overflow or a slow loop is found with no flag', async () => {
  const document = await check({ 'right.c': inC('sum + 0'), 'slow.c': busyIfLarge(5000), 'small.c': OVERFLOWS });
  const [right, slow, small] = document.solutions;
  expect(right).toMatchObject({
    outcome: 'agrees',
    reachedLargest: true,
    validity: 'validated',
    largestTried: { name: 'n', value: 50_000 },
  });
  expect(slow.counterexample).toMatchObject({ verdict: 'TLE', madeByReef: true });
  expect(small.counterexample).toMatchObject({ verdict: 'WA', madeByReef: true, input: expect.stringMatching(/^3\n/) });
  expect(small.notes).toContainEqual(expect.stringContaining('Reef made this input'));
  expect(checkHeadline(document)).toContain('1 with no difference found (1 up to the largest size)');
});

test('with a generator and no validator, the search stays with that generator and says so', async () => {
  const document = await check({ 'a.c': OVERFLOWS }, { 'validator.c': undefined });
  expect(document.solutions[0]).toMatchObject({ outcome: 'agrees', reachedLargest: null, validity: 'inferred' });
  expect(checkHeadline(document)).toContain('(1 on smaller inputs only)');
});

test.each([
  [
    'the reference crashes',
    inC('sum + 0'),
    { 'correct_a.c': `#include <stdlib.h>\n${inC('sum', 'if (sum > 99) abort()')}` },
  ],
  ['the references disagree', OVERFLOWS, { 'correct_b.c': OVERFLOWS }],
  [
    'the only reference overflows',
    inC('sum + 0'),
    {
      'correct_a.c': inC(
        's',
        'int s = 0; s += sum / 2; s += sum - sum / 2; if (sum > 4e9) { s = 2e9; s += (int) n + 2000000000; }',
      ),
    },
  ],
  ['the reference breaks the limit too', busyIfLarge(5000), { 'correct_a.c': busyIfLarge(500) }],
])('an input of its own on which %s is dropped and counted', async (_name, source, changes) => {
  const { outcome, notes } = await checkOne(source, changes);
  expect([outcome, notes]).toEqual(['agrees', [expect.stringMatching(/^Reef left out \d+ inputs? of its own/)]]);
});

test('a right answer within 1.5 times the limit is inconclusive', async () => {
  const near = await checkOne(busyIfLarge(1200), { 'metadata.yaml': 'timeLimitMs: 1000' });
  expect(near).toMatchObject({
    outcome: 'inconclusive',
    counterexample: null,
    message: expect.stringContaining('near the time limit'),
  });
});

const SLOW_ON_CPYTHON =
  'import sys\nn, *a = map(int, sys.stdin.read().split())\nwhile n > 20000 and sys.implementation.name == "cpython": pass\nprint(sum(a))';
const ROOMY = { 'metadata.yaml': 'timeLimitMs: 1500' };

testWith(
  'cc',
  'python3',
  'pypy3',
)('a Python TLE that PyPy passes agrees, and says that it needs PyPy', async () => {
  const result = await checkOne(SLOW_ON_CPYTHON, ROOMY, 'a.py');
  expect(result).toMatchObject({
    outcome: 'agrees',
    needsPyPy: true,
    reachedLargest: true,
    notes: [expect.stringContaining('needs PyPy')],
  });
});

testWith('cc', 'python3')('with no PyPy, a Python TLE says to install it', async () => {
  const config = JSON.stringify({ languages: { pypy: { tool: 'no-such-pypy' } } });
  const problem = folder({
    ...under('theirs/testcase/koi/1000', { ...SUM, ...ROOMY }),
    'reef.config.json': config,
    'a.py': SLOW_ON_CPYTHON,
  });
  const { solutions } = await (await reefIn(problem)).check({
    paths: ['a.py'],
    problem: 'theirs/testcase/koi/1000',
    runs: 40,
  });
  expect(solutions[0]).toMatchObject({
    outcome: 'differs',
    notes: expect.arrayContaining([expect.stringContaining('Install pypy3')]),
  });
});

test('with no reference, a crash is found, and finding none is inconclusive', async () => {
  const crashes = `#include <stdlib.h>\n${inC('sum', 'if (n > 100) abort()')}`;
  const { solutions } = await check({ 'crashes.c': crashes, 'fine.c': inC('0') }, { 'correct_a.c': undefined });
  expect(solutions).toMatchObject([
    { outcome: 'differs', counterexample: { verdict: 'RE', input: expect.stringMatching(/^101\n/) } },
    { outcome: 'inconclusive', runs: 40, message: expect.stringContaining('no reference') },
  ]);
});

test.each([
  ['hangs', validator('50000', 'while (n > 0) {}'), 'The validator hangs on a small input'],
  ['does not compile', 'int main( {', 'validator.c does not compile'],
])('a validator that %s ends in a clear message, and the generator goes on', async (_name, source, said) => {
  const result = await checkOne(inC('sum + 0'), { 'validator.c': source });
  expect(result).toMatchObject({
    outcome: 'agrees',
    runs: 40,
    reachedLargest: null,
    notes: [expect.stringContaining(said)],
  });
});

test('a bound of 10^18 on a count ends in a clear message', async () => {
  const changes = { 'validator.c': validator('1000000000000000000LL'), 'metadata.yaml': 'timeLimitMs: 5000' };
  const [result] = (await check({ 'a.c': inC('sum + 0') }, changes, { runs: 20 })).solutions;
  expect(result).toMatchObject({ outcome: 'agrees', reachedLargest: false });
  expect(result.notes).toContainEqual(expect.stringContaining('The validator allows n up to'));
});

test('gen and --slowest can use the generator, and gen keeps its default', async () => {
  const root = `${collection()}/testcase/koi/1000`;
  const [[usual], [own]] = [await generateIn(root), await generateIn(root, { generator: 'reef', size: 'max' })];
  expect([usual, own]).toEqual([expect.stringMatching(/^[1-6]\n/), expect.stringMatching(/^50000\n/)]);
  const mine = folder({ 'a.c': busyIfLarge(100) });
  const slowest = await (await reefIn(mine)).stress({ problem: root, solver: 'a.c', slowest: true, runs: 6 });
  expect(slowest).toMatchObject({ reachedLargest: true, slowest: { origin: expect.stringContaining('"reef"') } });
  expect((await engineIn(root).describe({})).source).toContain(".line('n', count(1, 50_000))");
});

testWith('cc', 'python3')('a checker that only fails on the wrong output is no reason to drop the input', async () => {
  const checker = 'import sys\nsys.exit(int(open(sys.argv[2]).read()) != int(open(sys.argv[3]).read()))';
  const exponent = inC('sum', 'if (sum > 9999) return !puts("1e+10")');
  expect((await checkOne(exponent, { 'checker.py': checker })).outcome).toBe('broken');
});

test('an input near the limit does not hide a wrong answer', async () => {
  const [mine, problem] = [folder({ 'a.c': busyIfLarge(9000) }), collection({ 'metadata.yaml': 'timeLimitMs: 1000' })];
  const options = { paths: ['a.c'], problem: `${problem}/testcase/koi/1000`, runs: 40 };
  expect((await (await reefIn(mine)).check(options)).solutions[0].counterexample.verdict).toBe('TLE');
  write(mine, { 'a.c': busyIfLarge(1200).replace('(sum)', '(sum + (n < 9))') });
  expect((await (await reefIn(mine)).check(options)).solutions[0].counterexample.verdict).toBe('WA');
});

testWith('python3', 'pypy3')('PyPy is tried on a problem that has a description too', async () => {
  const root = folder({
    'problem.json': { timeLimitMs: 1500 },
    'input.ts': described(".line('n', r.count(1, 30000)).line('a', r.list('n', r.int(1, 9)))"),
    'solvers/reference.py': 'input()\nprint(sum(map(int, input().split())))',
    'solvers/mine.py': SLOW_ON_CPYTHON.replace('20000', '0'),
  });
  const { solutions } = await (await reefIn(root)).check({ paths: ['solvers/mine.py'], runs: 20 });
  expect(solutions[0]).toMatchObject({
    outcome: 'agrees',
    needsPyPy: true,
    largestTried: { name: 'n', value: 30_000 },
  });
});

test('with no reference, --input is no pass, and a slow reference at --size max is not broken', async () => {
  const mine = folder({ 'a.c': inC('sum + 0'), 'given.txt': '1\n4\n' });
  const stress = async (changes, options) =>
    (await reefIn(mine)).stress({ problem: `${collection(changes)}/testcase/koi/1000`, solver: 'a.c', ...options });
  expect((await stress({ 'correct_a.c': undefined }, { input: 'given.txt' })).outcome).toBe('inconclusive');
  const slow = await stress({ 'correct_a.c': busyIfLarge(9000) }, { size: 'max', runs: 20, seed: 1 });
  expect(slow).toMatchObject({ outcome: 'agrees', reachedLargest: false });
});
