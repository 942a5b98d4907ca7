import { expect, test } from 'vitest';
import { statedIn } from './testlib-messages.ts';

test.each([
  [
    'Integer parameter [name=n] equals to -1, violates the range [1, 200000] (stdin, line 1)',
    { kind: 'integer', label: 'n', min: 1n, max: 200_000n },
  ],
  [
    'Integer element a[3] equals to -9, violates the range [-10^9, 2*10^18] (stdin, line 2)',
    { kind: 'integer', label: 'a', min: -(10n ** 9n), max: 2n * 10n ** 18n },
  ],
  ['Integer -1 violates the range [0, 12]', { kind: 'integer', min: 0n, max: 12n }],
  [
    'Double parameter [name=p] equals to -1, violates the range [0, 1e+06]',
    { kind: 'decimal', label: 'p', min: 0, max: 1e6 },
  ],
  [
    'Token parameter [name=s] equals to "?", doesn\'t correspond to pattern "[a-c\\.]{1,40}"',
    { kind: 'word', label: 's', alphabet: 'abc.', length: { min: 1n, max: 40n } },
  ],
  ['Token "?" doesn\'t correspond to pattern "on|off"', { kind: 'word', choices: ['on', 'off'] }],
  ['Line "?" doesn\'t correspond to pattern "[^ ]+"', { kind: 'word', length: { min: 1n } }],
  ['AssertionError', undefined],
])('%s', (refusal, stated) => {
  expect(statedIn(refusal)).toEqual(stated);
});
