import { expect, test } from 'vitest';
import { solverResultsOf } from './solver-results.ts';
import { REJECTIONS } from './verdict.ts';

const RIGHT = { expectedRejections: [], mustBeRejected: false };
const WRONG = { expectedRejections: REJECTIONS, mustBeRejected: true };
const SLOW = { expectedRejections: ['TLE', 'MLE'], mustBeRejected: true };
const BREAKABLE = { expectedRejections: REJECTIONS, mustBeRejected: false };

function resultOf(asked, verdicts, shard) {
  const names = { problem: 'sum', solver: 'mine' };
  const results = verdicts.map((verdict) => ({ ...names, verdict }));
  const [{ ok, unexpected, unmet }] = solverResultsOf({ solvers: [{ ...names, ...asked }], results, shard });
  return { ok, unexpected: unexpected.map(({ verdict }) => verdict), unmet };
}

test.each([
  ['right', ['AC', 'AC'], [], RIGHT],
  ['right', ['AC', 'WA', 'UNCHECKED'], ['WA', 'UNCHECKED'], RIGHT],
  ['wrong', ['AC', 'RE'], [], WRONG],
  ['wrong', ['CE'], ['CE'], WRONG],
  ['wrong', ['WA', 'FAIL', 'UNCHECKED'], ['FAIL', 'UNCHECKED'], WRONG],
  ['slow', ['AC', 'MLE'], [], SLOW],
  ['breakable', ['AC'], [], BREAKABLE],
  ['breakable', ['WA'], [], BREAKABLE],
])('a %s solver with %j has the unexpected verdicts %j', (_, verdicts, unexpected, asked) => {
  expect(resultOf(asked, verdicts)).toEqual({ ok: unexpected.length === 0, unexpected, unmet: undefined });
});

test.each([
  ['rejected', ['AC', 'AC'], WRONG],
  ['given TLE or MLE', ['AC', 'WA'], SLOW],
])('a solver that must be %s fails with %j', (how, verdicts, asked) => {
  const unmet = expect.stringContaining(`It must be ${how} by at least one stored case`);
  expect(resultOf(asked, verdicts)).toEqual({ ok: false, unexpected: [], unmet });
});

test('only a shard that is the whole matrix can say that nothing rejects a solver', () => {
  expect([1, 2].map((count) => resultOf(WRONG, ['AC'], { index: 1, count }).ok)).toEqual([false, true]);
});

test('a cell belongs to the solver of its own problem, also where the names run together alike', () => {
  const names = [
    { problem: 'a', solver: 'bc' },
    { problem: 'ab', solver: 'c' },
    { problem: 'ab', solver: 'bc' },
  ];
  const results = names.map((own) => ({ ...own, verdict: 'AC' }));
  const found = solverResultsOf({ solvers: names.map((own) => ({ ...own, ...RIGHT })), results });
  expect(found.map(({ cells }) => cells)).toEqual(results.map((cell) => [cell]));
});
