import { join } from 'node:path';
import { folder, testWith, under } from '@reef/test-support';
import { expect } from 'vitest';
import { reef } from './command.ts';

testWith('confinement')(
  "a collection's program is confined, and the flag that the denial names lifts that",
  async () => {
    const secret = join(folder({ 'secret.txt': '1\n' }), 'secret.txt');
    const source = `process.stdout.write(require('fs').readFileSync(${JSON.stringify(secret)}));`;
    const root = folder(
      under('testcase/koi/1', { 'metadata.yaml': '', 'a.in': '1\n', 'a.out': '1\n', 'correct.js': source }),
    );
    const [confined, free] = await Promise.all(
      [[], ['--sandbox', 'none']].map((flags) => reef(root, ['test', 'testcase/koi/1', ...flags])),
    );
    expect([confined.exitCode, confined.stdout, free.exitCode]).toEqual([
      2,
      expect.stringContaining('pass --sandbox none'),
      0,
    ]);
  },
);
