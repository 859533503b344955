import { expect, test } from 'vitest';
import { mark, marksOf, readMarks, scratchFolder } from '../marks/made-up.ts';
import { openBrowser } from '../support/browser.ts';
import { smallClass, writeReport } from './made-up-class.ts';
import { clickButton, downloadMarks, expectText, press, startBrowser, storeBeforehand, visit } from './visit.ts';

function newReport(): string {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  return dir;
}

test('closing the tab and the browser loses nothing, not even half a comment', async () => {
  const [dir, profile] = [newReport(), scratchFolder()];
  const browser = await startBrowser(profile);
  const page = await visit(browser, dir, 'review.html');
  await page.keyboard.type('Ann\nf\nf\nz\nHalf a thou');
  await page.close();
  await browser.close();

  const reopened = await visit(await startBrowser(profile), dir, 'review.html');
  await expectText(reopened, '#progress', '3 of 6 marked');
  await expectText(reopened, '#item-position', 'Item 4 of 6');
  expect(await reopened.inputValue('[name=comment]')).toBe('Half a thou');
});

test('tabs of one class share their marks, and another class sees none of them', async () => {
  const dir = newReport();
  const browser = await startBrowser();
  const queue = await visit(browser, dir, 'review.html');
  await press(queue, 'f', 'Enter');
  const student = await visit(browser, dir, 'report/students/s2.page.html');
  await student.locator('#check-2').getByRole('button', { name: 'Override' }).click();
  await press(student, '2', '5', 'Enter');
  await expectText(queue, '#unsaved', '2 unsaved marks');
  await student.reload();
  await expectText(student, '#check-2 .history', /^Ann, .*: 25 \/ 50$/);
  await expectText(student, '.total', '30 / 130');
  await expectText(await visit(browser, newReport(), 'review.html'), '#unsaved', 'No unsaved marks');
});

test('without storage the page says so, and saving still works', async () => {
  const browser = await openBrowser();
  await browser.addInitScript(() => {
    Storage.prototype.setItem = (): never => {
      throw new DOMException('Full.', 'QuotaExceededError');
    };
  });
  const page = await visit(browser, newReport(), 'review.html');
  await expectText(page, '#message', 'not storing your marks');
  await page.keyboard.type('Ann\nf\n');
  await expectText(page, '#unsaved', '1 unsaved mark');
  expect(await downloadMarks(page)).toMatch(/marks\.json$/);
});

test('marks count as saved only once the picked file is written', async () => {
  const page = await visit(await startBrowser(), newReport(), 'review.html');
  // A test cannot operate the system's dialog. This one is cancelled, then fails to write, then works.
  await page.evaluate(() => {
    let attempt = 0;
    const write = (text: string): void => {
      if (attempt === 2) throw new Error('The disk is full.');
      sessionStorage.setItem('written', text);
    };
    const showSaveFilePicker = async (): Promise<unknown> => {
      if (++attempt === 1) throw new DOMException('Cancelled.', 'AbortError');
      return { createWritable: (): unknown => ({ write, close: (): void => {} }) };
    };
    Object.assign(window, { showSaveFilePicker });
  });
  await press(page, 'f', 'Enter', 'Control+s', 'Control+s');
  await expectText(page, '#message', 'not saved: The disk is full.');
  await expectText(page, '#unsaved', '1 unsaved mark');
  await press(page, 'Control+s');
  await expectText(page, '#message', '1 mark saved, but not in the grades yet');
  const written = await page.evaluate(() => sessionStorage.getItem('written') ?? '');
  expect(JSON.parse(written).marks).toMatchObject([{ student: 's1', check: 'comments', score: 10 }]);
});

test('from disk too, one tab does not replace another’s mark unseen, and the saved file has both', async () => {
  const [dir, browser] = [newReport(), await startBrowser()];
  const [one, two] = [await visit(browser, dir, 'review.html'), await visit(browser, dir, 'review.html')];
  await one.keyboard.type('6 Thin.\n');
  await expectText(two, '.state', 'has given this 6 / 10');
  await two.keyboard.type('f\n');
  await clickButton(two, 'Replace with mine');
  await expectText(one, '#message', 'from 6 / 10, “Thin.” to 10 / 10');
  expect(await readMarks(dir, [await downloadMarks(one)])).toMatchObject({
    marks: [{ score: 10, comment: '', by: 'Ann' }],
    replaced: [{ score: 6, comment: 'Thin.' }],
  });
});

test('marks that the last release left in the browser are still there to save', async () => {
  const [dir, browser] = [newReport(), await startBrowser()];
  const key = `gradewright:${JSON.stringify([`${dir}/`, 'sample'])}:["s1","flowchart"]`;
  await storeBeforehand(browser, key, { mark: mark(), saved: false });
  const page = await visit(browser, dir, 'review.html');
  await expectText(page, '#unsaved', '1 unsaved mark');
  expect((await readMarks(dir, [await downloadMarks(page)])).marks).toEqual([mark()]);
});

test('an unsaved mark that a colleague’s has overtaken is told of, and reaches the history', async () => {
  const [dir, browser] = [newReport(), await startBrowser()];
  const page = await visit(browser, dir, 'review.html');
  await page.keyboard.type('6 Thin.\n');
  await expectText(page, '#unsaved', '1 unsaved mark');
  writeReport(
    dir,
    smallClass(),
    marksOf(mark({ check: 'comments', score: 9, by: 'Ben', at: '2090-01-01T00:00:00.000Z' })),
  );
  await page.reload();
  await expectText(page, '#message', 'Ben changed the mark for Student One on “Comments” from 6 / 10, “Thin.” to 9');
  expect(await readMarks(dir, [await downloadMarks(page)])).toMatchObject({
    marks: [{ score: 9 }],
    replaced: [{ comment: 'Thin.' }],
  });
  await expectText(page, '#unsaved', 'No unsaved marks');
});

test('Undo gives the comment back as a draft', async () => {
  const page = await visit(await startBrowser(), newReport(), 'review.html');
  await page.keyboard.type('6 Thin.\n');
  await press(page, 'Control+z');
  await expectText(page, '.state', 'Not marked. The grader suggests 8. A draft: Enter gives 6.');
  expect(await page.inputValue('[name=comment]')).toBe('Thin.');
});
