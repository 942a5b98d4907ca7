import { expect, test } from 'vitest';
import { machineFaultIn, missingLibraryIn } from './machine-fault.ts';

test.each([
  'collect2: fatal error: ld terminated with signal 25 [File size limit exceeded]',
  'collect2: fatal error: ld terminated with signal 9 [Killed]',
  'g++: fatal error: Killed signal terminated program cc1plus',
  "g++: fatal error: cannot execute 'cc1plus': execvp: No such file or directory",
  'a.c:9:1: fatal error: error writing to /tmp/cc.s: No space left on device',
  'virtual memory exhausted: Cannot allocate memory',
  '/usr/bin/ld: cannot find -lgmp: No such file or directory',
  'clang: error: linker command failed due to signal (use -v to see invocation)',
  'error: linking with `cc` failed: signal: 9 (SIGKILL)',
  'error: linker `cc` not found',
  'command-line-arguments: /usr/lib/go/pkg/tool/compile: signal: killed',
  'Main.java:1: error: error while writing Main: Disk quota exceeded',
  'java.lang.OutOfMemoryError: Java heap space',
  'Error occurred during initialization of VM',
  'MemoryError',
])('the machine is at fault for "%s"', (line) => {
  expect(machineFaultIn(`a line before\n${line}\na line after`)).toBe(line);
});

test.each([
  'a.c:2:9: error: expected \';\'\n    2 |   puts("out of memory")\n      |         ^',
  'Main.java:2: error: \';\' expected\n  System.out.println("Permission denied")\n                   ^\n1 error',
  'a.c:1:2: error: #error out of memory',
  'Main.java:3: error: incompatible types: java.lang.OutOfMemoryError cannot be converted to int',
  "/usr/bin/ld: main.o: in function `main':\nundefined reference to `f()'\ncollect2: error: ld returned 1 exit status",
  'a.cpp:1:10: fatal error: iostrem: No such file or directory',
])('the source is at fault for %j', (said) => {
  expect([machineFaultIn(said), missingLibraryIn(said)]).toEqual([undefined, undefined]);
});

test.each([
  ['a.cpp:1:10: fatal error: boost/rational.hpp: No such file or directory', /^needs Boost.*rational.*libboost-dev/s],
  ["a.cpp:1:10: fatal error: 'boost/rational.hpp' file not found", /^needs Boost.*rational.*libboost-dev/s],
  ['a.cpp:1:10: fatal error: gmpxx.h: No such file or directory', /^needs GMP.*libgmp-dev/s],
])('the package is named for %j', (said, need) => {
  expect(missingLibraryIn(said)).toMatch(need);
});

test("an error that repeats the user's words does not blame the machine", () => {
  expect(machineFaultIn('a.cpp:3:15: error: static assertion failed: out of memory')).toBeUndefined();
});
