import { expect, test } from 'vitest';
import { exactInput, mergeInputs, WHOLE_INPUTS_BYTES } from './shown-input.ts';

test.each([
  [{ text: '1 2' }, '1 2\n'],
  [{ text: '' }, ''],
  [{ text: '', whole: '\n' }, '\n'],
  [{ text: 'a\\tb', whole: 'a\tb\n' }, 'a\tb\n'],
  [{ text: '1', whole: null }, undefined],
  [{ text: '1\n... (5,000 bytes in all)' }, undefined],
  [{ text: `${'1'.repeat(200)}...` }, undefined],
])('the exact input of %j', (input, exact) => {
  expect(exactInput(input)).toBe(exact);
});

const input = (name, whole) => ({ problem: 'p', case: name, text: '', whole });

test("a shard that passed a case does not hide the input from another's failure", () => {
  expect(mergeInputs([input('a', null), input('a', '7')], [])).toEqual([input('a', '7')]);
});

test('where there is no room for all, an unexpected failure keeps its input', () => {
  const large = '1'.repeat(WHOLE_INPUTS_BYTES);
  const merged = mergeInputs([input('a', large), input('b', large)], [{ problem: 'p', case: 'b' }]);
  expect(merged.map(({ whole }) => whole !== null)).toEqual([false, true]);
});
