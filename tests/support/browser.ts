import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { type BrowserContext, chromium } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

/** Chromium with its profile in `profileDir`, so that a test can quit it and start it again. */
export async function launchBrowser(profileDir: string): Promise<BrowserContext> {
  const context = await chromium.launchPersistentContext(profileDir, {
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
    viewport: { width: 1366, height: 768 },
  });
  context.setDefaultTimeout(60_000);
  return context;
}

function findChromium(): string {
  const { CHROMIUM, PATH = '' } = process.env;
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (CHROMIUM ? [CHROMIUM] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    CHROMIUM
      ? `CHROMIUM is set to ${CHROMIUM}, but there is no such file.`
      : 'These tests need Chromium. Install it (on Debian: apt install chromium), or set CHROMIUM to its path.',
  );
}
