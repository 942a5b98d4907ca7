import { solverResultsOf } from '@reef/results/solver-results';
import { expect, test } from 'vitest';
import { cell, documentOf } from '../test/documents.ts';
import { headline, noticeText, rejectedNotices, summarise } from './summary.ts';

const cells = (solver, verdicts) => verdicts.map((verdict, at) => cell(solver, verdict, { case: String(at) }));
const summaryOf = (results, fields) => summarise(solverResultsOf(documentOf(results, fields))[0]);

test.each([
  ['mine', ['AC', 'AC'], { verdicts: ['AC'], passed: '2/2', note: '' }],
  ['mine', ['TLE', 'AC', 'WA', 'TLE'], { verdicts: ['TLE', 'WA'], passed: '1/4', note: '' }],
  ['wrong-a', ['AC', 'WA'], { verdicts: ['WA'], passed: '1/2', note: 'as expected' }],
  ['wrong-a', ['AC'], { verdicts: ['AC'], passed: '1/1', note: 'should be rejected' }],
  ['wrong-a', ['CE'], { verdicts: ['CE'], passed: '0/1', note: '' }],
])('%s with %j is summed up as %j', (solver, verdicts, summary) => {
  expect(summaryOf(cells(solver, verdicts))).toMatchObject(summary);
});

test('a wrong solver that need not be rejected here is only noted', () => {
  const solvers = [{ problem: 'sum', solver: 'wrong-a', expectedRejections: ['WA'], mustBeRejected: false }];
  expect(summaryOf(cells('wrong-a', ['AC']), { solvers }).note).toBe('not rejected by these cases');
});

test.each([
  [[{ cpuMs: 9 }, { cpuMs: 3, peakRssBytes: 2 ** 21 }], 9, 2 ** 21],
  [[{ cpuMs: 0 }], 0, 2 ** 20],
  [[{ cpuMs: null, peakRssBytes: null }], 30, null],
  [[{ cpuMs: null, wallMs: null, peakRssBytes: null }], null, null],
  [[{}, { cpuMs: null, wallMs: null, peakRssBytes: null }], 2, 2 ** 20],
])('the cases %j give the time %s and the memory %s', (measures, timeMs, peakRssBytes) => {
  const results = measures.map((own, at) => cell('mine', 'AC', { case: String(at), ...own }));
  expect(summaryOf(results)).toMatchObject({ timeMs, peakRssBytes });
});

test.each([
  ['All as expected: 3 runs of 2 solvers.', [...cells('a', ['AC', 'AC']), cell('wrong-b', 'WA')], []],
  ['Failed: 1 solver not as expected (2 runs of 1 solver).', cells('a', ['WA', 'RE']), []],
  ['Failed: 1 error (0 runs of 0 solvers).', [], ['One.']],
  ['Failed: 1 solver not as expected, 2 errors (1 run of 1 solver).', cells('a', ['WA']), ['One.', 'Two.']],
])('the headline can be "%s"', (text, results, messages) => {
  const document = documentOf(results, { errors: messages.map((message) => ({ message })) });
  expect(headline(document, solverResultsOf(document))).toBe(text);
});

test("a shard's headline counts only the solvers that ran in it", () => {
  const whole = documentOf([cell('a', 'AC'), cell('b', 'AC')]);
  const document = { ...whole, results: whole.results.slice(1), shard: { index: 2, count: 4 } };
  expect(headline(document, solverResultsOf(document))).toBe('All as expected: 1 run of 1 solver in shard 2/4.');
});

test.each([
  ['sum', 'It has no cases.', 'sum: It has no cases.'],
  ['sum', 'problems/sum has no cases.', 'problems/sum has no cases.'],
  [undefined, 'Shard 2/2 is missing.', 'Shard 2/2 is missing.'],
])('a notice of the problem %s that says "%s" reads "%s"', (problem, message, text) => {
  expect(noticeText({ problem, message })).toBe(text);
});

test('a solver that a benchmark left out is named with the reason', () => {
  const rejected = [{ problem: 'sum', solver: 'fast', message: 'WA on small' }];
  expect(rejectedNotices({ rejected })).toEqual([{ message: 'sum fast is not ranked: WA on small' }]);
});

test('a short name that occurs by chance inside a word is still put first', () => {
  expect(noticeText({ problem: 'a', message: 'mine has results for 1 of 2 cases.' })).toBe(
    'a: mine has results for 1 of 2 cases.',
  );
});
