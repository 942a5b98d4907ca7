import { expect, test } from 'vitest';
import { fitsWords, wordsFor } from './filter-words.ts';

const ROWS = [
  ['100', 'WA'],
  ['1000', 'TLE'],
  ['1000', 'CE'],
  ['was', 'AC'],
];

test.each([
  ['wa', ['WA']],
  ['wrong answer', ['WA']],
  ['wrong', ['WA', 'CE']],
  ['compile error', ['CE']],
  ['too slow', ['TLE']],
  ['100', ['WA']],
  ['10', ['WA', 'TLE', 'CE']],
])('the filter "%s" keeps %j', (typed, verdicts) => {
  const ids = new Set(['100', '1000']);
  const kept = ROWS.filter(([problem, verdict]) => fitsWords(typed.split(' '), ids, problem, wordsFor(verdict)));
  expect(kept.map(([, verdict]) => verdict)).toEqual(verdicts);
});
