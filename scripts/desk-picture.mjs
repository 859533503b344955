// Grades the sample class, and photographs its desk for the README. It needs Chromium, and a build.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { chromium } from 'playwright-core';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const [picture = 'docs/desk.png'] = process.argv.slice(2);
const work = mkdtempSync(join(tmpdir(), 'gradewright-picture-'));
process.once('exit', () => rmSync(work, { recursive: true, force: true }));

const [lab, out] = ['examples/median', join(work, 'graded')];
const gradebook = ['--gradebook', `${lab}/gradebook.csv`, '--scale'];
await execa('node', ['dist/cli.js', 'class', `${lab}/class`, '-a', lab, '--out', out, ...gradebook]);
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? (await execa('which', ['chromium'])).stdout,
});
const desk = execa('node', ['dist/cli.js', 'review', out, '--no-open'], { reject: false });
try {
  const { value: address } = await createInterface({ input: desk.stdout })[Symbol.asyncIterator]().next();
  const page = await browser.newPage({ viewport: { width: 1400, height: 830 } });
  await page.goto(`${address}review.html`);
  await page.getByLabel(/name/i).fill('TA 1');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await page.goto(address);
  await page.getByRole('heading', { name: 'Questions' }).waitFor();
  await page.screenshot({ path: picture });
} finally {
  desk.kill();
  await Promise.all([desk, browser.close()]);
}
