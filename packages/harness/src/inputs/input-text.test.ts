import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inputBytes, inputText } from './input-text.ts';

test('any bytes come back as they were, also by way of JSON', () => {
  fc.assert(
    fc.property(fc.uint8Array(), (given) => {
      const bytes = Buffer.from(given);
      expect(inputBytes(JSON.parse(JSON.stringify(inputText(bytes))))).toEqual(bytes);
    }),
    { seed: 1 },
  );
});

test('UTF-8 is plain text, also where half of a character looks like a raw byte', () => {
  const bytes = Buffer.from('상어 💀\n');
  expect([inputText(bytes), inputBytes('상어 💀\n')]).toEqual(['상어 💀\n', bytes]);
});
