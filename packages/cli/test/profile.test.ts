import { folder, read, write } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, runPrinted } from './command.ts';

test('a TLE prints the profile command, whose result a report shows again', async () => {
  const source = 'const a = Array(99999).fill(1);\nwhile (!a.includes(0));\n';
  const root = folder({ 'my a.js': source, '1.in': '1\n', '1.out': '1\n' });
  const [, command] = /profile: (.*)$/m.exec((await reef(root, ['test', 'my a.js', '--time-limit', '100'])).stdout);
  const { stdout, exitCode } = await runPrinted(root, `${command} --seconds 2 --json`);
  expect(exitCode).toBe(0);
  const shown = await reef(write(root, { 'p.json': stdout }), ['report', 'p.json', '--markdown', 'p.md']);
  for (const text of [shown.stdout, read(root, 'p.md')])
    expect(text).toMatch(/% 2 \| while.*\n +\^ If this searches.*Functions.*had not finished after 2/s);
});
