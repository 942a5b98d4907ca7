// What the npm scripts do. Each sets the checkout up first, so that Node and npm are all that a machine needs.
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { install, run, runReef } from './pnpm.mjs';

const root = resolve(fileURLToPath(import.meta.url), '../..');
const [task, ...args] = process.argv.slice(2);

/** @type {Record<string, () => unknown>} */
const TASKS = {
  build() {},
  prepare() {},
  start: () => runReef(join(root, 'dist', 'reef.js'), args),
  test: () => run('pnpm', ['exec', 'vitest', 'run', ...args], { cwd: root }),
  check() {
    run('pnpm', ['exec', 'biome', 'ci', '--error-on-warnings'], { cwd: root });
    run('pnpm', ['exec', 'tsc'], { cwd: root });
    run('pnpm', ['exec', 'turbo', 'boundaries'], { cwd: root });
  },
  benchmark: () => run(process.execPath, ['scripts/benchmark.mjs', ...args], { cwd: root }),
};

if (task === 'prepare' && process.env.npm_config_user_agent?.startsWith('pnpm')) {
  // pnpm calls this at the end of its own install, which must not start another.
  run(process.execPath, ['scripts/build.mjs'], { cwd: root });
} else {
  install(root);
  run('pnpm', ['exec', 'turbo', 'run', 'dist'], { cwd: root, quiet: true });
  await TASKS[task]();
}
