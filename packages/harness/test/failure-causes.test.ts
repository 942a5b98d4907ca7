// A failure says what caused it.
import { testWith } from '@reef/test-support';
import { expect } from 'vitest';
import { judge } from './engine.ts';
import { debugThenJudge } from './language-checks.ts';

testWith('g++', 'javac')(
  'debugging fails a right answer on a finding, led by its line, and does not stick',
  async () => {
    const { messages, said, plainExitCode } = await debugThenJudge({
      'solvers/index.cpp':
        '#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v(3); v.reserve(9); int unused;\n  v[4] = 1;\n  puts("3"); }',
      'solvers/leak.c':
        '#include <stdio.h>\n#include <stdlib.h>\nint main(void) { return !malloc(9) || puts("3") < 0; }',
      'solvers/overflow.c':
        '#include <stdio.h>\nint main(void) { volatile int big = 2e9;\n  big += big;\n  puts("3"); }',
      'solvers/java.java':
        'public class Main { public static void main(String[] a) {\n  assert 1 > 2;\n  System.out.println(3); } }',
    });
    expect(messages).toEqual({
      index: expect.stringMatching(/^solvers\/index\.cpp:4: attempt to subscript.*\n {2}v\[4\] = 1;/),
      leak: undefined,
      overflow: expect.stringMatching(/^solvers\/overflow\.c:3: signed integer overflow.*\n {2}big \+= big;/),
      java: expect.stringMatching(/^solvers\/java\.java:2: AssertionError/),
    });
    expect([said.includes('unused'), plainExitCode]).toEqual([true, 0]);
  },
);

testWith('cc')('a plain cause is said: a crash, an answer in a file, the form of a number, a near miss', async () => {
  const printing = (body) => `#include <stdio.h>\nint main(void) { ${body}; }`;
  const { cells } = await judge({
    'cases/1.in': '\n',
    'cases/1.out': '0.5\n',
    'solvers/crash.c': printing('volatile int* nowhere = 0; return *nowhere'),
    'solvers/file.c': printing('freopen("out.txt", "w", stdout); puts("0.5")'),
    'solvers/form.c': printing('puts("0.50")'),
    'solvers/near.c': printing('puts("0.5000001")'),
  });
  expect(['crash', 'file', 'form', 'near'].map((name) => cells[name].detail.message)).toEqual(
    ['--debug', 'writes to out.txt', 'another form', 'float:1e-6'].map((text) => expect.stringContaining(text)),
  );
});
