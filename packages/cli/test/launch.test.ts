import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { folder } from '@reef/test-support';
import { expect, test } from 'vitest';
import { reef } from './command.ts';

test("bytecode is kept once, and is made again if it is another build's or cut short", async () => {
  const cache = folder();
  const path = join(cache, 'bytecode/reef');
  const version = async () => (await reef(cache, ['--version'], { env: { REEF_CACHE_DIR: cache } })).stdout;
  const said = await version();
  const kept = readFileSync(path);
  expect([await version(), readFileSync(path).equals(kept)]).toEqual([expect.stringMatching(/^\d/), true]);
  for (const damaged of [Buffer.concat([Buffer.from('x'), kept.subarray(1)]), kept.subarray(0, 5000)]) {
    writeFileSync(path, damaged);
    expect([await version(), readFileSync(path).equals(damaged)]).toEqual([said, false]);
  }
});
