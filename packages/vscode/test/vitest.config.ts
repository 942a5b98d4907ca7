import { defineConfig } from 'vitest/config';

// These tests need code-server and Chromium, so `npm test` leaves them out.
export default defineConfig({
  test: {
    include: ['packages/vscode/test/*.editor.ts'],
    globalSetup: 'packages/test-support/src/global-setup.ts',
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
