import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BrowserContext, Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../marks/made-up.ts';
import { launchBrowser, openBrowser } from '../support/browser.ts';

/** A browser that is closed when the test ends. Give a profile only to start it again with what it kept. */
export async function startBrowser(profileDir?: string): Promise<BrowserContext> {
  if (!profileDir) return browserOf('Ann');
  const browser = await launchBrowser(profileDir);
  onTestFinished(() => browser.close());
  return browser;
}

/** The browser of a marker who has given their name before. */
export async function browserOf(marker: string): Promise<BrowserContext> {
  const browser = await openBrowser();
  await storeBeforehand(browser, 'gradewright:marker', marker);
  return browser;
}

/** Just before the page's own script. A file's page that uses storage any sooner may get one that no other tab shares. */
export function storeBeforehand(browser: BrowserContext, key: string, value: unknown): Promise<unknown> {
  return browser.addInitScript(
    ([name, json]) => {
      const isOurPage = window === top && /^(http|file):/.test(location.protocol);
      if (isOurPage)
        document.addEventListener('readystatechange', () => localStorage.setItem(name, json), { once: true });
    },
    [key, JSON.stringify(value)],
  );
}

export function clickButton(within: Page | Locator, name: string | RegExp): Promise<void> {
  return within.getByRole('button', { name, exact: true }).click();
}

/** Opens a page from its file. The test fails on a script error, a policy violation or any use of the network. */
export async function visit(browser: BrowserContext, dir: string, path: string): Promise<Page> {
  const page = await browser.newPage();
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('console', (message) => /Content.Security.Policy/.test(message.text()) && problems.push(message.text()));
  page.on('request', (request) => /^https?:/.test(request.url()) && problems.push(request.url()));
  onTestFinished(() => expect(problems).toEqual([]));
  await page.goto(pathToFileURL(join(dir, path)).href);
  return page;
}

export async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

export async function expectText(page: Page, selector: string, text: string | RegExp): Promise<void> {
  await expect.poll(() => page.locator(selector).innerText(), { timeout: 30_000 }).toMatch(text);
}

/** Saves as a browser without a file picker does, and gives the path of the download. */
export async function downloadMarks(page: Page): Promise<string> {
  await page.evaluate(() => Object.assign(window, { showSaveFilePicker: undefined }));
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#save')]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
