import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,mocks,examples,docs,scripts}/**/*.test.ts'],
    globalSetup: ['src/server/testing/announce-skips.ts'],
    // The default leaves a core idle, which on two cores is half of them.
    maxWorkers: '100%',
    // Generous, so that a busy machine slows the suite but never fails it.
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
