import { expect, test } from 'vitest';
import { preview, shorten } from './shorten.ts';

test('an odd space stays in the file name of a traceback, and is spelt out in an output', () => {
  const bytes = Buffer.from('2108.\u2005a.py\u001b');
  expect([shorten(bytes), preview(bytes)]).toEqual(['2108.\u2005a.py\\e', '2108.\\u{2005}a.py\\e']);
});
