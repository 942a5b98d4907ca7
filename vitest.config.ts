import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { configDefaults, defineConfig } from 'vitest/config';

const SLOW = '**/*.slow.test.ts';
const isSlowRun = process.env.REEF_SLOW_TESTS !== undefined;

// Each package's `test` script uses this file too, and runs only the tests below its own folder.
export default defineConfig({
  // Inside the checkout, only the root can import the package by its own name.
  resolve: { alias: { 'reef/vitest': join(import.meta.dirname, 'dist/vitest.js') } },
  test: {
    include: [isSlowRun ? SLOW : '**/*.test.ts'],
    exclude: [...configDefaults.exclude, '{.ci,.reef,dist}/**', ...(isSlowRun ? [] : [SLOW])],
    server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
    globalSetup: join(import.meta.dirname, 'packages/test-support/src/global-setup.ts'),
    // Tests spend a third of their time waiting on limits and sleepers, which one more worker fills.
    maxWorkers: availableParallelism() + 1,
    // No test leaves a module or the process changed, so the files can share them.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
