import { expect, test } from 'vitest';
import { toTestDocument } from './exit-codes.ts';
import { mergeTests } from './merge.ts';
import { meetsScore, scoreOf } from './score.ts';

const groups = [
  { name: 'a', points: 0.1, cases: ['1'], needs: [] },
  { name: 'b', points: 0.2, cases: ['2'], needs: ['a'] },
  { name: 'c', points: 5, cases: ['3'], needs: ['b'] },
];
const row = { problem: 'p', solver: 's', expectedRejections: ['WA'], mustBeRejected: false, caseCount: 3, groups };
const cellsOf = (verdicts) =>
  verdicts.map((verdict, at) => ({ problem: 'p', solver: 's', case: `${at + 1}`, verdict }));

test.each([
  [['AC', 'AC', 'AC'], 5.3],
  [['AC', 'AC', 'TLE'], 0.3],
  [['WA', 'AC', 'AC'], 0],
  [['CE', 'CE', 'CE'], 0],
  [['AC', 'FAIL', 'AC'], undefined],
  [['AC', 'UNCHECKED', 'AC'], undefined],
  [['AC', 'AC'], undefined],
])('%j scores %s', (verdicts, score) => {
  expect(scoreOf(row, cellsOf(verdicts))?.score).toBe(score);
});

test.each([
  [undefined, [{ points: 1 }, undefined, undefined], 30],
  ['min', [{ points: 12 }, { share: 0.5 }, undefined], 12],
  ['min', [{ share: 0.5 }, undefined, 'WA'], 0],
  ['sum', [{ points: 4 }, { share: 0.5 }, undefined], 19],
  ['sum', [undefined, 'WA', undefined], 20],
])('with the scoring %s, %j scores %s', (scoring, awards, score) => {
  const cells = cellsOf(awards.map((award) => (award === 'WA' ? award : 'AC')));
  const group = { name: 'all', points: 30, cases: ['1', '2', '3'], needs: [], scoring };
  const awarded = cells.map((cell, at) => ({ ...cell, award: awards[at] }));
  expect(scoreOf({ ...row, groups: [group] }, awarded).score).toBe(score);
});

test('a partial score lies strictly between none and all, and a range has both of its ends', () => {
  const meets = (expected) => [0, 30, 100].map((score) => meetsScore({ score, maxScore: 100 }, expected));
  expect([meets('partial'), meets([0, 30])]).toEqual([
    [false, true, false],
    [true, true, false],
  ]);
});

test('shards have no score, and their merge is held to the declared one', () => {
  const cells = cellsOf(['AC', 'AC', 'WA']);
  const shards = (expectedScore) =>
    [cells.slice(0, 2), cells.slice(2)].map((results, at) =>
      toTestDocument({
        results,
        solvers: [{ ...row, expectedScore }],
        errors: [],
        warnings: [],
        shard: { index: at + 1, count: 2, matrix: 'm' },
      }),
    );
  expect(shards(5)).toMatchObject(Array(2).fill({ ok: true, scores: undefined }));
  expect(mergeTests(shards(0.3))).toMatchObject({ ok: true, scores: [{ score: 0.3, maxScore: 5.3 }] });
  expect(mergeTests(shards(5)).ok).toBe(false);
});
