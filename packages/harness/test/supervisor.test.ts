// What the supervisor measures, and the limits that it enforces.
import { isRunning, ONE_CASE, testWith, under } from '@reef/test-support';
import { describe, expect } from 'vitest';
import { judge } from './engine.ts';

const MB = 2 ** 20;
const solvers = (files) => ({ ...ONE_CASE, ...under('solvers', files) });
// Every runaway here ends by itself, so that a broken limit cannot take the machine with it.
const spinCpu = (ms) =>
  `#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)); puts("3"); }`;
const touch = (mb) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main() { volatile char *p = malloc(${mb}L << 20); for (long i = 0; i < ${mb}L << 20; i += 4096) p[i] = 1; puts("3"); }`;

describe('the supervisor', () => {
  testWith('cc')("reports each run's own memory and CPU time", async () => {
    const { cells } = await judge(
      solvers({ 'a-large.c': touch(200), 'b-small.c': touch(1), 'c-spin.c': spinCpu(100) }),
      { jobs: 1 },
    );
    expect(cells['a-large'].peakRssBytes / MB).toBeGreaterThan(200);
    expect(cells['a-large'].peakRssBytes / MB).toBeLessThan(204);
    expect(cells['b-small'].peakRssBytes / MB).toBeLessThan(5);
    expect(cells['c-spin'].cpuMs).toBeGreaterThanOrEqual(100);
    expect(cells['c-spin'].cpuMs).toBeLessThan(115);
  });

  testWith('cc')(
    'limits CPU time, so a crowd of jobs causes no TLE and a right answer just over the limit is one',
    async () => {
      const cases = Array.from({ length: 12 }, (_, at) => [
        [`cases/${at}.in`, ''],
        [`cases/${at}.out`, '3\n'],
      ]).flat();
      const crowd = await judge(
        { 'solvers/a.c': spinCpu(150), ...Object.fromEntries(cases) },
        { jobs: 12, timeLimitMs: 200 },
      );
      expect(crowd.ok).toBe(true);
      const { verdicts } = await judge(
        solvers({
          'over.c': spinCpu(201),
          'nap.c': '#include <stdio.h>\n#include <unistd.h>\nint main() { usleep(400000); puts("3"); }',
        }),
        { timeLimitMs: 200 },
      );
      expect(verdicts).toEqual({ over: 'TLE', nap: 'AC' });
    },
  );

  testWith('cc')('stops a run as it passes the memory limit, and gives a stack that large', async () => {
    const stack =
      '#include <stdio.h>\nint main() { volatile char a[40 << 20]; for (int i = 0; i < 40 << 20; i += 4096) a[i] = 3; printf("%d\\n", a[0]); }';
    const heap = 'const kept = []; for (let i = 0; i < 100; i++) kept.push(new Array(1e6).fill(i)); console.log(3)';
    const { verdicts, cells } = await judge(solvers({ 'greedy.c': touch(1500), 'stack.c': stack, 'heap.js': heap }), {
      memoryLimitMb: 100,
    });
    expect(verdicts).toEqual({ greedy: 'MLE', stack: 'AC', heap: 'MLE' });
    expect(cells.greedy.peakRssBytes / MB).toBeLessThan(1000);
  });

  testWith('cc')("counts a child's CPU time and memory", async () => {
    const forked = (body) =>
      `#include <unistd.h>\n#include <sys/wait.h>\n${body.replace('int main()', 'int work()')}\nint main() { if (!fork()) { work(); return 0; } wait(0); }`;
    const { verdicts } = await judge(solvers({ 'cpu.c': forked(spinCpu(5000)), 'memory.c': forked(touch(100)) }), {
      timeLimitMs: 500,
      memoryLimitMb: 50,
    });
    expect(verdicts).toEqual({ cpu: 'TLE', memory: 'MLE' });
  });

  testWith('cc', 'setsid')('ends a child that left the process group', async () => {
    const { cells } = await judge(
      solvers({
        'a.c':
          '#include <stdio.h>\n#include <unistd.h>\nint main() { int pid = fork(); if (!pid) { setsid(); sleep(30); return 0; } usleep(50000); printf("%d\\n", pid); }',
      }),
    );
    expect(isRunning(Number(cells.a.detail.actual.lines[0]))).toBe(false);
  });
});
