import { expect, test } from 'vitest';
import { mark, marksOf, readMarks, scratchFolder } from '../marks/made-up.ts';
import { COMMAND, smallClass, unreadableWork, work, writeReport } from './made-up-class.ts';
import { clickButton, downloadMarks, expectText, press, startBrowser, visit } from './visit.ts';

test('a class is marked by keyboard, check by check, and the saved marks settle its grades', async () => {
  const dir = scratchFolder();
  const works = [...smallClass(), unreadableWork('s4', 'Student Four')];
  writeReport(dir, works);
  const browser = await startBrowser();
  const page = await visit(browser, dir, 'review.html');
  await expectText(page, '#item-position', 'Item 1 of 7');
  await expectText(page, '#evidence', 'RAR archive');
  await press(page, '4', '0', 'Enter');
  await expectText(page, '#evidence', '// By s1');
  await press(page, 'Enter', 'f', 'Enter', 'z', 'Enter');
  await expectText(page, '#item-title', 'Flow chart');
  await press(page, 'ArrowDown', 'ArrowUp', '9', ',', '5');
  await page.keyboard.type('Fuzzy, no loops');
  await press(page, 'Enter', 'F', 'Enter', 'f', 'Enter');
  await expectText(page, '#progress', '7 of 7 marked');
  await expectText(page, '#unsaved', '7 unsaved marks');

  const download = await downloadMarks(page);
  await expectText(page, '#unsaved', 'No unsaved marks');
  await expectText(page, '#message', `${COMMAND} --marks`);
  const marks = await readMarks(dir, [download]);
  expect(marks.marks.map(({ student, check, score, comment }) => `${student} ${check} ${score} ${comment}`)).toEqual([
    's1 comments 8 ',
    's1 flowchart 9.5 Fuzzy, no loops',
    's2 comments 0 ',
    's2 flowchart 15 ',
    's3 comments 10 ',
    's3 flowchart 15 ',
    's4 * 40 ',
  ]);

  writeReport(dir, works, marks);
  await page.reload();
  await expectText(page, '#progress', '7 of 7 marked');
  expect(await page.evaluate(() => Object.keys(localStorage).sort())).toEqual([
    'gradewright:file',
    'gradewright:marker',
  ]);
  const index = await visit(browser, dir, 'index.html');
  expect(await index.locator('.roster strong').allInnerTexts()).toEqual(['40', '122.5', '30', '20']);
});

test('the PDF is in view and leaves the keyboard to the queue', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  const page = await visit(await startBrowser(), dir, 'review.html');
  await page.keyboard.type('f\nf\nf\n');
  const viewer = (): string | undefined =>
    page
      .frames()
      .find((frame) => /^chrome-extension:/.test(frame.url()))
      ?.url();
  await expect.poll(viewer, { timeout: 60_000 }).toBeDefined();
  expect(await page.getAttribute('#evidence iframe', 'src')).toContain('s1.attachment-1.pdf');
  await press(page, 'f', 'Enter');
  await expectText(page, '#progress', '4 of 6 marked');
});

test('a slip of the hand gives no mark', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  const page = await visit(await startBrowser(), dir, 'review.html');
  await press(page, '2', '0', 'Enter');
  await expectText(page, '.state', 'Type a score from 0 to 10');
  await expectText(page, '#progress', '0 of 6 marked');
  await clickButton(page, 'Discard the draft');
  await press(page, 'f');
  for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await expectText(page, '#progress', '1 of 6 marked');
  await press(page, 'ArrowUp', 'g');
  expect(await page.inputValue('[name=score]')).toBe('10');
  await page.click('[name=withdraw]');
  await expectText(page, '#progress', '0 of 6 marked');
});

test('a mark or an override on a changed submission is flagged, and only a review keeps its old score at one key', async () => {
  const dir = scratchFolder();
  const old = [mark({ check: 'login', score: 2, fingerprint: 'v0' }), mark({ fingerprint: 'v0', comment: 'Neat.' })];
  writeReport(dir, [work('s1', 'Student One')], marksOf(...old, mark({ check: 'comments', score: 5 })));
  const page = await visit(await startBrowser(), dir, 'review.html');
  await expectText(page, '.stale', 'changed after it got 2. The grader now gives 5.');
  await press(page, 'Enter');
  await expectText(page, '.stale', 'changed after it got 12, with “Neat.”');
  await press(page, 'Enter');
  expect((await readMarks(dir, [await downloadMarks(page)])).marks).toMatchObject([
    { check: 'comments', score: 5 },
    { check: 'flowchart', score: 12, comment: 'Neat.', fingerprint: 'v1' },
    { check: 'login', score: 5, fingerprint: 'v1' },
  ]);
});

