import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, isRunning, ONE_CASE, PATIENT, read, SUM, testWith, under } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge, reef, reefJson } from './command.ts';

const MB = 2 ** 20;
const solvers = (files) => ({ ...ONE_CASE, ...under('solvers', files) });
// Every runaway here ends by itself, so that a broken limit cannot take the machine with it.
const SPIN = 'for (const end = Date.now() + 20000; Date.now() < end; );';
const spinCpu = (ms) =>
  `#include <stdio.h>\n#include <time.h>\nint main() { while (clock() < ${ms} * (CLOCKS_PER_SEC / 1000)); puts("3"); }`;
const touch = (mb) =>
  `#include <stdio.h>\n#include <stdlib.h>\nint main() { volatile char *p = malloc(${mb}L << 20); for (long i = 0; i < ${mb}L << 20; i += 4096) p[i] = 1; puts("3"); }`;

describe.each([
  ['the supervisor', testWith('cc'), {}],
  ['execa', test, { REEF_RUNNER: 'execa' }],
])('under %s', (_name, it, env) => {
  it('a solver gets real files, an empty folder, a clean environment and a deep stack', async () => {
    const { verdicts } = await judge(
      solvers({
        'dev-stdin.js': 'console.log(require("fs").readFileSync("/dev/stdin", "utf8").split(" ").length + 1)',
        'folder-a.js':
          'const fs = require("fs"); console.log(fs.readdirSync(".").length + 3); fs.mkdirSync("x/y", { recursive: true })',
        'folder-b.js':
          'const fs = require("fs"); console.log(fs.readdirSync(".").length + 3); fs.writeFileSync("x", "")',
        'environment.js': 'console.log(process.env.SECRET ?? 3)',
        'deep.js': 'const down = (n) => (n ? down(n - 1) + 1 : 0); console.log(down(300000) / 100000)',
        'chatty.js':
          'require("fs").writeSync(1, "3\\n"); for (let i = 0; i < 40; i++) console.error("x".repeat(100000))',
      }),
      ['--jobs', '1'],
      { env: { ...env, SECRET: 'x', FORCE_COLOR: '1' } },
    );
    expect(Object.values(verdicts), JSON.stringify(verdicts)).toEqual(Array(6).fill('AC'));
  });

  it('failures get their verdicts, even after the right answer', async () => {
    const { cells } = await judge(
      {
        ...solvers({
          'code.js': 'console.log(3); console.error("first\\n" + "x\\n".repeat(50000) + "last"); process.exitCode = 7',
          'signal.js': 'console.log(3); process.kill(process.pid, "SIGKILL")',
          'spin.js': `console.log(3); ${SPIN}`,
          'sleep.js': 'console.log(3); setTimeout(() => {}, 20000)',
          'flood.js': 'for (let i = 0; i < 200; i++) try { require("fs").writeSync(1, "3".repeat(100000)) } catch {}',
        }),
        'problem.json': { timeLimitMs: 1000, outputLimitMb: 1 },
      },
      [],
      { env },
    );
    expect(['code', 'signal', 'spin', 'sleep', 'flood'].map((name) => cells[name].verdict)).toEqual([
      'RE',
      'RE',
      'TLE',
      'TLE',
      'OLE',
    ]);
    expect([cells.code.detail.message, cells.signal.detail.message]).toEqual([
      expect.stringContaining('the solver ended with exit code 7'),
      expect.stringContaining('the solver was killed by SIGKILL'),
    ]);
    expect(cells.code.detail.stderr).toMatch(/^first\n[\s\S]{0,200}last$/);
  });

  const parent = (pids, then) => `
    const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "ignore" });
    child.unref(); require("fs").writeFileSync(${JSON.stringify(pids)}, process.pid + " " + child.pid); ${then}`;

  for (const signal of ['the case', 'SIGINT', 'SIGKILL']) {
    it(`no child outlives ${signal}`, async () => {
      const temporary = folder();
      const pids = join(folder(), 'pids');
      const root = folder(
        solvers({ 'a.js': parent(pids, signal === 'the case' ? 'console.log(3)' : 'setTimeout(() => {}, 60000)') }),
      );
      const harness = reef(root, ['test', '--time-limit', '60000'], { env: { ...env, TMPDIR: temporary } });
      await expect.poll(() => existsSync(pids) && read(pids), PATIENT).toMatch(/\d+ \d+/);
      await new Promise((resolve) => setTimeout(resolve, 100));
      if (signal !== 'the case') harness.kill(signal);
      expect((await harness).exitCode).toBe({ 'the case': 0, SIGINT: 130 }[signal]);
      await expect.poll(() => read(pids).split(' ').map(Number).filter(isRunning), PATIENT).toEqual([]);
      if (signal !== 'SIGKILL' || !env.REEF_RUNNER)
        await expect.poll(() => readdirSync(temporary), PATIENT).toEqual([]);
    });
  }
});

