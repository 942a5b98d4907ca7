import { expect, test } from 'vitest';
import * as codes from './exit-codes.ts';

/** Each solver has one case, with this verdict. */
const matrix = (verdicts, errors = []) => ({
  results: Object.entries(verdicts).map(([solver, verdict]) => ({ problem: 'sum', solver, case: '1', verdict })),
  solvers: Object.keys(verdicts).map((solver) => {
    const mustBeRejected = solver === 'wrong';
    return { problem: 'sum', solver, mustBeRejected, expectedRejections: mustBeRejected ? ['WA'] : [] };
  }),
  errors,
  warnings: [{ message: 'A warning changes nothing.' }],
});
const ERRORS = [{ message: 'It is broken.' }];
const byName = { ...codes };

test.each([
  [{}, [], 0],
  [{ fast: 'AC', wrong: 'WA' }, [], 0],
  [{ fast: 'AC', slow: 'TLE' }, [], 1],
  [{ fast: 'CE' }, [], 1],
  [{ fast: 'UNCHECKED' }, [], 1],
  [{ wrong: 'AC' }, [], 1],
  [{ fast: 'WA', wrong: 'FAIL' }, [], 2],
  [{ fast: 'AC' }, ERRORS, 2],
  [{ fast: 'WA' }, ERRORS, 2],
])('a test of %j with the errors %j exits with %i', (verdicts, errors, code) => {
  const given = matrix(verdicts, errors);
  expect(codes.testExitCode(given)).toBe(code);
  expect(codes.toTestDocument(given)).toEqual({ ...given, version: 1, ok: code === 0 });
});

test.each([
  ['agrees', undefined, 0],
  ['differs', undefined, 1],
  ['inconclusive', undefined, 3],
  ['agrees', 'search', 130],
  ['differs', 'search', 1],
  ['inconclusive', 'search', 3],
  ['inconclusive', 'build', 130],
])('a stress test with the outcome %s, interrupted in %s, exits with %i', (outcome, interruptedIn, code) => {
  expect(codes.stressExitCode({ outcome, interruptedIn })).toBe(code);
});

test.each([
  [['agrees', 'agrees'], 0, 0],
  [['agrees', 'unchecked', 'inconclusive', 'broken', 'differs'], 1, 1],
  [['agrees', 'unchecked', 'inconclusive', 'broken'], 1, 2],
  [['agrees', 'inconclusive'], 0, 3],
  [['agrees', 'unchecked'], 0, 3],
  [['agrees'], 1, 3],
])('a check of %j with %i left exits with %i', (outcomes, left, code) => {
  expect(codes.checkExitCode({ solutions: outcomes.map((outcome) => ({ outcome })), left })).toBe(code);
});

test.each([
  [['caught', 'undecided'], {}, 0],
  [['caught', 'missed'], {}, 1],
  [['caught'], { unrejected: ['wrong-greedy'] }, 1],
  [['missed'], { untried: 1, interruptedIn: 'search' }, 1],
  [['caught'], { untried: 1 }, 3],
  [['undecided'], { unsearched: 1 }, 3],
  [['caught'], { interruptedIn: 'search' }, 3],
  [[], {}, 3],
  [[], { interruptedIn: 'build' }, 130],
])('the mutants %j with %j exit with %i', (statuses, facts, code) => {
  const mutants = statuses.map((status) => ({ status }));
  expect(codes.strengthExitCode({ mutants, unrejected: [], untried: 0, unsearched: 0, ...facts })).toBe(code);
});

test.each([
  [['slower'], {}, 0],
  [['faster', 'same'], { against: 'main' }, 0],
  [['faster', 'slower'], { against: 'main' }, 1],
  [[], { rejected: [{ solver: 'fast' }] }, 1],
  [[], { ok: false }, 1],
  [['slower'], { against: 'main', errors: ERRORS }, 2],
])('a benchmark with the changes %j and %j exits with %i', (changes, facts, code) => {
  const comparisons = changes.map((change) => ({ change }));
  expect(codes.benchExitCode({ ok: true, errors: [], rejected: [], comparisons, ...facts })).toBe(code);
});

test.each([
  ['validateExitCode', { inputs: [{ valid: true }] }, 0],
  ['validateExitCode', { inputs: [{ valid: true }, { valid: false }] }, 1],
  ['errorsExitCode', { errors: [] }, 0],
  ['errorsExitCode', { errors: ERRORS }, 2],
  ['runExitCode', { verdict: 'UNCHECKED' }, 0],
  ['runExitCode', { verdict: 'RE' }, 1],
  ['runExitCode', { verdict: 'CE' }, 1],
  ['runExitCode', { verdict: 'FAIL' }, 2],
  ['overallExitCode', [0, 0], 0],
  ['overallExitCode', [0, 3], 3],
  ['overallExitCode', [3, 1, 0], 1],
  ['overallExitCode', [3, 1, 2], 2],
])('%s of %j is %i', (name, given, code) => {
  expect(byName[name](given)).toBe(code);
});
