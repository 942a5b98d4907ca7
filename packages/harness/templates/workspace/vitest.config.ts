import { defineConfig } from 'vitest/config';

export default defineConfig({
  // So that vitest also finds the tests when it is started in a problem's folder.
  root: import.meta.dirname,
  test: {
    include: ['problems/**/*.test.ts', 'packages/*/src/**/*.test.ts'],
    // Reef is built already, so Node can load it directly.
    server: { deps: { external: [/\/packages\/harness\/lib\/[^/]+\.js$/] } },
  },
});
