import { delimiter, join } from 'node:path';
import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const ALONE = 'tests/alone/**/*.test.ts';
const LINTERS = ['node_modules/.bin', '.tools/ruff/bin'].map((folder) => join(import.meta.dirname, folder));
/** Short files that take long. Vitest starts the biggest files first, and these would keep one core busy at the end. */
const SLOW_FILES = /\/(samples|windows|shipping|jdks|fixed-seed|frameworks)\.test\.ts$/;

class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const rank = ({ moduleId }: TestSpecification): number => (SLOW_FILES.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b));
  }
}

const common = {
  tags: [{ name: 'full', description: 'Too slow for `npm test`. `npm run test:full` runs these.' }],
  env: { PATH: [join(import.meta.dirname, '.tools/system'), process.env.PATH, ...LINTERS].join(delimiter) },
  // A worker imports the harness once for all its files, so each file must leave the process as it found it.
  isolate: false,
  setupFiles: ['tests/support/after-each-file.ts'],
  // Tests start real compilers and browsers; the limits only catch a hang.
  testTimeout: 600_000,
  hookTimeout: 600_000,
  expect: { poll: { timeout: 120_000 } },
  chaiConfig: { truncateThreshold: 400 },
};

export default defineConfig({
  test: {
    projects: [
      { test: { ...common, name: 'together', include: ['tests/**/*.test.ts'], exclude: [ALONE] } },
      // These load the machine on purpose, so they come last and one at a time.
      { test: { ...common, name: 'alone', include: [ALONE], maxWorkers: 1, sequence: { groupOrder: 1 } } },
    ],
    globalSetup: 'tests/support/fresh-cache.ts',
    sequence: { sequencer: SlowFirst },
    // Vitest would leave one core idle.
    maxWorkers: '100%',
  },
});
