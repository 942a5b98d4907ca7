import { Context } from '@reef/core/context';
import { environment, folder, isRunning, PATIENT, testWith, toolPath } from '@reef/test-support';
import { expect, onTestFinished } from 'vitest';
import { ExecaRunner } from './execa-runner.ts';
import { WarmServer } from './warm-server.ts';

const withShell = testWith('sh', 'sleep', 'dd');
const NOTHING = Buffer.alloc(0);
const STAYS = 'while read -r line; do :; done';

/** A time limit of an hour keeps the server's patience from deciding a test. */
async function start(script, timeMs = 3_600_000) {
  const context = new Context(folder(), environment());
  onTestFinished(() => context.close());
  const program = { argv: () => [toolPath('sh'), '-c', script] };
  const limits = { timeMs, memoryMb: 256, outputMb: 1 };
  return { context, server: await WarmServer.start(new ExecaRunner(context, 'This is a test'), program, limits) };
}

const outputsOf = async (server, count) =>
  (await Promise.all(Array.from({ length: count }, () => server.run(NOTHING)))).map((reply) =>
    reply?.output.toString(),
  );

withShell('a request counts its arguments and its input in bytes', async () => {
  const { server } = await start(
    `read -r words input; echo "0 0 0 $((words + input)) 1"; dd bs=1 count=$((words + input)); printf $REEF_SERVE; ${STAYS}`,
  );
  const { output, run } = await server.run(Buffer.from('상어\n'), ['한 글', '']);
  expect([output.toString(), run.stderr.toString()]).toEqual(['한 글\0\0상어\n', '1']);
});

for (const [code, ending] of [
  [3, { kind: 'exit', code: 3 }],
  [-11, { kind: 'signal', signal: 'SIGSEGV' }],
]) {
  withShell(`a reply with the code ${code} becomes a run`, async () => {
    const { server } = await start(`read -r line; printf '%s\\nabcde' '${code} 1500 4 2 3'; ${STAYS}`);
    expect(await server.run(NOTHING)).toEqual({
      output: Buffer.from('ab'),
      run: { ending, exceeded: null, cpuMs: null, wallMs: 1.5, peakRssBytes: 4096, stderr: Buffer.from('cde') },
    });
  });
}

// The first output looks like a header, and the second is empty.
const REPLIES = '0 0 0 10 1\n0 0 0 0 0\ne0 0 0 0 0\n0 0 0 2 0\nok';

for (const [how, cuts] of [
  ['all at once', []],
  ['cut inside their headers', [3, 8, 25, 35]],
  ['cut inside their outputs', [14, 18, 43]],
  ['cut at each boundary', [10, 11, 21, 22, 32, 42]],
]) {
  withShell(`replies that come ${how} go to their requests in order`, async () => {
    const chunks = [0, ...cuts].map((from, at) => `printf '${REPLIES.slice(from, cuts[at])}'`);
    const { server } = await start(`read -r a; read -r b; read -r c; ${chunks.join('; sleep 0.01; ')}; ${STAYS}`);
    expect(await outputsOf(server, 3)).toEqual(['0 0 0 0 0\n', '', 'ok']);
    expect([server.alive, server.served]).toEqual([true, 3]);
  });
}

for (const garbled of ['debugging', '0 0 0 0', '0 0 0 -1 0', '']) {
  withShell(`the garbled header "${garbled}" ends the server, and the reply before it stands`, async () => {
    const { server } = await start(`read -r line; printf '0 0 0 10 0\\n%10d${garbled}\\n0 0 0 0 0\\n' $$; ${STAYS}`);
    const [id, ...rest] = await outputsOf(server, 3);
    expect([Number(id) > 0, rest, server.alive]).toEqual([true, [undefined, undefined], false]);
    await expect.poll(() => isRunning(Number(id)), PATIENT).toBe(false);
  });
}

withShell('a server that ends within a reply gives nothing for it, or for any later request', async () => {
  const { server } = await start(`read -r line; printf '0 0 0 5 0\\nab'`);
  expect(await outputsOf(server, 2)).toEqual([undefined, undefined]);
  expect([await server.run(NOTHING), server.alive, server.served]).toEqual([undefined, false, 0]);
});

withShell('a run that takes too long gives nothing, and ends the server', async () => {
  const { server } = await start(`read -r line; printf '0 0 0 2 0\\nok'; ${STAYS}`, 1);
  expect([await outputsOf(server, 2), server.alive]).toEqual([['ok', undefined], false]);
});

withShell('stopping the context releases a request that is waiting', async () => {
  const { context, server } = await start(STAYS);
  const waiting = server.run(NOTHING);
  context.stop();
  expect([await waiting, server.alive]).toEqual([undefined, false]);
});

withShell('a retired server ends once it has served the requests that it has', async () => {
  const { server } = await start(`while read -r line; do printf '0 0 0 2 0\\nok'; done`);
  const outputs = outputsOf(server, 3);
  server.retire();
  expect([await outputs, server.alive]).toEqual([['ok', 'ok', 'ok'], false]);
});
