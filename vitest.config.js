import { defineConfig } from 'vitest/config';

const preload = process.env.SHAPEFIT_TEST_PRELOAD;

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    setupFiles: ['test/support/setup.js'],
    env: preload ? { LD_PRELOAD: preload } : {},
    testTimeout: preload ? 300_000 : 60_000,
    // The tests run what users run: the compiled package, loaded by Node.js itself.
    server: { deps: { external: [/\/dist\//] } },
  },
});
