// What the npm scripts do. Each installs first, so that Node and npm are all that a machine needs.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { install, run, runReef } from './pnpm.mjs';

const root = resolve(fileURLToPath(import.meta.url), '../..');
const [task, ...args] = process.argv.slice(2);

install(root);
if (task === 'check') run('pnpm', ['exec', 'tsc', ...args], { cwd: root });
else if (task === 'vitest') run('pnpm', ['exec', 'vitest', 'run', ...args], { cwd: root });
else await runReef(join(root, 'packages/harness/lib/reef.js'), args);
