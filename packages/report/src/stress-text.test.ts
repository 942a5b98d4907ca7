import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { plain } from './paint.ts';
import { keptLines, stressText } from './stress-text.ts';

const PASS = {
  problem: 'sum',
  solver: 'mine',
  outcome: 'agrees',
  counterexample: null,
  seed: 7,
  searchMs: 1520,
  storedRuns: 1,
  runs: 1200,
  distinctRuns: 900,
  smallestInputBytes: 4,
  largestInputBytes: 4,
  sizes: { min: 1, max: 50 },
};
const SCOPE = '1 stored case and 1,200 generated inputs: 900 different, size 1 to 50, 4 bytes (seed 7, 1.5 s)';
const FOUND = { outcome: 'differs', counterexample: { verdict: 'WA', message: 'It differs.', origin: 'size 3' } };
const textOf = (fields) => stressText({ ...PASS, ...fields }, plain, basename);

test.each([
  ['a pass says what it rests on', {}, `mine agrees with the reference on ${SCOPE}.\n`],
  [
    'an inconclusive search gives the remedy, and claims no agreement',
    { outcome: 'inconclusive', message: 'Raise --seconds.' },
    `Inconclusive: mine did not fail on ${SCOPE}. Raise --seconds.\n`,
  ],
  ['a counterexample comes before what was tried', FOUND, `WA sum mine on size 3\n  It differs.\n\nTried ${SCOPE}.\n`],
  [
    'an input that was given, and not searched for, has no count of tries',
    { ...FOUND, runs: 0, storedRuns: 0 },
    'WA sum mine on size 3\n  It differs.\n\n',
  ],
  [
    'a search for the slowest input gives its share of the limit, and claims no agreement',
    {
      slowest: { cpuMs: 1500, limitShare: 0.75, peakRssBytes: 2 ** 25, origin: 'size 50', file: '/cache/slow.in' },
      timeLimitAdvice: 'The limit is tight.',
    },
    `mine did not fail on ${SCOPE}.\nSlowest: 1.50 s, 75% of the time limit, and 32 MB, on size 50: slow.in\nThe limit is tight.\n`,
  ],
])('%s', (_, fields, text) => {
  expect(textOf(fields)).toBe(text);
});

test.each([
  ['a.cpp', 'a', 'a.cpp'],
  ['a.cpp', 'a.cpp', 'a.cpp'],
  ['ab', 'a', 'ab a'],
  ['sum', 'a\u001b\nb', 'sum a\\e\\nb'],
])('the problem %j with the solver %j is called %j', (problem, solver, name) => {
  expect(textOf({ ...FOUND, problem, solver }).split('\n')[0]).toBe(`WA ${name} on size 3`);
});

test.each([
  ['new-case', undefined, ['Saved as a.in', 'rerun:  reef test']],
  ['stored-case', 'reef replay', ['Already stored as a.in', 'rerun:  reef test', 'replay: reef replay']],
  ['cached-file', undefined, ['Not saved as a case, but kept as a.in', 'rerun:  reef test']],
])('a counterexample that is kept as a %s says where it is', (as, replay, lines) => {
  expect(keptLines({ file: '/cases/a.in', as, rerun: 'reef test', replay }, basename)).toEqual(lines);
});
