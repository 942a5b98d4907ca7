import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['packages/*/{src,test}/**/*.test.ts', 'problems/**/*.test.ts', 'scripts/*.test.ts'],
    globalSetup: 'packages/harness/test/global-setup.ts',
    // Tests mostly wait on real processes, so one worker a core leaves none idle.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
