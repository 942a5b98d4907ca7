// What the commands print about files in a plain folder.
import { folder, generatorInC, inC, ONE_CASE, testWith } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, runPrinted } from './command.ts';

testWith('cc')('stress says where it saved the case of a file, and prints a command that reruns it', async () => {
  const root = folder({ 'a.c': inC('sum + 1'), 'brute.c': inC('sum'), 'gen.c': generatorInC('puts("1\\n1")') });
  const { stdout } = await reef(root, ['stress', 'a.c']);
  expect(stdout).toContain('Saved as cases/a-stress-');
  expect((await runPrinted(root, /rerun: +(.*)/.exec(stdout)[1])).exitCode).toBe(1);
});

test('bundle prints a file that passes and says how it did, and exits 1 for one that fails', async () => {
  const root = folder({ ...ONE_CASE, 'a.js': 'console.log(3);', 'wrong.js': 'console.log(4);' });
  expect(await reef(root, ['bundle', 'a.js'])).toMatchObject({
    stdout: expect.stringContaining('console.log(3)'),
    stderr: expect.stringContaining('AC on 1 stored case'),
  });
  expect((await reef(root, ['bundle', 'wrong.js', '--out', 'no.js'])).exitCode).toBe(1);
});

test('bundle --force prints a file that fails, and says so', async () => {
  const root = folder({ ...ONE_CASE, 'wrong.js': 'console.log(0)' });
  expect(await reef(root, ['bundle', '--force'])).toMatchObject({
    exitCode: 0,
    stdout: 'console.log(0);',
    stderr: expect.stringMatching(/WA[\s\S]*does NOT pass/),
  });
});
