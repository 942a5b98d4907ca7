// An abort, or a close, ends what is running and leaves nothing behind.
import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { checkExitCode, strengthExitCode, stressExitCode } from '@reef/results/exit-codes';
import { described, folder, isRunning, ONE_CASE, PATIENT, read, SUM, testWith, write } from '@reef/test-support';
import { describe, expect, test } from 'vitest';
import { reefIn } from './engine.ts';

const LONG = { timeLimitMs: 60_000 };
const INPUT = described(".line('a', r.int(1, 900)).and('b', r.int(1, 900))");

/** A script that says which process it is, and then waits. It ends by itself, in case Reef does not end it. */
const waiting = (mark) =>
  `require('fs').writeFileSync(${JSON.stringify(mark)}, String(process.pid)); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 50000);`;

/** Starts a call, stops it once the program has written its mark, and checks that nothing of it is left. */
async function stopMidway(filesFor, call, { env, byClosing } = {}) {
  const [mark, temporary] = [join(folder(), 'pid'), folder()];
  const root = folder(filesFor(mark));
  if (existsSync(join(root, 'slow-cc'))) chmodSync(join(root, 'slow-cc'), 0o755);
  const reef = await reefIn(root, { ...env, TMPDIR: temporary });
  const controller = new AbortController();
  const ending = call(reef, controller.signal).catch((error) => error);
  await expect.poll(() => existsSync(mark) && read(mark), PATIENT).toMatch(/^\d+/);
  if (byClosing) await reef.close();
  else controller.abort();
  const result = await ending;
  expect([isRunning(Number(read(mark))), readdirSync(temporary)]).toEqual([false, []]);
  return { result, reef, root };
}

describe.each([
  ['the supervisor', testWith('cc'), {}],
  ['execa', test, { REEF_RUNNER: 'execa' }],
])('under %s', (_name, it, env) => {
  const files = (mark) => ({ ...ONE_CASE, 'a.js': waiting(mark) });
  const call = (reef, signal) => reef.test({ ...LONG, signal });

  it('an aborted test ends its solver and rejects, and the engine goes on working', async () => {
    const { result, reef, root } = await stopMidway(files, call, { env });
    expect(result).toMatchObject({ name: 'AbortError', code: 'ABORT_ERR' });
    write(root, { 'a.js': SUM });
    expect((await reef.test()).ok).toBe(true);
  });

  it('close does the same', async () => {
    expect((await stopMidway(files, call, { env, byClosing: true })).result.name).toBe('AbortError');
  });
});

test('an abort ends a solver that is talking to an interactor', async () => {
  const interactor = 'console.log(1); process.stdin.resume()';
  const files = (mark) => ({ ...ONE_CASE, 'solvers/a.js': waiting(mark), 'interactor.js': interactor });
  expect((await stopMidway(files, (reef, signal) => reef.test({ ...LONG, signal }))).result.name).toBe('AbortError');
});

/** A language whose compiler starts a child that waits, until the file `quick` is there. */
const slowCompiler = (mark) => ({
  ...ONE_CASE,
  'reef.config.json': {
    languages: { slow: { extensions: ['.slow'], compile: ['./slow-cc'], run: ['sh', '{source}'] } },
  },
  'slow-cc': `#!/bin/sh\n[ "$1" = --version ] || [ -f "$(dirname "$0")/quick" ] && exit\ntouch "$TMPDIR/half-built"\nsleep 50 &\necho $! > '${mark}'\nwait\n`,
  'a.slow': 'echo 3',
  'brute.js': SUM,
  'input.ts': INPUT,
});

testWith('sh')("an abort ends a compiler's children, and the build is not remembered as CE", async () => {
  const { result, reef, root } = await stopMidway(slowCompiler, (own, signal) =>
    own.test({ problems: ['a.slow'], signal }),
  );
  expect(result.name).toBe('AbortError');
  write(root, { quick: '' });
  expect((await reef.test({ problems: ['a.slow'] })).ok).toBe(true);
});

