import { expect, test } from 'vitest';
import { quoteWord } from './command-line.ts';

test("PowerShell's words keep $, @, commas and quotes as text", () => {
  expect(['C:\\a\\b.py', '$x `y`', '@a,b', "it's ‘x"].map((word) => quoteWord(word, 'win32'))).toEqual([
    'C:\\a\\b.py',
    "'$x `y`'",
    "'@a,b'",
    "'it''s ‘‘x'",
  ]);
});
