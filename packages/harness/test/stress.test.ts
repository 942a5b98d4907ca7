import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { stressExitCode } from '@reef/results/exit-codes';
import { folder, read, snapshot, testWith } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const INPUT =
  "import { count, int, list, record } from '@reef/harness'; export default record().line('n', count(1, 50)).line('a', list('n', int(0, 100)));";
const solver = (body) =>
  `exports.solve = (text) => { const a = text.trim().split(/\\s+/).slice(1).map(Number); ${body}; return a.reduce((x, y) => x + y) + '\\n'; };`;
const asScript = (source) =>
  `${source.replace('exports.solve', 'const solve')} console.log(solve(require('fs').readFileSync(0, 'utf8')));`;
const WHEN = 'if (a.length >= 2 && a.some((x) => x >= 7))';
const sum = (mine, extra = {}) =>
  folder({ 'input.ts': INPUT, 'solvers/reference.js': solver(''), 'solvers/mine.js': mine, ...extra });
async function stress(root, options = {}) {
  const document = await (await reefIn(root)).stress({ problem: '.', solver: 'mine', seed: 1, ...options });
  return { ...document, exitCode: stressExitCode(document) };
}
const tokens = (text) =>
  text
    .trim()
    .split(/\s+/)
    .map(Number)
    .sort((a, b) => a - b);

test('a right solver passes the number of runs asked for', async () => {
  expect(await stress(sum(solver('a.reverse()')), { runs: 400 })).toMatchObject({
    version: 1,
    ok: true,
    runs: 400,
    seed: 1,
    counterexample: null,
    exitCode: 0,
  });
});

test.each([
  ['WA', solver(`${WHEN} a.push(1)`)],
  ['WA', asScript(solver(`${WHEN} a.push(1)`))],
  ['RE', solver(`${WHEN} null.x`)],
  ['RE', solver(`${WHEN} process.exit(3)`)],
])('%s is shrunk to the smallest input, and saved with its answer (%#)', async (verdict, mine) => {
  const root = sum(mine);
  const { counterexample, exitCode } = await stress(root);
  expect([exitCode, counterexample.verdict, tokens(counterexample.input), counterexample.expected]).toEqual([
    1,
    verdict,
    [0, 2, 7],
    '7\n',
  ]);
  expect([read(counterexample.file), read(counterexample.file.replace(/in$/, 'out'))]).toEqual([
    counterexample.input,
    '7\n',
  ]);
});

test('an endless loop in a worker is TLE', async () => {
  const { counterexample } = await stress(
    sum(solver('if (a.length >= 2) for (const end = Date.now() + 20000; Date.now() < end; );')),
    { timeLimitMs: 300, shrinkSeconds: 1 },
  );
  expect(counterexample).toMatchObject({ verdict: 'TLE', input: expect.stringMatching(/^2\n/) });
});

testWith('cc')('runaway memory in a worker is MLE', async () => {
  const { counterexample } = await stress(
    sum(solver('if (a.length >= 2) Array.from({ length: 20 }, () => Buffer.alloc(5e7, 1))')),
    { memoryLimitMb: 128, shrinkSeconds: 1 },
  );
  expect(counterexample.verdict).toBe('MLE');
});

test('state that a solver keeps between calls is not held against it', async () => {
  const { ok, notes } = await stress(sum(`globalThis.calls ??= 0; ${solver('a.push(globalThis.calls++)')}`), {
    runs: 8,
  });
  expect([ok, notes]).toEqual([true, [expect.stringContaining('keeps state')]]);
});

test('a seed repeats the search, a second find overwrites nothing, and nothing is written with saving off', async () => {
  const root = sum(solver('if (a.includes(a[0] + 1) && a.length > 3) a.pop()'));
  const before = snapshot(root);
  const [first, second] = [await stress(root, { save: false }), await stress(root, { save: false })];
  expect([second.runs, second.counterexample, snapshot(root)]).toEqual([first.runs, first.counterexample, before]);
  await stress(root);
  expect(await stress(root)).toMatchObject({ runs: 0, storedRuns: 1, exitCode: 1 });
  expect(readdirSync(join(root, 'cases'))).toHaveLength(2);
});

test('a given input is shrunk', async () => {
  const root = sum(solver(`${WHEN} a.push(1)`), { 'big.txt': '5\r\n1 2 90 4 5' });
  expect(tokens((await stress(root, { input: 'big.txt' })).counterexample.input)).toEqual([0, 2, 7]);
});

test('the checker decides', async () => {
  expect(
    (
      await stress(
        sum(solver('a.push(2)'), {
          'checker.js': 'exports.check = ({ expected, actual }) => expected % 2 === actual % 2;',
        }),
        { runs: 5 },
      )
    ).ok,
  ).toBe(true);
});

test.each([
  [
    { 'solvers/reference.js': solver('if (a.length > 1) null.x') },
    /FAIL: the reference solvers\/reference.js is broken: it ended with exit code 1/,
  ],
  [{ 'cases/1.in': '1\n4\n', 'cases/1.out': '5\n' }, /FAIL: the reference .* gets WA against the stored case 1/],
  [
    { 'input.ts': INPUT.replace(/;$/, ".generator('big', () => ({ n: 1, a: [101] }));") },
    /FAIL: input.ts: the generator "big" .* line 2: a\[0\] is 101, above its maximum of 100/,
  ],
  [
    { 'input.ts': INPUT.replace(/;$/, ".rule('is impossible', () => false);") },
    /could not satisfy the rule "is impossible"/,
  ],
  [{ 'input.ts': 'export default 1;' }, /input.ts must export a description/],
])("a broken part is not the solver's fault (%#)", async (files, message) => {
  const root = sum(solver(''), files);
  const before = snapshot(root);
  await expect(stress(root, { runs: 50 })).rejects.toMatchObject({
    name: 'ReefError',
    message: expect.stringMatching(message),
  });
  expect(snapshot(root)).toEqual(before);
});

describe('with programs in place of input.ts', () => {
  const generator =
    'const n = 3 + (process.argv[2] % 6); console.log(n + "\\n" + Array.from({ length: n }, (_, i) => 8 + i).join(" "));';
  const files = {
    'solvers/reference.js': solver(''),
    'solvers/mine.js': solver(`${WHEN} a.push(1)`),
    'generators/any.js': generator,
  };

  test('the text is shrunk as far as the validator allows', async () => {
    const validator =
      'const [n, a] = require("fs").readFileSync(0, "utf8").split("\\n"); process.exit(a && a.split(" ").length === +n && a.split(" ").every((x) => x >= 1) ? 0 : 3);';
    expect(tokens((await stress(folder({ ...files, 'validator.js': validator }))).counterexample.input)).toEqual([
      1, 2, 7,
    ]);
  });

  test('with no validator, it stays like the generated inputs, and a note says so', async () => {
    const { counterexample, notes } = await stress(folder(files), { runs: 3, shrinkSeconds: 3 });
    expect(counterexample.input).toMatch(/^\d\n8 9 10/);
    expect(notes).toContainEqual(expect.stringContaining('With no validator, validity was inferred'));
  });
});
