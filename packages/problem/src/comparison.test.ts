import { expect, test } from 'vitest';
import { nameOfComparison, parseComparison } from './comparison.ts';

test.each(['lines', 'ignore-case', 'tokens,ignore-order', 'float:0.5,ignore-case,ignore-order:deep'])(
  '%s names the rules that it gives',
  (name) => {
    expect(nameOfComparison(parseComparison(name))).toBe(name);
  },
);

test.each(['', 'tokens,', 'ignore-case,tokens', 'lines,constructor'])('%j is no comparison', (name) => {
  expect(parseComparison(name)).toBeUndefined();
});
