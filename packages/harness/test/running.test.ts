// What a solver is given, and how its run ends, under both runners.
import { readdirSync } from 'node:fs';
import { testExitCode } from '@reef/results/exit-codes';
import { folder, isRunning, ONE_CASE, PATIENT, SUM, testWith, under } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { engineIn, judge, reefIn } from './engine.ts';

const solvers = (files) => ({ ...ONE_CASE, ...under('solvers', files) });
// Every runaway here ends by itself, so that a broken limit cannot take the machine with it.
const SPIN = 'for (const end = Date.now() + 20000; Date.now() < end; );';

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
      { jobs: 1, env: { ...env, SECRET: 'x', FORCE_COLOR: '1' } },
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

  it('no child and no scratch file outlives the case', async () => {
    const temporary = folder();
    const source = `
      const child = require("child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"], { stdio: "ignore" });
      child.unref(); console.error(JSON.stringify({ pids: [process.pid, child.pid], cwd: process.cwd() })); console.log(3)`;
    const document = await judge(solvers({ 'a.js': source }), {
      timeLimitMs: 60_000,
      verbose: true,
      env: { ...env, TMPDIR: temporary },
    });
    const { pids, cwd } = JSON.parse(document.cells.a.stderr);
    expect([testExitCode(document), cwd]).toEqual([0, expect.stringContaining(temporary)]);
    await expect.poll(() => pids.filter(isRunning), PATIENT).toEqual([]);
    expect(readdirSync(temporary)).toEqual([]);
  });
});

test('with no C compiler, what is unmeasured is null, and one warning says so', async () => {
  const env = { PATH: folder(), CC: '', REEF_CACHE_DIR: folder() };
  const root = folder(solvers({ 'a.js': SUM, 'b.js': SUM }));
  const document = await (await reefIn(root, env)).test();
  const said = document.warnings.map(({ message }) => message).join('\n');
  expect([testExitCode(document), document.results[0]]).toMatchObject([
    0,
    { verdict: 'AC', cpuMs: null, peakRssBytes: null, wallMs: expect.any(Number) },
  ]);
  expect(said.match(/memory limit is not enforced/g)).toHaveLength(1);
  expect((await engineIn(root, env).doctor({})).document.runner).toBe('execa');
});
