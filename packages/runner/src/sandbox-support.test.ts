import { expect, test } from 'vitest';
import { supportAt } from './sandbox-support.ts';

test.each([
  [0, undefined, false, /cannot confine.*5\.13/],
  [1, 's', false, /empty any file.*, and send signals/],
  [4, 's', false, /can still send signals to your other processes\./],
  [6, 's', true, /all held/],
])('Landlock ABI %s', (abi, supervisor, isWhole, detail) => {
  expect(supportAt(abi, 's')).toEqual({ supervisor, isWhole, detail: expect.stringMatching(detail) });
});
