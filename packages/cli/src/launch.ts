// dist/reef.js. Loading and compiling Reef's code took half of a small `reef test`. So the command is one file, and V8's
// bytecode for it is kept in the user's cache, as Node does by itself from version 22 on.
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Script } from 'node:vm';
import { cacheFolderFor } from '@reef/core/cache/cache-folder';
import { quietly } from '@reef/core/errors';
import { writeAtomically } from '@reef/core/write-file';

/** The hash of command.cjs. V8 itself only checks that bytecode is of a source of the same length. */
declare const COMMAND_HASH: string;

function launch(): void {
  const filename = fileURLToPath(new URL('command.cjs', import.meta.url));
  // Bytecode is only made for the functions that ran, so each command has its own.
  const command = /^[a-z]+$/.exec(process.argv[2] ?? '')?.[0] ?? 'reef';
  const folder = quietly(() => cacheFolderFor({ cwd: process.cwd(), env: process.env, homeFolder: homedir() }));
  const path = folder && join(folder, 'bytecode', command);
  const stamp = Buffer.from(`${COMMAND_HASH} ${process.version}\n`);
  const kept = path ? quietly(() => readFileSync(path)) : undefined;
  const cachedData = kept?.subarray(0, stamp.length).equals(stamp) ? kept.subarray(stamp.length) : undefined;

  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  if (path && script.cachedDataRejected !== false)
    process.once('exit', (code) => {
      // A command that was refused has run too little of its code.
      if (code !== 2) quietly(() => writeAtomically(path, Buffer.concat([stamp, script.createCachedData()])));
    });
  script.runInThisContext()(require, import.meta.url);
}

if (process.env.REEF_TASKS && process.argv[3] === '--task') import(new URL('task.js', import.meta.url).href);
else launch();
