import { parseComparison } from '@reef/problem/comparison';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { memorySource } from './byte-source.ts';
import { compare } from './compare-text.ts';

const mismatch = (mode, expected, actual) =>
  compare(
    memorySource(Buffer.from(expected)),
    memorySource(Buffer.from(actual)),
    typeof mode === 'string' ? parseComparison(mode) : mode,
  );
const verdict = (...args) => mismatch(...args)?.verdict ?? 'AC';
const LONG = '7'.repeat(200_000);

test.each([
  ['lines', '1 2\n3\n', '1 2 \r\n3\t\n\n \n', 'AC'],
  ['lines', '1 2\n', '1\n2\n', 'PE'],
  ['lines', '1\n', ' 1\n', 'PE'],
  ['lines', '1\n', '\n1\n', 'PE'],
  ['lines', '1 2\n', '1\t2\n', 'PE'],
  ['lines', '1 2\n3\n', '1  2\n4\n', 'WA'],
  ['lines', '1\n', '', 'WA'],
  ['lines', '1\n', '1\n1\n', 'WA'],
  ['lines', '1\n', '1\0\n', 'WA'],
  ['lines', '1\n', '1\u00a0\n', 'WA'],
  ['lines', [0xff, 10], [0xfe, 10], 'WA'],
  ['lines', [0xff, 10], [0xff], 'AC'],
  ['tokens', '1 2\n', '\n1\n\t2', 'AC'],
  ['tokens', '9007199254740993', '9007199254740992', 'WA'],
  ['tokens', '1', '1.0', 'WA'],
  ['exact', '1\n', '1', 'PE'],
  ['exact', '1 \n2\n', '1\n 2\n', 'PE'],
  ['float:0.1', '1.0', '1.1', 'AC'],
  ['float:0.1', '0.3', '0.4', 'AC'],
  ['float:0.1', '1.0', '1.10000000000000000001', 'WA'],
  ['float:1e-6', '1000000', '1000001', 'AC'],
  ['float:1e-6', '1000000', '1000001.01', 'WA'],
  ['float:1e-6', '0', '-0.0 ', 'AC'],
  ['float:1e-6', '1e400', '2e400', 'WA'],
  ['float:1e-6', '1e400', '1.0000001e400', 'AC'],
  ['float:0', '9007199254740993', '9007199254740992', 'WA'],
  ['float:1e9', '1', 'NaN', 'WA'],
  ['float:1e9', 'nan', '1', 'WA'],
  ['float:1e9', '1', 'Infinity', 'WA'],
  ['float:1e9', '16', '0x10', 'WA'],
  ['float:1e9', '0', '', 'WA'],
  ['ignore-order', 'a 1\nb 2\n', 'b 2 \na 1', 'AC'],
  ['ignore-order', 'a 1\nb 2\n', 'a 2\nb 1\n', 'WA'],
  ['ignore-order', 'a\na\nb\n', 'a\nb\nb\n', 'WA'],
  ['ignore-order', '1 2\n', '2 1\n', 'WA'],
  ['ignore-order:deep', '1 2\n3\n', '3\n2 1\n', 'AC'],
  ['ignore-order:deep', '1 2\n3 4\n', '1 3\n2 4\n', 'WA'],
  ['ignore-case,ignore-order', 'a\nB\n', 'b\nA\n', 'AC'],
  ['float:0.01,ignore-order', '10\n5\n', '5\n9.999\n', 'AC'],
  [{ mode: 'tokens', ignoreCase: true }, 'Yes', 'yES', 'AC'],
  [{ mode: 'tokens', absolute: 0.5 }, '100', '101', 'WA'],
])('%j: %j against %j is %s', (mode, expected, actual, wanted) => {
  expect(verdict(mode, expected, actual)).toBe(wanted);
});

test('a token longer than any buffer is compared whole, and shown where it differs', () => {
  expect(verdict('lines', `${LONG}\n`, LONG)).toBe('AC');
  const { message, actual } = mismatch('lines', `${LONG}1\n`, `${LONG}2\n`);
  expect(message).toBe('line 1, token 1: expected "...77777777771", found "...77777777772"');
  expect(actual.lines).toEqual([`...${'7'.repeat(50)}2`]);
});

test('PE says what differs', () => {
  expect(mismatch('lines', 'a\n1 2\n', 'a\n1\n2\n').message).toBe(
    'line 2: the tokens are right, but the layout is not: expected " ", found 1 line break',
  );
});

test('every mode agrees with its plain definition', () => {
  const gap = fc.string({ unit: fc.constantFrom(' ', '\n', '\t', '\r'), maxLength: 2 });
  const pieces = fc.array(fc.tuple(gap, gap, fc.constantFrom('a', 'b', ''), fc.nat(5)), { maxLength: 4 });
  const tokens = (text) => text.split(/\s+/).filter(Boolean).join(' ');
  const forms = { tokens, exact: (text) => text, lines: (text) => text.replace(/[ \t\r]+(?=\n|$)/g, '').trimEnd() };
  const agrees = (parts) => {
    const expected = parts.map(([own, , token]) => own + token).join('');
    const actual = parts.map(([own, other, token, luck]) => (luck < 2 ? other : own) + token).join('');
    for (const [mode, form] of Object.entries(forms)) {
      expect(verdict(mode, expected, actual)).toBe(
        form(expected) === form(actual) ? 'AC' : tokens(expected) === tokens(actual) ? 'PE' : 'WA',
      );
    }
  };
  fc.assert(fc.property(pieces, agrees), { seed: 1, numRuns: 3000 });
});

test('an excerpt says where in its line the difference is, and whether the line only ends too soon', () => {
  expect(mismatch('lines', '한 2 3\n', '한 2 4\n').actual).toMatchObject({ mark: 1, column: 4 });
  expect(mismatch('lines', '0\n1 2 3\n', '0\n1 2\n').actual).toMatchObject({ mark: 2, isMissing: true });
});
