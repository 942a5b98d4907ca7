import { Context } from '@reef/core/context';
import { AbortError } from '@reef/core/errors';
import { environment, folder, isRunning, testWith, toolPath } from '@reef/test-support';
import { expect, onTestFinished } from 'vitest';
import { ExecaRunner } from './execa-runner.ts';
import { Worker } from './worker.ts';

const withShell = testWith('sh');
const PATIENCE_MS = 30_000;
const TELLS_ID = `read -r line; echo '{"ok":true,"value":'$$'}'; while read -r line; do :; done`;

async function start(script) {
  const context = new Context(folder(), environment());
  onTestFinished(() => context.close());
  const program = { argv: () => [toolPath('sh'), '-c', script] };
  return { context, worker: await Worker.start(new ExecaRunner(context, 'This is a test'), program, 256) };
}

withShell('each request gets its own reply, from one process', async () => {
  const { worker } = await start(
    `while read -r line; do printf '{"ok":true,"value":[%d,%s]}\\n' $((n += 1)) "$line"; done`,
  );
  expect(await worker.ask({ text: '한\n글' }, PATIENCE_MS)).toEqual({ ok: true, value: [1, { text: '한\n글' }] });
  expect(await worker.ask(null, PATIENCE_MS)).toEqual({ ok: true, value: [2, null] });
});

withShell('a reply that is an error leaves the worker alive', async () => {
  const { worker } = await start(`read -r line; echo '{"ok":false,"error":"It is too large."}'; ${TELLS_ID}`);
  expect(await worker.ask(1, PATIENCE_MS)).toEqual({ ok: false, error: 'It is too large.' });
  expect(await worker.ask(2, PATIENCE_MS)).toMatchObject({ ok: true });
});

for (const line of ['debugging', '42', 'null', '{"value":1}']) {
  withShell(`a worker that prints ${line} in place of a reply is given up`, async () => {
    const { worker } = await start(`read -r line; echo '${line}'; read -r line`);
    expect(await worker.ask(1, PATIENCE_MS)).toEqual({ ok: false, error: 'it wrote to standard output directly' });
    expect(worker.alive).toBe(false);
  });
}

withShell('a crash is told with its standard error, to this request and to later ones', async () => {
  const { worker } = await start('read -r line; echo "out of range" >&2; exit 3');
  const reply = { ok: false, error: 'it ended with exit code 3\nout of range' };
  expect([await worker.ask(1, PATIENCE_MS), await worker.ask(2, PATIENCE_MS)]).toEqual([reply, reply]);
});

withShell('a worker that does not answer in time is ended', async () => {
  const { worker } = await start(TELLS_ID);
  const { value: id } = await worker.ask(1, PATIENCE_MS);
  expect(await worker.ask(2, 20)).toEqual({ ok: false, error: expect.stringContaining('did not finish within') });
  await expect.poll(() => isRunning(id), { timeout: PATIENCE_MS }).toBe(false);
});

withShell('closing waits until the process has ended', async () => {
  const { worker } = await start(TELLS_ID);
  const { value: id } = await worker.ask(1, PATIENCE_MS);
  expect(isRunning(id)).toBe(true);
  await worker.close();
  expect([worker.alive, isRunning(id)]).toEqual([false, false]);
});

withShell("a stopped context is an abort, and not the worker's failure", async () => {
  const { context, worker } = await start('while read -r line; do :; done');
  const asking = worker.ask(1, PATIENCE_MS);
  context.stop();
  await expect(asking).rejects.toThrow(AbortError);
  await expect(worker.ask(2, PATIENCE_MS)).rejects.toThrow(AbortError);
});
