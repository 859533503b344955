import { expect, test } from 'vitest';
import { check, mark, marksOf, readMarks, resultOf, scratchFolder } from '../marks/made-up.ts';
import { file, smallClass, work, writeReport } from './made-up-class.ts';
import { downloadMarks, expectText, press, startBrowser, visit } from './visit.ts';

test('the overview groups failures, lists warnings and sorts by keyboard', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass(), marksOf(mark({ student: 's2', score: 15 }), mark({ score: 99 })));
  const page = await visit(await startBrowser(), dir, 'index.html');
  await expectText(page, '.warnings', '99 is not between 0 and 15');
  await expectText(page, '.most-failed li:first-child', '2 of 3');
  expect(await page.getAttribute('.histogram', 'aria-label')).toContain('104 to 117: 1 student');
  expect(await page.locator('.cause a').allTextContents()).toEqual(['Student Three', 'Student Two']);

  const scores = (): Promise<string[]> => page.locator('.roster strong').allInnerTexts();
  await page.getByRole('button', { name: 'Score' }).focus();
  await press(page, 'Enter');
  expect(await scores()).toEqual(['5', '20', '105']);
  await press(page, 'Space');
  expect(await scores()).toEqual(['105', '20', '5']);
  await press(page, 'Shift+Tab', 'Shift+Tab', 'Enter');
  expect(await scores()).toEqual(['105', '5', '20']);

  const background = (): Promise<string> => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
});

test('an empty class has a report', async () => {
  const dir = scratchFolder();
  writeReport(dir, []);
  const page = await visit(await startBrowser(), dir, 'index.html');
  await expectText(page, '.figures', /^Students\s+0\s+Median\s+–/);
  expect(await page.innerHTML('main')).not.toMatch(/NaN|Infinity|undefined/);
});

test("a student's page gives each cause once, with its evidence", async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  const page = await visit(await startBrowser(), dir, 'index.html');
  await page.locator('.roster').getByRole('link', { name: 'Student Two' }).click();
  await expectText(page, '.notes', 'package line');
  expect(await page.getByText('Add the bet when the player wins.').count()).toBe(1);
  expect(await page.textContent('#check-3')).toContain('Same cause as A 7 wins');
  expect(await page.locator('.difference mark').allInnerTexts()).toEqual(['13', '7']);
  await page.click('.run summary');
  await expectText(page, '.run .typed', '«30»');
  expect(await page.locator('.die').allInnerTexts()).toEqual(['3', '4']);
  await expectText(page, '.pair', 'one@example.com,70');
  await expectText(page, '.source', 'public class Game');
});

test('hostile names and output stay text on every page', async () => {
  const text = `"'></pre></script></title><img src=x onerror=alert(1)><b id=injected>\x1b[31m\u202E&amp;`;
  const drawn = `"'></pre></script></title><img src=x onerror=alert(1)><b id=injected>␛[31m<U+202E>&amp;`;
  const evidence = {
    title: text,
    message: text,
    hint: text,
    difference: { file: text, before: [text], expected: 'x', actual: text },
    source: [{ file: text, line: 1, text }],
    runs: [0],
    attachments: [text],
  };
  const run = {
    title: text,
    ending: text,
    conversation: [{ output: text, input: text }],
    filesAfter: { [text]: text },
  };
  const checks = [check('a', 'failed', 1, evidence), check(text, 'review', 1, evidence)];
  const works = [`../${text}`, 'Étudiant 2#?%'].map((id) => ({
    ...work(id, text),
    fingerprint: text,
    result: resultOf(checks, { runs: [run], notes: [text] }),
    submission: { name: text, notes: [], files: [file(text, '<svg onload=alert(1)><b id=injected>')] },
  }));
  const dir = scratchFolder();
  writeReport(dir, works, marksOf(mark({ student: `../${text}`, check: `${text}?`, comment: text })));

  const page = await visit(await startBrowser(), dir, 'index.html');
  const expectOnlyText = async (selector: string): Promise<void> => {
    await expectText(page, selector, drawn);
    expect(await page.locator('#injected, main img, main script').count()).toBe(0);
  };
  await expectOnlyText('.roster');
  await page.click('.roster a');
  await expectOnlyText('h1');
  await page.click('text=Review queue');
  await expectOnlyText('#evidence');
  await expectOnlyText('#item-student');
  await expectText(page, '#item-id', drawn);
  await press(page, 'f', 'Enter');
  const saved = (await readMarks(dir, [await downloadMarks(page)])).marks;
  expect(saved).toContainEqual(expect.objectContaining({ student: `../${text}`, check: text, fingerprint: text }));
});
