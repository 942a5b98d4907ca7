// Splitting the matrix into shards, and merging their results files.
import { join } from 'node:path';
import { testExitCode } from '@reef/results/exit-codes';
import { readResults } from '@reef/results/read-results';
import { folder, ONE_CASE, SUM, under, workspace } from '@reef/test-support';
import { beforeAll, expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const cases = Object.fromEntries(
  [1, 2, 3].flatMap((n) => [
    [`cases/${n}.in`, `${n}\n`],
    [`cases/${n}.out`, `${n}\n`],
  ]),
);
const namesOf = ({ results }) => results.map((cell) => `${cell.problem} ${cell.solver} ${cell.case} ${cell.verdict}`);
const testIn = async (root, options) => (await reefIn(root)).test(options);
const sharded = (root, count) =>
  Promise.all(Array.from({ length: count }, (_, at) => testIn(root, { shard: { index: at + 1, count } })));
const withExitCode = (document) => ({ ...document, exitCode: testExitCode(document) });

async function merge(documents) {
  const paths = documents.map((document) => join(folder({ 'r.json': document }), 'r.json'));
  return withExitCode((await readResults(paths)).test);
}

let root;
let shards;
beforeAll(async () => {
  root = workspace({
    ...under('problems/a', {
      ...cases,
      'solvers/reference.js': SUM,
      'solvers/wrong-a.js': SUM.replace("+ '\\n'", "% 3 + '\\n'"),
    }),
    ...under('problems/b', { ...ONE_CASE, 'a.js': SUM }),
  });
  shards = await sharded(root, 3);
});

test('shards split the matrix evenly, and merge back into it in any order', async () => {
  expect(shards.map(({ ok, results }) => [ok, results.length])).toEqual([
    [true, 3],
    [true, 2],
    [true, 2],
  ]);
  const merged = await merge(shards.toReversed());
  expect([merged.exitCode, namesOf(merged)]).toEqual([0, namesOf(await testIn(root))]);
  expect(withExitCode(await testIn(root, { shard: { index: 9, count: 9 } }))).toMatchObject({
    exitCode: 0,
    results: [],
  });
});

test.each([
  ['a missing shard', ([a, b]) => [a, b], 'Shard 3/3 is missing.'],
  ['a repeated shard', ([a, b, c]) => [a, b, c, b], 'Shard 2/3 is repeated.'],
  [
    'a shard of another matrix',
    ([a, b, c]) => [a, b, { ...c, shard: { ...c.shard, matrix: 'x' } }],
    'different matrices',
  ],
  ['a lost cell', ([a, b, c]) => [a, b, { ...c, results: c.results.slice(1) }], 'has results for 2 of 3 cases'],
])('%s fails the merge', async (_name, pick, message) => {
  expect(await merge(pick(shards))).toMatchObject({
    ok: false,
    exitCode: 2,
    errors: [{ message: expect.stringContaining(message) }],
  });
});

test('the wrong-* rule is judged on the whole', async () => {
  const parts = await sharded(folder({ ...cases, 'solvers/wrong-a.js': SUM }), 2);
  expect([...parts.map(({ ok }) => ok), (await merge(parts)).exitCode]).toEqual([true, true, 1]);
});

test.each([
  ['{"results": [', 'r.json is not valid JSON: line 1'],
  [{ version: 2, results: 1 }, 'r.json has version 2, but this Reef reads up to 1'],
  [{ version: 1, ok: true, results: [{}] }, 'r.json: "results.0.problem": expected string'],
  [[], 'r.json is not the output of'],
])('the results file %j gets a clear message', async (content, message) => {
  await expect(readResults([join(folder({ 'r.json': content }), 'r.json')])).rejects.toMatchObject({
    name: 'ReefError',
    message: expect.stringContaining(message),
  });
});
