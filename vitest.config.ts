import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    setupFiles: ['test/support/each-file.ts'],
    projects: [
      { extends: true, test: { name: 'unit', include: ['{packages,apps}/**/*.test.ts'] } },
      {
        extends: true,
        test: { name: 'system', include: ['test/**/*.test.ts'], globalSetup: 'test/support/before-suite.ts' },
      },
    ],
  },
});
