import { expect, test } from 'vitest';
import { showsDenial } from './confinement.ts';

test.each([
  ["PermissionError: [Errno 13] Permission denied: '/x'", true],
  ['a.cpp:3:10: fatal error: /x.h: Permission denied\n', true],
  ['java.io.FileNotFoundException: /x (Permission denied)', true],
  ["Error: EACCES: permission denied, open '/x'", true],
  ['panic: open /x: permission denied\n', true],
  ["error: couldn't read `/x`: Permission denied (os error 13)\n", true],
  ['    3 |   puts("Permission denied")\n', false],
  ['    print("Permission denied" if 1 / 0 else "EPERM")\nZeroDivisionError', false],
  ["wrong answer 1st words differ - found: 'EPERM'", false],
])('whether %j shows a denial is %s', (said, shows) => {
  expect(showsDenial(said)).toBe(shows);
});
