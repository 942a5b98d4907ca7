import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['problems/**/*.test.ts', 'packages/*/src/**/*.test.ts'],
    // Reef is built already, so Node can load it directly.
    server: { deps: { external: [/\/packages\/harness\/lib\/[^/]+\.js$/] } },
  },
});
