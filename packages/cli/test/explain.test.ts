import { folder, SUM } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef, runPrinted } from './command.ts';

test('stress prints the explain command, which shows the change, and --hint only its line', async () => {
  const wrong = `exports.solve = (input) => {\n  const [a, b] = input.split(' ').map(Number);\n  return a - b + '\\n';\n};\n`;
  const root = folder({ 'my a.js': wrong, 'right.js': SUM, '1.in': '30 4\n', '1.out': '34\n' });
  const { stdout } = await reef(root, ['stress', 'my a.js', '--reference', 'right.js', '--no-save']);
  const [, command] = /^explain: (.*)$/m.exec(stdout);
  const [whole, hint] = await Promise.all([command, `${command} --hint`].map((line) => runPrinted(root, line)));
  expect(whole.stdout).toContain(
    "my a.js:3\n-   return a - b + '\\n';\n+   return a + b + '\\n';\nWith this change, it agrees",
  );
  expect(hint.stdout).toContain('my a.js:3\nWith one small change to this line, it agrees');
  expect([whole.exitCode, hint.exitCode, hint.stdout.includes('a + b')]).toEqual([1, 1, false]);
});
