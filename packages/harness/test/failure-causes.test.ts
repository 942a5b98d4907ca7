// A failure says what caused it.
import { ONE_CASE, testWith } from '@reef/test-support';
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

const inJavaThread = (body) =>
  `public class Main { public static void main(String[] a) { new Thread(null, () -> {\n  ${body};\n}, "big", 1 << 26).start(); } }`;

testWith('javac')('a full heap is MLE in any thread, and a thread that dies is named', async () => {
  const { cells, verdicts } = await judge({
    ...ONE_CASE,
    'solvers/heap.java':
      'public class Main { static int[] all = new int[2_000_000_000]; public static void main(String[] a) {} }',
    'solvers/threaded.java': inJavaThread('System.out.println(3); long[] all = new long[2_000_000_000]'),
    'solvers/early.java': inJavaThread('System.out.println(a[5])'),
    'solvers/late.java': inJavaThread('System.out.println(3); System.out.println(a[5])'),
  });
  expect(verdicts).toEqual({ heap: 'MLE', threaded: 'MLE', early: 'WA', late: 'AC' });
  expect(cells.early.detail.message).toMatch(/^solvers\/early\.java:2: ArrayIndexOutOfBounds.*\n.*a\[5\].*\n.*thread/);
});

testWith('javac')('debugging fails a right answer whose thread dies', async () => {
  const solvers = { 'solvers/late.java': inJavaThread('System.out.println(3); System.out.println(a[5])') };
  const { late } = (await judge({ ...ONE_CASE, ...solvers }, { debug: true })).cells;
  expect([late.verdict, late.detail.message]).toEqual(['RE', expect.stringMatching(/^solvers\/late\.java:2: Array/)]);
});

testWith('cc')('a debug build that goes over a limit says what its checks cost', async () => {
  const files = { ...ONE_CASE, 'solvers/a.c': 'int main(void) { for (volatile long n = 0; n < 2e10; n++); }' };
  const seen = async (options) => {
    const { verdict, detail } = (await judge(files, options)).cells.a;
    return [verdict, detail.message.includes('without --debug')];
  };
  expect(await seen({ timeLimitMs: 50, debug: true })).toEqual(['TLE', true]);
  expect(await seen({ memoryLimitMb: 2, debug: true })).toEqual(['MLE', true]);
  expect(await seen({ timeLimitMs: 50 })).toEqual(['TLE', false]);
});

testWith('cc')("the system's own signal for too much CPU time is TLE", async () => {
  const source = '#include <signal.h>\nint main(void) { raise(SIGXCPU); }';
  expect((await judge({ ...ONE_CASE, 'a.c': source })).verdicts).toEqual({ a: 'TLE' });
});

testWith('python3', 'cc')('a solver that only waits is told so, and is not sent to PyPy', async () => {
  const { results } = await judge({ ...ONE_CASE, 'a.py': 'import time\ntime.sleep(9)' }, { timeLimitMs: 500 });
  expect(results[0].detail.message).toMatch(/It was waiting, and not computing\. Does it sleep[^\n]*$/);
});
