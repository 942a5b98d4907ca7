import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['.ci/windows/*.test.ts'], testTimeout: 180_000, hookTimeout: 60_000 },
});
