import { expect, test } from 'vitest';
import { plainText } from './plain-text.ts';

test("a program's output makes no link and no icon, and other brackets stay", () => {
  expect(plainText('[click](command:x) $(bug)')).not.toMatch(/\]\(|\$\(/);
  expect(plainText('f(a[1])')).toBe('f(a[1])');
});
