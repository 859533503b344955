import { afterAll, vi } from 'vitest';
import { closeSharedBrowser } from './browser.ts';

afterAll(async () => {
  vi.unstubAllEnvs();
  await closeSharedBrowser();
});