test('only a confirmed, valid score changes a mark', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass(), marksOf(mark()));
  const page = await visit(await startBrowser(), dir, 'review.html');
  await press(
    page,
    '7',
    'Backspace',
    'x',
    'Backspace',
    'Escape',
    ...Array(3).fill('ArrowDown'),
    '1',
    '6',
    'Enter',
    'ArrowDown',
  );
  await expectText(page, '#unsaved', 'No unsaved marks');
  await expectText(page, '#items', '✓ Student One: 12');
  await page.dblclick('[name=full]');
  await expectText(page, '#progress', '2 of 6 marked');
});

test("a check's suggestions are accepted at once, and so is one mark for all that are alike", async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass(), marksOf(mark({ student: 's2', check: 'comments', score: 1 })));
  const page = await visit(await startBrowser(), dir, 'review.html');
  const scores = async () => (await page.locator('optgroup').first().innerText()).match(/\d+/g);
  await page.getByRole('button', { name: 'Accept all 2 suggestions' }).click();
  expect(await scores()).toEqual(['8', '8', '1']);
  await press(page, 'Control+z');
  await expectText(page, '#item-position', 'Item 1 of');
  await press(page, '6');
  await page.getByRole('button', { name: 'Give this mark to 1 other' }).click();
  expect(await scores()).toEqual(['6', '6', '1']);
});

test('Back and a reload keep the place, and half a screen shows the form beside the evidence', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  const page = await visit(await startBrowser(), dir, 'review.html');
  await page.setViewportSize({ width: 683, height: 650 });
  await press(page, 'ArrowDown', 'ArrowDown');
  await page.click('#item-student');
  for (const step of [() => page.goBack(), () => page.reload()]) {
    await step();
    await expectText(page, '#item-student', 'Student Two');
    await expect.poll(() => page.locator('#items :checked').innerText()).toBe('Student Two');
  }
  await expectText(page, '#evidence', '// By s2');
  const [steps, evidence] = [await page.locator('.state').boundingBox(), await page.locator('#evidence').boundingBox()];
  expect(steps.y + steps.height).toBeLessThan(650);
  expect(evidence.y).toBeLessThan(200);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(683);
});

test('a comment that is typed without its key goes to the comment, and gives no command', async () => {
  const dir = scratchFolder();
  writeReport(dir, smallClass());
  const page = await visit(await startBrowser(), dir, 'review.html');
  await press(page, '9', 'Enter');
  await page.keyboard.type('6 fuzzy and unclear');
  await expectText(page, '#progress', '1 of 6 marked');
  await press(page, 'Enter');
  expect((await readMarks(dir, [await downloadMarks(page)])).marks).toMatchObject([
    { score: 9 },
    { score: 6, comment: 'fuzzy and unclear' },
  ]);
});

test('a mark from the page says what it was given against, and one key does not carry it over to other points', async () => {
  const dir = scratchFolder();
  const old = [
    mark({ check: 'login', score: 2, overrode: { status: 'failed', score: 0 } }),
    mark({ score: 5, outOf: 5 }),
  ];
  writeReport(dir, [work('s1', 'Student One')], marksOf(...old, mark({ check: 'comments', score: 5 })));
  const page = await visit(await startBrowser(), dir, 'review.html');
  await expectText(page, '.stale', "The grader's verdict changed after it got 2. The grader now gives 5.");
  await press(page, 'Enter');
  await expectText(page, '.stale', 'The points changed after it got 5 out of 5. Give a score out of 15.');
  await press(page, 'Enter');
  await expectText(page, '#progress', '2 of 3 marked');
  await press(page, '5', 'Enter');
  expect((await readMarks(dir, [await downloadMarks(page)])).marks.slice(1)).toMatchObject([
    { check: 'flowchart', score: 5, outOf: 15, overrode: { status: 'review' } },
    { check: 'login', score: 5, outOf: 5, overrode: { status: 'passed', score: 5 } },
  ]);
});
