import { expect, test } from 'vitest';
import { mergeTests } from './merge.ts';

const RIGHT = { problem: 'sum', solver: 'mine', expectedRejections: [], mustBeRejected: false, caseCount: 2 };
const WRONG = { ...RIGHT, expectedRejections: ['WA'], mustBeRejected: true };

/** `verdicts` are by case. */
const part = (verdicts, fields = {}, solver = 'mine') => ({
  version: 1,
  ok: true,
  results: Object.entries(verdicts).map(([name, verdict]) => ({ problem: 'sum', solver, case: name, verdict })),
  solvers: [RIGHT],
  errors: [],
  warnings: [],
  ...fields,
});
const shard = (index, count, matrix = 'same') => ({ shard: { index, count, matrix } });

test('shards in any order become one whole document, with its cases in natural order', () => {
  const merged = mergeTests([part({}, shard(3, 3)), part({ t10: 'AC' }, shard(2, 3)), part({ t9: 'AC' }, shard(1, 3))]);
  expect(merged).toEqual({ ...part({ t9: 'AC', t10: 'AC' }), inputs: [] });
});

test.each([
  ['WA', true],
  ['AC', false],
])('a solver that must be rejected is judged on all shards, where the last gives it %s', (verdict, ok) => {
  const parts = [{ a: 'AC' }, { b: verdict }].map((cells, at) =>
    part(cells, { ...shard(at + 1, 2), solvers: [WRONG] }),
  );
  expect(mergeTests(parts)).toMatchObject({ ok, errors: [] });
});

test.each([
  ['Shard 2/2 is missing.', [part({ a: 'AC' }, shard(1, 2))]],
  ['Shard 1/1 is repeated.', [part({ a: 'AC' }, shard(1, 1)), part({ a: 'AC' }, shard(1, 1))]],
  ['from different matrices', [part({ a: 'AC' }, shard(1, 2)), part({ b: 'AC' }, shard(2, 2, 'other'))]],
  ['from different matrices', [part({ a: 'AC' }, shard(1, 2)), part({ b: 'AC' }, shard(2, 3))]],
  ['mine has more than one result for the case a.', [part({ a: 'AC', b: 'AC' }), part({ a: 'AC' })]],
  ['mine has results for 1 of 2 cases.', [part({ a: 'AC' }, shard(1, 2)), part({}, shard(2, 2))]],
  ['says that its run failed, but not why', [part({ a: 'AC', b: 'AC' }, { ok: false })]],
])('a gap is the one error "%s"', (message, parts) => {
  expect(mergeTests(parts)).toMatchObject({ ok: false, errors: [{ message: expect.stringContaining(message) }] });
});

test('an absurd count of shards gives only a few errors', () => {
  const { errors } = mergeTests([part({}, shard(1, 1e9))]);
  expect(errors[0].message).toBe('Shard 2/1000000000 is missing.');
  expect(errors.length).toBeLessThan(100);
});

test('what every shard says is said once', () => {
  const shared = {
    errors: [{ problem: 'other', message: 'It has no cases.' }],
    warnings: [{ message: 'Memory is not measured.' }],
    inputs: ['sum', 'other'].map((problem) => ({ problem, case: 'a', text: '1 2' })),
  };
  expect(mergeTests([part({ a: 'AC' }, shared), part({ b: 'AC' }, shared)])).toMatchObject({ ...shared, ok: false });
});

test.each([
  ['mine', 'AC', true],
  ['mine', 'WA', false],
  ['wrong-greedy', 'TLE', true],
  ['wrong-greedy', 'AC', false],
])('with no list of solvers, the name %s decides whether %s is as expected', (solver, verdict, ok) => {
  const merged = mergeTests([part({ a: verdict }, { solvers: [] }, solver)]);
  expect(merged).toMatchObject({ ok, errors: [], solvers: [{ solver, file: null, caseCount: 1 }] });
});
