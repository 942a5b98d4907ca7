import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadProblem } from '@reef/problem/load';
import { environment, folder, ONE_CASE, SUM, under, workspace, write } from '@reef/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { Session } from '../judge/session.ts';
import { Operation } from '../operation.ts';
import { isLasting, RememberedResult } from './remembered-result.ts';

const BUDGET = { runs: 300, seconds: 5, seed: 1 };
const AGREES = { outcome: 'agrees', runs: 300, counterexample: null };

/** `open` stands for a run of its own, which shares only the cache with the others. */
function setUp(files = {}) {
  const root = workspace({
    ...under('problems/sum', { ...ONE_CASE, 'solvers/reference.js': SUM }),
    'mine/a.js': SUM,
    'mine/b.js': SUM,
    'mine/lib.js': '',
    ...files,
  });
  const env = environment({ REEF_CACHE_DIR: folder(), REEF_RUNNER: 'execa' });
  const open = async (budget = BUDGET, file = 'mine/a.js') => {
    const operation = new Operation(root, env);
    onTestFinished(() => operation.close());
    const problem = await loadProblem(operation.workspaces, join(root, 'problems/sum'));
    return RememberedResult.open(await Session.open(operation), problem, join(root, file), budget);
  };
  const [source, library] = ['mine/a.js', 'mine/lib.js'].map((name) => join(root, name));
  const programs = [{ dependencies: [source, library], watched: [library] }];
  const keep = async (result = AGREES, began = Number.POSITIVE_INFINITY) =>
    (await open()).keep(result, programs, began);
  return { root, env, keep, recall: async (...asked) => (await open(...asked)).recall() };
}

test.each([
  ['nothing has changed', {}],
  ['the solution is saved with the same text', { 'mine/a.js': SUM }],
  ['another solution has changed', { 'mine/b.js': '' }],
  ['another problem has changed', under('problems/max', ONE_CASE)],
])('a result is remembered when %s', async (_, files) => {
  const { root, keep, recall } = setUp();
  await keep();
  write(root, files);
  expect(await recall()).toEqual(AGREES);
});

test.each([
  ['the solution', { 'mine/a.js': `${SUM};` }],
  ['a file that it imports', { 'mine/lib.js': ';' }],
  ['the reference', { 'problems/sum/solvers/reference.js': `${SUM};` }],
  ['an answer', { 'problems/sum/cases/1.out': '4\n' }],
  ['the list of cases', { 'problems/sum/cases/2.in': '' }],
  ['the limits', { 'problems/sum/problem.json': { timeLimitMs: 1 } }],
  ["the workspace's headers", { 'include/testlib.h': '' }],
  ['the allowances', { 'reef.config.json': { allowances: true } }],
  ["the language's flags", { 'reef.config.json': { languages: { javascript: { flags: ['--jitless'] } } } }],
])('a result is forgotten after a change to %s', async (_, files) => {
  const { root, keep, recall } = setUp();
  await keep();
  expect(await recall()).toEqual(AGREES);
  write(root, files);
  expect(await recall()).toBeUndefined();
});

test('a change to a case that is too large to read is noticed too', async () => {
  const { root, keep, recall } = setUp({ 'problems/sum/cases/1.in': Buffer.alloc(2 ** 20, '1') });
  await keep();
  expect(await recall()).toEqual(AGREES);
  write(root, { 'problems/sum/cases/1.in': Buffer.alloc(2 ** 20 + 1, '1') });
  expect(await recall()).toBeUndefined();
});

test('a result holds only for its own budget, seed and file', async () => {
  const { keep, recall } = setUp();
  await keep();
  expect(await recall({ ...BUDGET, runs: Number.POSITIVE_INFINITY })).toBeUndefined();
  expect(await recall({ ...BUDGET, seed: 2 })).toBeUndefined();
  expect(await recall(BUDGET, 'mine/b.js')).toBeUndefined();
});

test.each(['__dirname', 'import.meta.url', '__file__', 'sys.path'])(
  'a source with %s is never remembered',
  async (word) => {
    const { keep, recall } = setUp({ 'mine/a.js': `${SUM}${word};` });
    await keep();
    expect(await recall()).toBeUndefined();
  },
);

test("a result replaces the one before it, and holds only while its counterexample's file is there", async () => {
  const { root, keep, recall } = setUp({ 'found.in': '1 1\n' });
  const differs = { outcome: 'differs', counterexample: { file: join(root, 'found.in') } };
  await keep();
  await keep(differs);
  expect(await recall()).toEqual(differs);
  rmSync(differs.counterexample.file);
  expect(await recall()).toBeUndefined();
});

test('nothing is kept if a file was saved after the check began', async () => {
  const began = Date.now() - 60_000;
  const { keep, recall } = setUp();
  await keep(AGREES, began);
  expect(await recall()).toBeUndefined();
});

test('a source whose import finds files by its own place is never remembered', async () => {
  const { keep, recall } = setUp({ 'mine/lib.js': '__dirname' });
  await keep();
  expect(await recall()).toBeUndefined();
});

test('a file that a source opens by its full path is watched', async () => {
  const elsewhere = folder({ 'table.txt': '1' });
  const { keep, recall } = setUp({ 'mine/lib.js': `readFileSync(${JSON.stringify(join(elsewhere, 'table.txt'))})` });
  await keep();
  expect(await recall()).toEqual(AGREES);
  write(elsewhere, { 'table.txt': '2' });
  expect(await recall()).toBeUndefined();
});

test("a result is forgotten when the programs' environment changes", async () => {
  const { env, keep, recall } = setUp();
  await keep();
  env.EDITOR = 'ed';
  expect(await recall()).toEqual(AGREES);
  env.LD_LIBRARY_PATH = folder();
  expect(await recall()).toBeUndefined();
});

test.each([
  [{}, true],
  [{ found: { smallest: { verdict: 'WA' } }, notes: [{ kind: 'cannot-shrink' }] }, true],
  [{ reason: { kind: 'cannot-search' } }, true],
  ...['TLE', 'MLE', 'RE'].map((verdict) => [{ found: { smallest: { verdict } } }, false]),
  [{ reason: { kind: 'too-few-runs' } }, false],
  [{ notes: [{ kind: 'reference-slow-on-case' }] }, false],
])('the result %j lasts: %s', (result, lasts) => {
  expect(isLasting({ notes: [], ...result })).toBe(lasts);
});
