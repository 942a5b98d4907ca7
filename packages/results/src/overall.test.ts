import { expect, test } from 'vitest';
import { conclusionsOf } from './overall.ts';
import { noResults } from './read-results.ts';

test('a gate that compared nothing does not say that nothing is slower', () => {
  const bench = { ok: true, against: 'main', errors: [], rejected: [], comparisons: [], measurements: [], growth: [] };
  expect(conclusionsOf({ ...noResults(), benches: [bench] }, String)).toEqual([
    { code: 0, text: 'Nothing could be compared with main.', isNeutral: true },
  ]);
});