testWith('sh')('a search that is aborted while it builds resolves, with nothing tried', async () => {
  const { result: stress } = await stopMidway(slowCompiler, (reef, signal) =>
    reef.stress({ problem: 'a.slow', signal }),
  );
  expect([stress, stressExitCode(stress)]).toMatchObject([{ ok: false, outcome: 'inconclusive', runs: 0 }, 130]);
  const { result: strength } = await stopMidway(slowCompiler, (reef, signal) =>
    reef.strength({ problem: 'a.slow', signal }),
  );
  expect([strength, strengthExitCode(strength)]).toMatchObject([{ ok: false, mutants: [] }, 130]);
});

test('an aborted search ends its solver, and is no pass', async () => {
  const files = (mark) => ({
    'problem.json': LONG,
    'input.ts': INPUT,
    'solvers/reference.js': SUM,
    'solvers/a.js': waiting(mark),
  });
  const { result: stress } = await stopMidway(files, (reef, signal) => reef.stress({ solver: 'a', signal }));
  expect(stress).toMatchObject({ ok: false, outcome: 'inconclusive', counterexample: null, interruptedIn: 'search' });
  const { result: check } = await stopMidway(files, (reef, signal) =>
    reef.check({ paths: ['solvers'], jobs: 1, signal }),
  );
  expect([check, checkExitCode(check)]).toMatchObject([{ ok: false, solutions: [], left: 2 }, 3]);
});

testWith('cc')('a search that is aborted while it confirms a failure does not agree', async () => {
  // Warm calls get every input after the 40th wrong, and the fresh process that must confirm that then waits.
  const solver = (
    mark,
  ) => `globalThis.calls ??= 0; const fs = require('fs'), failed = ${JSON.stringify(`${mark}-failed`)};
    exports.solve = (text) => {
      if (++calls > 40) return fs.writeFileSync(failed, ''), '0';
      if (calls === 1 && fs.existsSync(failed) && process.argv.length === 2) { ${waiting(mark)} }
      return text.trim().split(' ').reduce((a, b) => +a + +b) + '';
    };`;
  const files = (mark) => ({
    'problem.json': LONG,
    'input.ts': INPUT,
    'solvers/reference.js': SUM,
    'solvers/a.js': solver(mark),
  });
  const { result } = await stopMidway(files, (reef, signal) =>
    reef.stress({ solver: 'a', seed: 1, seconds: 60, signal }),
  );
  expect(result).toMatchObject({
    ok: false,
    outcome: 'inconclusive',
    message: expect.stringContaining('being confirmed'),
  });
});

test('an abort ends an input.ts that never returns', async () => {
  const input = (mark) => INPUT.replace(/;$/, `.generator('random', () => { ${waiting(mark)} });`);
  const files = (mark) => ({ 'input.ts': input(mark), 'solvers/reference.js': SUM, 'solvers/a.js': SUM });
  const { result } = await stopMidway(files, (reef, signal) => reef.stress({ solver: 'a', signal }));
  expect(result.outcome).toBe('inconclusive');
});

test('an aborted search keeps what it has tried', async () => {
  const reef = await reefIn(folder({ 'input.ts': INPUT, 'solvers/reference.js': SUM, 'solvers/a.js': SUM }));
  const controller = new AbortController();
  const onEvent = ({ progress }) => progress?.runs >= 30 && controller.abort();
  const document = await reef.stress({ solver: 'a', seconds: 60, signal: controller.signal, onEvent });
  expect([document.outcome, document.runs >= 30, stressExitCode(document)]).toEqual(['agrees', true, 130]);
});

test('with a signal that is aborted already, nothing runs', async () => {
  const mark = join(folder(), 'pid');
  const reef = await reefIn(
    folder({ ...ONE_CASE, 'input.ts': INPUT, 'solvers/reference.js': SUM, 'solvers/a.js': waiting(mark) }),
  );
  const signal = AbortSignal.abort('because');
  for (const method of ['test', 'list', 'bench'])
    await expect(reef[method]({ signal })).rejects.toMatchObject({ name: 'AbortError', cause: 'because' });
  expect([
    (await reef.stress({ solver: 'a', signal })).outcome,
    (await reef.check({ paths: ['solvers/a.js'], signal })).left,
    existsSync(mark),
  ]).toEqual(['inconclusive', 1, false]);
});
