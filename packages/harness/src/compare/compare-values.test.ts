import { expect, test } from 'vitest';
import { memorySource } from './byte-source.ts';
import { compareResults } from './compare-values.ts';

const message = (expected, actual, rules = {}) =>
  compareResults(...[expected, actual].map((text) => memorySource(Buffer.from(text))), { mode: 'lines', ...rules })
    ?.message;

test.each([
  ['[1, 2.0, "가"]', '[1.0,2,"\\uac00"]', undefined],
  ['[[], [1], [5, 6]]', '[[],[1],[4,6]]', 'at [2][0]: expected 5, found 4'],
  ['[[1]]', '[[1,2]]', 'at [0]: expected 1 item, found 2'],
  ['9007199254740993', '9007199254740992', 'expected 9007199254740993, found 9007199254740992'],
  ['"a b"', '"a  b"', 'expected "a b", found "a  b"'],
  ['1', 'true', 'expected 1, found true'],
  ['1', '"1"', 'expected 1, found "1"'],
  ['0.5', 'NaN', 'expected 0.5, but the function returned NaN'],
])('%s against %s', (expected, actual, difference) => {
  expect(message(expected, actual)).toBe(difference);
});

test("the problem's tolerance applies, and an answer that is no JSON is not the solver's fault", () => {
  expect(message('[0.333333]', '[0.3333333]', { absolute: 1e-6 })).toBeUndefined();
  expect(() => message('yes', '"yes"')).toThrow('must be one JSON value');
});

test('a double above 2^53 has the value of its bits, and not of its shortest digits', () => {
  expect(message('4611686018427387904', '4.611686018427388e18')).toBeUndefined();
  expect(message('4611686018427388000', '4.611686018427388e18')).toBe(
    'expected 4611686018427388000, found 4611686018427387904',
  );
});

test.each([
  ['outer', '[[1,2],[],null,"a"]', '["a",[],[1,2],null]', undefined],
  ['outer', '[[1,2],[3]]', '[[3],[2,1]]', 'after sorting, at [0][0]: expected 1, found 2'],
  ['outer', '[1,1,2]', '[2,2,1]', 'after sorting, at [1]: expected 1, found 2'],
  ['deep', '[[1,2],[3]]', '[[3],[2,1]]', undefined],
])('in %s order, %s against %s', (ignoreOrder, expected, actual, difference) => {
  expect(message(expected, actual, { ignoreOrder })).toBe(difference);
});
