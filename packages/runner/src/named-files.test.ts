import { readdirSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { Context } from '@reef/core/context';
import { environment, folder, read, testWith, toolPath } from '@reef/test-support';
import { expect, onTestFinished } from 'vitest';
import { ExecaRunner } from './execa-runner.ts';
import { withNamedFiles } from './named-files.ts';

const withShell = testWith('sh');
const BOTH = { input: 'input.txt', output: 'output.txt' };

async function run(script, namedFiles, stdinPath) {
  const root = folder({ in: '1 2\n' });
  const context = new Context(root, environment());
  onTestFinished(() => context.close());
  const { exceeded } = await withNamedFiles(context.scratch, new ExecaRunner(context, 'This is a test')).run({
    program: { argv: () => [toolPath('sh'), '-c', script], namedFiles },
    limits: { timeMs: 30_000, memoryMb: 256, outputMb: 16 / 2 ** 20 },
    stdinPath: stdinPath ?? join(root, 'in'),
    stdoutPath: join(root, 'out'),
  });
  return { exceeded, input: read(root, 'in'), output: read(root, 'out'), left: readdirSync(context.scratch.root) };
}

for (const [name, script, namedFiles, output] of [
  ['the input is both a file and standard input', 'cat input.txt -', BOTH, '1 2\n1 2\n'],
  ['the named output replaces standard output', 'echo printed; echo 3 > output.txt', BOTH, '3\n'],
  ['an empty named output replaces standard output too', 'echo printed; : > output.txt', BOTH, ''],
  ["a folder with the output's name is no output", 'echo printed; mkdir output.txt', BOTH, 'printed\n'],
  ['a program that changes its input changes only its copy', 'echo 9 > input.txt; cat', BOTH, '1 2\n'],
  ['the output alone may be named', 'ls; cat > output.txt', { output: 'output.txt' }, '1 2\n'],
  ['a name may have folders', 'cat a/in > b/c/out', { input: 'a/in', output: 'b/c/out' }, '1 2\n'],
  ['a name that leads upwards stays in the scratch folder', 'cat ../../in', { input: '../../in' }, '1 2\n'],
  ['a program with no named files is given none', 'ls; echo 3 > output.txt', undefined, ''],
  ['a named output may reach the limit', 'printf %016d 0 > output.txt', BOTH, '0'.repeat(16)],
]) {
  withShell(name, async () => {
    expect(await run(script, namedFiles)).toEqual({ exceeded: null, input: '1 2\n', output, left: [] });
  });
}

withShell('a named output counts against the output limit', async () => {
  expect((await run('printf %017d 0 > output.txt', BOTH)).exceeded).toBe('output');
});

withShell('a run with no input gets no input file', async () => {
  expect((await run('echo "[$(ls)]"', BOTH, devNull)).output).toBe('[]\n');
});
