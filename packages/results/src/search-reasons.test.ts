import { expect, test } from 'vitest';
import { inconclusiveText, noteText } from './search-reasons.ts';

const FLAGS_OF_CHECK = ['--problem', '--collection', '--runs', '--seconds', '--seed', '--jobs', '--fresh', '--json'];
const flagsIn = (text) => text.match(/--[\w-]+/g) ?? [];

const NOTES = [
  { kind: 'passed-again' },
  { kind: 'warm-run-differed' },
  { kind: 'reference-slow-on-generator', generator: 'random-tree' },
  { kind: 'reference-slow-at-size', size: 640, ceiling: 320 },
  { kind: 'reference-slow-on-case', case: 'largest' },
  { kind: 'outputs-unchecked' },
  { kind: 'stored-case-invalid', case: 'largest', why: 'N is 0.' },
  { kind: 'validity-inferred', samples: 40 },
  { kind: 'cannot-shrink' },
  { kind: 'failure-invalid', why: 'N is 0.' },
  { kind: 'shrinking-interrupted' },
  { kind: 'shrinking-out-of-time' },
  { kind: 'references-disagree-on-smaller' },
  { kind: 'sole-reference' },
];
const REASONS = [
  { kind: 'interrupted', runs: 12 },
  { kind: 'failure-unconfirmed' },
  { kind: 'no-stored-case' },
  { kind: 'cannot-search', missing: 'generator', storedRuns: 2 },
  { kind: 'too-few-runs', runs: 12 },
  { kind: 'same-input' },
  { kind: 'nothing-finished' },
];

test.each([
  ...NOTES.map(({ kind, ...facts }) => [kind, facts, noteText]),
  ...REASONS.map(({ kind, ...facts }) => [kind, facts, inconclusiveText]),
])('for check, "%s" gives its facts and names no flag that check lacks', (kind, facts, textOf) => {
  const text = textOf({ kind, ...facts }, 'check');
  expect(text).toMatch(/^[A-Z].*\S\.$/);
  for (const fact of Object.values(facts)) expect(text).toContain(String(fact));
  expect(flagsIn(text).filter((flag) => !FLAGS_OF_CHECK.includes(flag))).toEqual([]);
});

test.each([
  ['shrinking-interrupted', ['--input'], noteText],
  ['shrinking-out-of-time', ['--shrink-seconds', '--input'], noteText],
  ['too-few-runs', ['--seconds', '--max-size'], inconclusiveText],
])('for stress, "%s" advises %j', (kind, flags, textOf) => {
  expect(flagsIn(textOf({ kind, runs: 3 }, 'stress'))).toEqual(flags);
});

test.each([
  [0, 'generator', 'The problem has no generator to search with.'],
  [1, 'reference', 'It passed 1 stored case, but the problem has no reference to search with.'],
])('a search that cannot begin after %i stored cases says that there is no %s', (storedRuns, missing, text) => {
  expect(inconclusiveText({ kind: 'cannot-search', missing, storedRuns }, 'check')).toBe(text);
});
