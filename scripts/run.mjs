// What the npm scripts do. Each sets the checkout up first, so that Node and npm are all that a machine needs.
import { execFileSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { install, run, runReef } from './pnpm.mjs';

const root = resolve(fileURLToPath(import.meta.url), '../..');
const reef = join(root, 'dist', 'reef.js');
const [task, ...args] = process.argv.slice(2);

/** @param {string[]} words */
const exec = (...words) => run('pnpm', ['exec', ...words], { cwd: root });

/** Runs the tests of each package that a change can have affected. */
function testThroughTurbo() {
  // A cached pass, or a cached skip, must not outlive a change of Node or of a compiler.
  const { languages } = JSON.parse(execFileSync(process.execPath, [reef, 'doctor', '--json'], { encoding: 'utf8' }));
  process.env.REEF_TEST_TOOLS = JSON.stringify(languages);
  // One package at a time, since vitest uses every core.
  exec('turbo', 'run', 'test', 'test:problems', '--concurrency=1', '--continue', '--env-mode=loose');
}

/** @type {Record<string, () => unknown>} */
const TASKS = {
  build() {},
  prepare() {},
  start: () => runReef(reef, args),
  test: () => (args.length > 0 ? exec('vitest', 'run', ...args) : testThroughTurbo()),
  'test:slow'() {
    process.env.REEF_SLOW_TESTS = '1';
    exec('vitest', 'run', ...args);
  },
  extension: () => run(process.execPath, ['scripts/extension.mjs'], { cwd: root }),
  'test:editor'() {
    TASKS.extension();
    exec('vitest', 'run', '--config', 'packages/vscode/test/vitest.config.ts', ...args);
  },
  check() {
    exec('biome', 'ci', '--error-on-warnings');
    exec('turbo', 'boundaries');
    exec('turbo', 'run', 'typecheck', 'typecheck:root', '--output-logs=errors-only', '--continue');
  },
  format: () => exec('biome', 'check', '--write'),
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
