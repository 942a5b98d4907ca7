// A solution, a brute force and the samples, which is all that a contestant has.
import { reachText } from '@reef/results/stress-document';
import { described, folder, read } from '@reef/test-support';
import { expect, test } from 'vitest';
import { engineIn, reefIn } from './engine.ts';

const solver = (answer) =>
  `exports.solve = (text) => { const [n, k, ...a] = text.trim().split(/\\s+/).map(Number); ${answer} + '\\n'; };`;
const KTH = 'return a.sort((x, y) => y - x)[k - 1]';
const contest = (mine, extra = {}) =>
  folder({
    'a.js': solver(mine),
    'brute.js': solver(KTH),
    '1.in': '5 2\n30 -8 41 -8 7\n',
    '1.out': '30\n',
    '2.in': '4 1\n6 6 -20 9\n',
    '2.out': '9\n',
    ...extra,
  });
const stress = async (root, options) =>
  (await reefIn(root)).stress({ problem: 'a.js', seed: 1, runs: 300, ...options });
const NO_NEGATIVES = 'return Math.max(0, a.sort((x, y) => y - x)[k - 1])';

test('a mistake that the samples miss is found, shrunk and saved as inferred', async () => {
  const found = await stress(contest(NO_NEGATIVES));
  expect(found).toMatchObject({
    outcome: 'differs',
    validity: 'inferred',
    counterexample: { input: '1 1\n-1\n', madeByReef: true, file: expect.stringMatching(/-inferred\.in$/) },
  });
  expect(found.notes).toContainEqual(expect.stringMatching(/inferred from 2 samples.*a <= n/));
});

test('a right solver agrees, since k <= n is kept, and the result says that the largest size is unknown', async () => {
  const right = await stress(contest(`if (k > n) return 'no'; ${KTH}`));
  expect(right).toMatchObject({ outcome: 'agrees', reachedLargest: null, largestTried: { name: 'n', value: 8 } });
});

test('an input on which the brute force crashes is dropped', async () => {
  const brute = solver(`if (n % 3 === 0) throw new Error('not allowed'); ${KTH}`);
  const result = await stress(contest(`if (n % 3 === 0) return 'any'; ${KTH}`, { 'brute.js': brute }), { runs: 30 });
  expect(result).toMatchObject({ outcome: 'agrees', runs: 30 });
  expect(result.notes).toContainEqual(expect.stringContaining('Reef left out'));
});

test('--input shrinks a large input that is far beyond the samples', async () => {
  const big = `3000 2999\n${Array.from({ length: 3000 }, (_, at) => ((at * 7919) % 200_003) - 100_000).join(' ')}\n`;
  const root = contest(NO_NEGATIVES, { 'other/big.txt': big });
  expect((await stress(root, { input: 'other/big.txt' })).counterexample.input).toBe('1 1\n-1\n');
});

test('describe marks its guesses, and what it saves is used from then on', async () => {
  const root = contest(NO_NEGATIVES);
  const { source, file } = await engineIn(root).describe({ problem: 'a.js', save: true });
  expect([file, read(root, file)]).toEqual(['input.ts', source]);
  expect(source).toContain("count(1, 8 /* guessed */))\n  .and('a', ({ n }) => int(1, n))");
  expect(await stress(root)).toMatchObject({ validity: 'validated', counterexample: { input: '1 1\n-1\n' } });
  expect((await stress(root, { stored: false })).notes).toContainEqual(expect.stringContaining('marked as guessed'));
  await expect(engineIn(root).describe({ problem: 'a.js', save: true })).rejects.toThrow('input.ts is there already');
});

test('samples that fit no format are refused with the line', async () => {
  const root = contest(KTH, { '3.in': '3 1\n1 2 3\n4 4\n', '3.out': '3\n' });
  const said = 'It could not explain line 3 of 3.in: "4 4".';
  await expect(engineIn(root).describe({ problem: 'a.js' })).rejects.toThrow(said);
  await expect(stress(root)).rejects.toThrow(said);
});

test('a given input is run even if the guessed format would not take it', async () => {
  const root = contest(NO_NEGATIVES, { 'other/odd.txt': '2  1\n-05 -6\n' });
  expect((await stress(root, { input: 'other/odd.txt' })).outcome).toBe('differs');
});

test.each([
  [
    'a count',
    ".line('n', r.count(1, 50)).and('k', r.int(1, 1)).line('a', r.list('n', r.int(1, 9)))",
    true,
    'n = 50, the largest allowed',
  ],
  [
    'no count',
    ".line('n', r.int(1, 1e15)).and('k', r.int(1, 1)).and('a', r.int(1, 9))",
    true,
    'n = 1,000,000,000,000,000, the largest',
  ],
  [
    'a generator that ignores the size',
    ".line('n', r.count(1, 50)).and('k', r.int(1, 1)).line('a', r.list('n', r.int(1, 9))).generator('random', ({ random }) => ({ n: 1, k: 1, a: [random.int(1, 9)] }))",
    false,
    'only up to',
  ],
])(
  'with a description that has %s, the text decides whether the largest input was tried',
  async (_name, fields, reachedLargest, words) => {
    const result = await stress(contest(KTH, { 'input.ts': described(fields) }), { runs: 3000 });
    expect([result.reachedLargest, reachText(result)]).toEqual([reachedLargest, expect.stringContaining(words)]);
  },
);
