import { expect, test } from 'vitest';
import { expectationOf, expectedBy } from './expectation.ts';

test.each([
  ['AC'],
  ['rejected'],
  ['breakable'],
  [['WA', 'TLE']],
  [{ gets: ['WA'] }],
  [{ gets: ['TLE'], permits: ['WA'], score: 30 }],
  [{ permits: ['TLE'] }],
])('%j is written back as it was read', (expectation) => {
  expect(expectationOf(expectedBy(expectation))).toEqual(expectation);
});

test('a score alone permits every rejection, and an empty object none', () => {
  expect(expectedBy({ score: 0 })).toMatchObject({ mayPass: true, forbiddenRejections: [], expectedScore: 0 });
  expect(expectedBy({}).expectedRejections).toEqual([]);
});
