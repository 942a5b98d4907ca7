import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { Context } from '@reef/core/context';
import { AbortError } from '@reef/core/errors';
import { folder, isRunning, PATIENT, read, testWith } from '@reef/test-support';
import { expect, onTestFinished, test } from 'vitest';
import { runCompilerTool, runTool } from './run-tool.ts';

const withShell = testWith('sh', 'sleep');

function open(env = {}) {
  const context = new Context(folder(), { PATH: process.env.PATH, ...env });
  onTestFinished(() => context.close());
  return context;
}

/** Waits for the line of process ids that a script writes when it is ready. */
async function idsIn({ cwd }) {
  await expect.poll(() => read(cwd, 'ids'), PATIENT).toMatch(/\n$/);
  return read(cwd, 'ids').trim().split(' ').map(Number);
}

withShell("a tool has the context's folder and environment, and none of the process's", async () => {
  const context = open({ KEPT: 'kept', CHANGED: 'old' });
  const script = 'echo "$(pwd -P) $KEPT $CHANGED [$REEF_TEST_ROOT]"';
  const { stdout } = await runTool(context, 'sh', ['-c', script], { env: { CHANGED: 'new' } });
  expect(stdout).toBe(`${context.cwd} kept new []`);
});

withShell('a tool that fails gives a result, and its input is empty', async () => {
  const result = await runTool(open(), 'sh', ['-c', 'cat; echo out; echo error >&2; exit 3']);
  expect(result).toMatchObject({ failed: true, exitCode: 3, stdout: 'out', stderr: 'error' });
});

test('a tool that does not exist gives a failed result', async () => {
  const context = open();
  expect(await runTool(context, join(context.cwd, 'absent'), [])).toMatchObject({ failed: true, stdout: '' });
});

withShell('a tool that passes its time limit is ended', async () => {
  expect(await runTool(open(), 'sleep', ['60'], { timeout: 20 })).toMatchObject({ failed: true, timedOut: true });
});

for (const [how, start] of [
  ['when they obey the request', ''],
  ['when they ignore the request', 'trap "" TERM;'],
]) {
  withShell(`stopping the context ends a tool and its child ${how}`, async () => {
    const context = open();
    const script = `${start} sleep 60 & echo $$ $! > ids; wait; : > finished`;
    const running = runTool(context, 'sh', ['-c', script]);
    const ids = await idsIn(context);
    expect(ids.map(isRunning)).toEqual([true, true]);
    context.stop();
    await expect(running).rejects.toThrow(AbortError);
    await expect.poll(() => ids.map(isRunning), PATIENT).toEqual([false, false]);
    expect(existsSync(join(context.cwd, 'finished'))).toBe(false);
  });
}

withShell('a tool that exits well when it is stopped still gives no result', async () => {
  const context = open();
  const running = runTool(context, 'sh', ['-c', 'trap "exit 0" TERM; sleep 60 & echo $$ > ids; wait']);
  await idsIn(context);
  context.stop();
  await expect(running).rejects.toThrow(AbortError);
});

withShell('a stopped context starts no tool', async () => {
  const context = open();
  context.stop();
  await expect(runTool(context, 'sh', ['-c', ': > started'])).rejects.toThrow(AbortError);
  expect(readdirSync(context.cwd)).toEqual([]);
});

withShell("a compiler's temporary files go when the context closes", async () => {
  const temporary = folder();
  const context = open({ TMPDIR: temporary });
  const { failed } = await runCompilerTool(context, 'sh', ['-c', ': > "$TMPDIR/left.o"']);
  await context.close();
  expect([failed, readdirSync(temporary)]).toEqual([false, []]);
});

withShell('stopping the context ends a child that ignores the request and outlives the tool', async () => {
  const context = open();
  const script = `sh -c 'trap "" TERM; echo $$ > ids; exec sleep 5' > /dev/null 2>&1 & wait`;
  const running = runTool(context, 'sh', ['-c', script]);
  const [child] = await idsIn(context);
  context.stop();
  await expect(running).rejects.toThrow(AbortError);
  await expect.poll(() => isRunning(child), { timeout: 2000 }).toBe(false);
});

withShell("the time limit ends a tool's child too", async () => {
  const context = open();
  await runTool(context, 'sh', ['-c', '(sleep 2; : > finished) & wait'], { timeout: 200 });
  await new Promise((resolve) => setTimeout(resolve, 2500));
  expect(existsSync(join(context.cwd, 'finished'))).toBe(false);
});
