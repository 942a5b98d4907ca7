import { basename, join } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { readResults } from './read-results.ts';

function readAll(...documents) {
  const root = folder(Object.fromEntries(documents.map((document, at) => [`${at}.json`, document])));
  return readResults(documents.map((_, at) => join(root, `${at}.json`)));
}

// These have only the fields that no release leaves out.
const HEAD = { version: 1, ok: true };
const NAMES = { problem: 'sum', solver: 'mine' };
const SEARCH = { outcome: 'agrees', storedRuns: 1, runs: 30, distinctRuns: 25, counterexample: null };
const cell = (name) => ({ ...NAMES, case: name, verdict: 'AC', cpuMs: null, wallMs: 2, peakRssBytes: null });
const BENCH = { ...HEAD, comparisons: [] };
const CHECK = { ...HEAD, solutions: [{ file: 'a.py', problem: null, ...SEARCH }] };
const STRESS = { ...HEAD, ...NAMES, ...SEARCH, seed: 7, searchMs: 100, notes: [] };
const STRENGTH = {
  ...HEAD,
  ...NAMES,
  file: 'a.py',
  source: 'print(1)',
  mutants: [{ file: 'a.py', line: 1, change: '1 to 2', status: 'caught' }],
  untried: 0,
  unsearched: 0,
  unreachedBounds: [],
  unrejected: [],
  saved: [],
  notes: [],
};

test('files of every kind are told apart, and those of tests are merged', async () => {
  const [second, first] = ['b', 'a'].map((name) => ({ ...HEAD, results: [cell(name)] }));
  expect(await readAll(STRESS, second, CHECK, BENCH, first, STRENGTH, BENCH)).toMatchObject({
    test: { ok: true, results: [cell('a'), cell('b')] },
    benches: [BENCH, BENCH],
    checks: [CHECK],
    stresses: [STRESS],
    strengths: [STRENGTH],
    profiles: [],
  });
});

test("an earlier release's missing fields get defaults, and a later one's further fields do no harm", async () => {
  const { test: matrix, checks } = await readAll({ ...CHECK, addedLater: true });
  expect(matrix).toBeUndefined();
  expect(checks).toMatchObject([{ left: 0, solutions: [{ notes: [], remembered: false, largestInputBytes: 0 }] }]);
});

test.each([
  [{ version: 1, ok: false, error: 'There is no problem.' }, '1.json is from a failed run: There is no problem.'],
  [{ version: 2, results: 'changed' }, '1.json has version 2, but this Reef reads up to 1.'],
  [{ ...HEAD, problems: [] }, '1.json is not the output of "reef test --json"'],
  ['null', '1.json is not the output of "reef test --json"'],
  ['{ "version": 1, "results": [', '1.json is not valid JSON: line 1'],
  [{ ...HEAD, results: [{ ...cell('a'), verdict: 'OK' }] }, '1.json: "results.0.verdict": '],
  [{ ...HEAD, results: [], shard: { index: 0, count: 1, matrix: '' } }, '1.json: "shard.index": '],
])('the file %j is refused by name', async (document, message) => {
  expect(await readAll(BENCH, document).then(String, (error) => error.describe(basename))).toContain(message);
});
