import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKOUT } from './files.ts';
import { run } from './processes.ts';

/** Lets the folder's scripts import the built package as `reef`, and vitest. */
export function withReefInstalled(root) {
  mkdirSync(join(root, 'node_modules'));
  symlinkSync(CHECKOUT, join(root, 'node_modules/reef'), 'junction');
  symlinkSync(realpathSync(join(CHECKOUT, 'node_modules/vitest')), join(root, 'node_modules/vitest'), 'junction');
  return root;
}

/** Runs another vitest, as a user would in that folder. */
export const runVitest = (root, ...args) =>
  run(root, process.execPath, [join(CHECKOUT, 'node_modules/vitest/vitest.mjs'), 'run', ...args], {
    env: { NO_COLOR: '1' },
  });
