import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests start real compilers and browsers; the limit only catches a hang.
  test: {
    include: ['tests/**/*.test.ts'],
    tags: [{ name: 'full', description: 'Too slow for `npm test`. `npm run test:full` runs these.' }],
    testTimeout: 600_000,
    hookTimeout: 600_000,
    maxConcurrency: 2,
    maxWorkers: '100%',
    chaiConfig: { truncateThreshold: 400 },
  },
});
