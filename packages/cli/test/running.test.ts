// The command's own process: what a signal leaves behind, and how much memory it takes.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { folder, isRunning, ONE_CASE, PATIENT, read, testWith, under } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { judge, reef, reefJson } from './command.ts';

const solvers = (files) => ({ ...ONE_CASE, ...under('solvers', files) });

describe.each([
  ['the supervisor', testWith('cc'), {}],
  ['execa', test, { REEF_RUNNER: 'execa' }],
])('under %s', (_name, it, env) => {
  const parent = (pids) => `
    const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "ignore" });
    child.unref(); require("fs").writeFileSync(${JSON.stringify(pids)}, process.pid + " " + child.pid); setTimeout(() => {}, 60000)`;

  for (const signal of ['SIGINT', 'SIGKILL']) {
    it(`no child outlives ${signal}`, async () => {
      const temporary = folder();
      const pids = join(folder(), 'pids');
      const root = folder(solvers({ 'a.js': parent(pids) }));
      const harness = reef(root, ['test', '--time-limit', '60000'], { env: { ...env, TMPDIR: temporary } });
      await expect.poll(() => existsSync(pids) && read(pids), PATIENT).toMatch(/\d+ \d+/);
      await new Promise((resolve) => setTimeout(resolve, 100));
      harness.kill(signal);
      expect((await harness).exitCode).toBe({ SIGINT: 130 }[signal]);
      await expect.poll(() => read(pids).split(' ').map(Number).filter(isRunning), PATIENT).toEqual([]);
      if (signal !== 'SIGKILL' || !env.REEF_RUNNER)
        await expect.poll(() => readdirSync(temporary), PATIENT).toEqual([]);
    });
  }
});

testWith('g++')('the cache survives a kill, and two runs at once', async () => {
  const root = folder({ ...ONE_CASE, 'solvers/a.cpp': '#include <iostream>\nint main() { std::cout << 3; }' });
  const cache = folder();
  const options = { env: { REEF_CACHE_DIR: cache, TMPDIR: folder() } };
  const killed = reef(root, ['test'], options);
  await expect
    .poll(() => existsSync(join(cache, 'builds')) && readdirSync(join(cache, 'builds')).length, PATIENT)
    .toBeTruthy();
  killed.kill('SIGKILL');
  const verdicts = async () => (await reefJson(root, ['test'], options)).results.map(({ verdict }) => verdict);
  expect(await Promise.all([verdicts(), verdicts()])).toEqual([['AC'], ['AC']]);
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
