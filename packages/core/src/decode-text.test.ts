import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './decode-text.ts';

test.each([
  ['utf-8', false],
  ['utf-8', true],
  ['utf-16le', false],
  ['utf-16le', true],
  ['utf-16be', false],
  ['utf-16be', true],
  ['cp949', false],
])('%s is read, with a byte-order mark: %s', async (encoding, addBOM) => {
  expect(await decodeText(iconv.encode('1 가가 똠방\n', encoding, { addBOM }))).toBe('1 가가 똠방\n');
});
