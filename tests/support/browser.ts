import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { BrowserContext, Browser as Chromium } from 'playwright-core';
import type { Browser } from 'puppeteer-core';
import { onTestFinished } from 'vitest';

const NAMES = {
  Chromium: ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'],
  Firefox: ['firefox-esr', 'firefox', 'firefox.exe'],
};

const WINDOW = { viewport: { width: 1366, height: 768 } };
const HANG_MILLISECONDS = 60_000;
/** Chromium draws its address bar with web pages, which cost each window more than a test does. */
const COSTLY_FEATURES = `WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
  WebUIReloadButton SpareRendererForSitePerProcess`;
/** Chromium reads only the last list of features to turn off, so ours must repeat Playwright's. */
const OFF_FOR_PLAYWRIGHT = `AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
  HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding SuppressFullscreenFromUnfocusedView
  ThirdPartyStoragePartitioning AvoidCorsURLLoaderRestartOnRedirect TcpPortRandomizationWin OptimizationHints
  NetworkTimeServiceQuerying AimEnabled PreconnectToSearch`;

let shared: Promise<Chromium> | undefined;

/** A window with storage of its own, until the test ends. The tests of a file share the Chromium behind it. */
export async function openBrowser(): Promise<BrowserContext> {
  shared ??= import('playwright-core').then(({ chromium }) => chromium.launch(launchOptions()));
  const context = await (await shared).newContext(WINDOW);
  context.setDefaultTimeout(HANG_MILLISECONDS);
  onTestFinished(() => context.close());
  return context;
}

export async function closeSharedBrowser(): Promise<void> {
  const closing = shared;
  shared = undefined;
  await (await closing)?.close();
}

/** Chromium with its profile in `profileDir`, so that a test can quit it and start it again. */
export async function launchBrowser(profileDir: string): Promise<BrowserContext> {
  const { chromium } = await import('playwright-core');
  const context = await chromium.launchPersistentContext(profileDir, { ...launchOptions(), ...WINDOW });
  context.setDefaultTimeout(HANG_MILLISECONDS);
  return context;
}

function launchOptions() {
  const features = [COSTLY_FEATURES, OFF_FOR_PLAYWRIGHT].flatMap((names) => names.split(/\s+/));
  return {
    executablePath: findBrowser('Chromium'),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
      `--disable-features=${features.join()}`,
    ],
  };
}

/** Playwright drives only its own build of Firefox, so the ordinary one takes Puppeteer. */
export async function launchFirefox(): Promise<Browser> {
  const { launch } = await import('puppeteer-core');
  const browser = await launch({ browser: 'firefox', executablePath: findBrowser('Firefox') });
  onTestFinished(() => browser.close());
  return browser;
}

function findBrowser(title: keyof typeof NAMES): string {
  const variable = title.toUpperCase();
  const { [variable]: given, PATH = '' } = process.env;
  const onPath = NAMES[title].flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = (given ? [given] : onPath).find((path) => existsSync(path));
  if (found) return found;
  throw new Error(
    given
      ? `${variable} is set to ${given}, but there is no such file.`
      : `These tests need ${title}. Install it (on Debian: apt install ${NAMES[title][0]}), or set ${variable} to its path.`,
  );
}