describe('the supervisor', () => {
  testWith('cc')("reports each run's own memory and CPU time", async () => {
    const { cells } = await judge(
      solvers({ 'a-large.c': touch(200), 'b-small.c': touch(1), 'c-spin.c': spinCpu(100) }),
      ['--jobs', '1'],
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
      const crowd = await judge({ 'solvers/a.c': spinCpu(150), ...Object.fromEntries(cases) }, [
        '--jobs',
        '12',
        '--time-limit',
        '200',
      ]);
      expect(crowd.ok).toBe(true);
      const { verdicts } = await judge(
        solvers({
          'over.c': spinCpu(201),
          'nap.c': '#include <stdio.h>\n#include <unistd.h>\nint main() { usleep(400000); puts("3"); }',
        }),
        ['--time-limit', '200'],
      );
      expect(verdicts).toEqual({ over: 'TLE', nap: 'AC' });
    },
  );

  testWith('cc')('stops a run as it passes the memory limit, and gives a stack that large', async () => {
    const stack =
      '#include <stdio.h>\nint main() { volatile char a[40 << 20]; for (int i = 0; i < 40 << 20; i += 4096) a[i] = 3; printf("%d\\n", a[0]); }';
    const heap = 'const kept = []; for (let i = 0; i < 100; i++) kept.push(new Array(1e6).fill(i)); console.log(3)';
    const { verdicts, cells } = await judge(solvers({ 'greedy.c': touch(1500), 'stack.c': stack, 'heap.js': heap }), [
      '--memory-limit',
      '100',
    ]);
    expect(verdicts).toEqual({ greedy: 'MLE', stack: 'AC', heap: 'MLE' });
    expect(cells.greedy.peakRssBytes / MB).toBeLessThan(1000);
  });

  testWith('cc')("counts a child's CPU time and memory", async () => {
    const forked = (body) =>
      `#include <unistd.h>\n#include <sys/wait.h>\n${body.replace('int main()', 'int work()')}\nint main() { if (!fork()) { work(); return 0; } wait(0); }`;
    const { verdicts } = await judge(solvers({ 'cpu.c': forked(spinCpu(5000)), 'memory.c': forked(touch(100)) }), [
      '--time-limit',
      '500',
      '--memory-limit',
      '50',
    ]);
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

  testWith('cc')('compares 100 MB of output in little memory, and gives a short diff', async () => {
    const line = '123456789 '.repeat(10);
    const source = `#include <stdio.h>\nint main() { for (int i = 0; i < 1000000; i++) puts("${line}"); puts("1"); }`;
    const probe = folder({
      'peak.cjs':
        'process.on("exit", () => console.error("peak", require("fs").readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1]))',
    });
    const env = process.platform === 'linux' ? { NODE_OPTIONS: `--require ${join(probe, 'peak.cjs')}` } : {};
    const { cells, stderr } = await judge(
      { 'solvers/a.c': source, 'cases/1.in': '', 'cases/1.out': `${`${line}\r\n`.repeat(1e6)}2` },
      ['--time-limit', '20000'],
      { env },
    );
    expect(cells.a.detail.message).toBe('line 1000001, token 1: expected "2", found "1"');
    expect(JSON.stringify(cells.a).length).toBeLessThan(2000);
    if (process.platform === 'linux') expect(Number(/peak (\d+)/.exec(stderr)[1]) / 1024).toBeLessThan(150);
  });
});

test('with no C compiler, what is unmeasured is null, and one warning says so', async () => {
  const env = { PATH: folder(), CC: '', REEF_CACHE_DIR: folder() };
  const root = folder(solvers({ 'a.js': SUM, 'b.js': SUM }));
  const { results, stderr, exitCode } = await reefJson(root, ['test'], { env });
  expect([exitCode, results[0]]).toMatchObject([
    0,
    { verdict: 'AC', cpuMs: null, peakRssBytes: null, wallMs: expect.any(Number) },
  ]);
  expect(stderr.match(/memory limit is not enforced/g)).toHaveLength(1);
  expect((await reefJson(root, ['doctor'], { env })).runner).toBe('execa');
});

test('allowances are opt-in, and a flag is final', async () => {
  const limits = async (settings, args) =>
    (await judge({ ...solvers({ 'a.js': SUM }), 'problem.json': { timeLimitMs: 1000, ...settings } }, args)).solvers[0];
  expect(await limits({})).toMatchObject({ timeLimitMs: 1000, memoryLimitMb: 512 });
  expect(await limits({ allowances: true })).toMatchObject({ timeLimitMs: 5000, memoryLimitMb: 1024 });
  expect(await limits({ allowances: true }, ['--time-limit', '900'])).toMatchObject({ timeLimitMs: 900 });
});
