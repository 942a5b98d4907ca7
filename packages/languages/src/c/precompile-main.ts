// Compiles the prefix that a file describes, at low priority, and then removes that file.

import { readFileSync } from 'node:fs';
import { setPriority } from 'node:os';
import { Context } from '@reef/core/context';
import { removeQuietly } from '@reef/core/scratch';
import { precompile } from './precompiled.ts';

const lock = process.argv[2];
try {
  setPriority(10);
} catch {
  // It is only a courtesy.
}
const context = new Context(process.cwd(), process.env);
try {
  await precompile(context, JSON.parse(readFileSync(lock, 'utf8')));
} finally {
  removeQuietly(lock);
  await context.close();
}
