import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Inside the checkout, only the root can import the package by its own name.
  resolve: { alias: { 'reef/vitest': join(import.meta.dirname, 'dist/vitest.js') } },
  test: {
    include: ['packages/*/{src,test}/**/*.test.ts', 'problems/**/*.test.ts', 'scripts/*.test.ts'],
    server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
    globalSetup: 'packages/test-support/src/global-setup.ts',
    // Tests spend a third of their time waiting on limits and sleepers, which one more worker fills.
    maxWorkers: availableParallelism() + 1,
    // No test leaves a module or the process changed, so the files can share them.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
