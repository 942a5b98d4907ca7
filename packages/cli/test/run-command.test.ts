// The flags of "reef run", and how it connects a program to its streams.
import { folder, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { inTerminal, reef } from './command.ts';

const ECHO = "console.error('thinking'); process.stdout.write(require('fs').readFileSync('/dev/stdin'));";

test('run passes output through untouched, and says the rest on standard error', async () => {
  const root = folder({
    'a.js': ECHO,
    'b.ts': 'export const solve = (text: string) => text + text;',
    'c.js': '\nnull.x',
    'in.txt': '7\r\n',
  });
  expect(await reef(root, ['run', 'a.js'], { input: '\u001b[1m x' })).toMatchObject({
    exitCode: 0,
    stdout: '\u001b[1m x',
    stderr: expect.stringMatching(/^thinking\na\.js ended with exit code 0: .*wall/),
  });
  expect((await reef(root, ['run', 'b.ts', '--input', 'in.txt'])).stdout).toBe('7\n7');
  expect(await reef(root, ['run', 'c.js'])).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('c.js:2') });
});

test('--function calls the function, and --time-limit stops it', async () => {
  const root = folder({
    'a.js': 'function wait(ms) { console.error("got", ms); for (const end = Date.now() + ms; Date.now() < end; ); }',
  });
  expect(
    await reef(root, ['run', 'a.js', '--function', 'wait', '--time-limit', '500'], { input: '20000\n' }),
  ).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/^got 20000\n.*used more than 500 ms of CPU time/),
  });
});

testWith('cc')('--debug names the line of a mistake, and --memory-limit stops a program', async () => {
  const root = folder({
    'overflow.c': 'int main(void) { volatile int big = 2e9;\n  big += big; }',
    'greedy.c':
      '#include <stdlib.h>\nint main(void) { volatile char* p = malloc(100 << 20); for (int i = 0; i < 100 << 20; i += 4096) p[i] = 1; }',
  });
  expect(await reef(root, ['run', 'overflow.c', '--debug'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('overflow.c:2: signed integer overflow'),
  });
  expect(await reef(root, ['run', 'greedy.c', '--memory-limit', '20'])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('used more than 20 MB of memory'),
  });
});

testWith('tmux', 'cc')('run streams on a terminal, and waiting for typing is no time-out', async () => {
  const root = folder({
    'a.c':
      '#include <stdio.h>\nint main(void) { int n; puts("ready"); while (scanf("%d", &n) == 1) printf("twice %d\\n", 2 * n); }',
  });
  await inTerminal(root, ['run', 'a.c', '--time-limit', '50'], async (press) => {
    await press([''], 'ready');
    await new Promise((waited) => setTimeout(waited, 1300));
    await press(['21', 'Enter'], 'twice 42');
    await press(['C-d'], '');
  });
});
