import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['packages/*/{src,test}/**/*.test.ts', 'problems/**/*.test.ts', 'scripts/*.test.ts'],
    globalSetup: 'packages/test-support/src/global-setup.ts',
    // Tests spend a third of their time waiting on limits and sleepers, which one more worker fills.
    maxWorkers: availableParallelism() + 1,
    // No test leaves a module or the process changed, so the files can share them.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
