import { expect, test } from 'vitest';
import { missingFeatureIn } from './function.ts';

test("a compiler's own limit is told from a mistake in the source", () => {
  expect(missingFeatureIn('a.cpp:3:9: error: expected identifier before ‘this’')).toContain('this auto');
  expect(missingFeatureIn('a.cpp:3:9: sorry, unimplemented: capture of an array')).toBe('capture of an array');
  expect(missingFeatureIn("a.cpp:3:9: error: expected ';' before 'this'")).toBeUndefined();
});
