import { expect, test } from 'vitest';
import { byUrgency, checkHeadline, problemLabel, solutionFacts } from './check-document.ts';

const solution = (outcome, fields) => ({ outcome, storedRuns: 0, runs: 0, counterexample: null, ...fields });
const failing = (verdict) => solution('differs', { counterexample: { verdict, message: 'first line\nsecond line' } });

test.each([
  [{ site: 'boj', problem: '1000', title: 'A+B' }, 'boj 1000 A+B'],
  [{ problem: 'sum' }, 'sum'],
  [{ problem: null }, ''],
])('%j is labelled "%s"', (known, label) => {
  expect(problemLabel(known)).toBe(label);
});

test('wrong solutions come first in their own order, then slow ones, then the rest', () => {
  const [wrong, crashed, slow] = ['WA', 'RE', 'TLE'].map(failing);
  const [broken, inconclusive, unchecked, agrees] = ['broken', 'inconclusive', 'unchecked', 'agrees'].map((outcome) =>
    solution(outcome),
  );
  const given = Object.freeze([agrees, unchecked, broken, slow, wrong, inconclusive, crashed]);
  expect(byUrgency(given)).toEqual([wrong, crashed, slow, broken, inconclusive, unchecked, agrees]);
});

test.each([
  ['WA', 'first line', failing('WA')],
  ['too slow on this machine', 'first line', failing('TLE')],
  ['broken', 'gen.py crashed:', solution('broken', { message: 'gen.py crashed:\nTraceback' })],
  [
    'agrees',
    '1 stored case and 1,200 generated inputs: 900 different, 4 to 2,048 bytes',
    solution('agrees', {
      storedRuns: 1,
      runs: 1200,
      distinctRuns: 900,
      smallestInputBytes: 4,
      largestInputBytes: 2048,
    }),
  ],
])('the status "%s" rests on "%s"', (status, facts, one) => {
  expect(solutionFacts(one)).toEqual([status, facts]);
});

test.each([
  ['1 solution: 1 with no difference found.', [solution('agrees')], 0],
  ['3 solutions: 2 wrong, 1 too slow on this machine.', ['WA', 'TLE', 'CE'].map(failing), 0],
  ['5 solutions: 1 unchecked, 1 with a broken problem, 3 not reached.', [solution('broken'), solution('unchecked')], 3],
  [
    '3 solutions: 1 inconclusive (passed the examples or stored cases, with nothing more to try), 2 inconclusive.',
    [{ storedRuns: 2 }, { storedRuns: 2, runs: 3 }, {}].map((runs) => solution('inconclusive', runs)),
    0,
  ],
])('each solution is counted once in "%s"', (headline, solutions, left) => {
  expect(checkHeadline({ solutions, left })).toBe(headline);
});
