/** One marker at the desk. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clickButton, expectText, press } from '../html/visit.ts';
import { launchFirefox, openBrowser } from '../support/browser.ts';
import { FULL } from '../support/cli.ts';
import { ASSIGNMENT, atDesk, CHATTY, DAMAGED_PDF, HALF_NOTED, RIGHT, soon, WITH_SUGGESTIONS, WRONG } from './desk.ts';

const fieldsOf = async (page) => [await page.inputValue('[name=score]'), await page.inputValue('[name=comment]')];

async function newComment(page, text, points) {
  await clickButton(page, 'New reusable comment');
  await page.keyboard.type(text);
  await press(page, 'Tab', ...points, 'Enter');
}

async function markTwoStudents(start) {
  const { address, read, sheet, marks } = await atDesk([RIGHT, WRONG]);
  const page = await (await start()).newPage();
  await page.goto(`${address}review.html`);
  const textOf = (selector) => soon(() => page.$eval(selector, (element) => element.textContent));
  await textOf('dialog h2').toBe('Who is marking?');
  await page.keyboard.type('Ann\n12No loop.\nf\n');
  await textOf('#progress').toBe('2 of 2 marked');
  expect(marks()).toMatchObject([
    { score: 12, by: 'Ann' },
    { score: 15, by: 'Ann' },
  ]);
  await soon(sheet).toEqual(['42', '15']);
  expect(read('feedback/1.txt')).toMatch(/chart: Flow chart \(3 points lost\)\n {3}Your instructor: No loop\.\n$/);
  await page.click('#undo');
  await textOf('#message').toBe('Undid the mark for Nob, Student on “Flow chart” (15 / 15).');
  await soon(sheet).toEqual(['42', '']);
  await page.reload();
  await textOf('#marker').toBe('Marking as Ann');
  expect(await page.$('dialog')).toBeNull();
}

test('a name is given once, and a mark reaches the disk, the sheet and the feedback, and can be undone', () =>
  markTwoStudents(openBrowser));

test('the same in Firefox', FULL, () => markTwoStudents(launchFirefox));

test('prose runs no command, whatever it starts with and wherever the focus is', async () => {
  const { open, marks } = await atDesk([RIGHT, RIGHT]);
  const page = await open('review.html');
  for (const prose of ['Nice work', 'Poor loop', 'Fine work', 'f', 'Zero is missed', 'Solid', 'Clear', '(fuzzy) État'])
    for (const [score, focus] of [
      ['8', '[name=score]'],
      ['', '[name=score]'],
      ['', '[name=full]'],
      ['', '#items'],
    ]) {
      await page.focus(focus);
      await page.keyboard.type(`${score}${prose} too`);
      expect(await fieldsOf(page)).toEqual([score, `${prose} too`]);
      await clickButton(page, 'Discard the draft');
    }
  await expectText(page, '#item-position', 'Item 1 of 2');
  expect(marks()).toEqual([]);
  await page.keyboard.type('8Nice work\n');
  await soon(marks).toMatchObject([{ student: '1', score: 8, comment: 'Nice work' }]);

  // Here no field takes the letters, and the spaces between them must not press the button.
  await page.getByRole('link', { name: 'Class' }).click();
  await page.locator('.figures').waitFor();
  await page.focus('#undo');
  await page.keyboard.type('No loop at all\n');
  expect(await page.getAttribute('#undo', 'title')).toContain('8 / 15');
  await press(page, 'Tab', 'Shift+Tab');
  await page.focus('#undo');
  await press(page, 'Space');
  await soon(marks).toMatchObject([{ score: null }]);
});

test('the viewer of a damaged PDF does not keep the keyboard', async () => {
  const { open, marks } = await atDesk([RIGHT], ASSIGNMENT, DAMAGED_PDF);
  const page = await open('review.html');
  await page.keyboard.type('5 Cannot');
  const viewer = () => page.frames().find((frame) => frame.url().startsWith('chrome-extension:'));
  await soon(() => viewer()?.locator('viewer-error-dialog').count()).toBe(1);
  await soon(() => page.evaluate(() => document.activeElement.name)).toBe('comment');
  await page.keyboard.type(' be opened.\n', { delay: 50 });
  await soon(marks).toMatchObject([{ score: 5, comment: expect.stringMatching(/opened\.$/) }]);
});

test('a deduction comes off the score in the box, and a comment of no points changes none', async () => {
  const { open, read } = await atDesk([HALF_NOTED, HALF_NOTED], WITH_SUGGESTIONS);
  const page = await open('review.html');
  const scoreOf = (id) => JSON.parse(read(`results/${id}.json`)).checks.find((check) => check.id === 'notes').score;
  const suggested = Number(await page.inputValue('[name=score]'));
  expect(suggested).toBeGreaterThan(2);
  expect(suggested).toBeLessThan(13);
  await page.keyboard.type(String(suggested));
  await newComment(page, 'Thin', '2');
  await expectText(page, '.state', `Enter gives ${suggested - 2}.`);
  await press(page, 'Enter');
  await newComment(page, 'Tidy', '');
  await press(page, 'Enter');
  await soon(() => [1, 2].map(scoreOf)).toEqual([suggested - 2, suggested]);
});

test('a reusable comment belongs to its check, a change reaches everyone, and Delete changes no grade', async () => {
  const { open, sheet, read } = await atDesk([RIGHT, RIGHT, RIGHT]);
  const page = await open('review.html');
  await newComment(page, 'Fuzzy <i>arrows</i>', '3');
  await press(page, 'Enter');
  await page.getByLabel('Fuzzy <i>arrows</i> (−3)').check();
  await press(page, 'Enter');
  await soon(sheet).toEqual(['42', '42', '']);
  await clickButton(page, 'Edit');
  await page.getByLabel('Points off').fill('5');
  await press(page, 'Enter');
  await soon(sheet).toEqual(['40', '40', '']);

  const student = await open('report/students/1.page.html');
  await student.getByText('3 of 3 passed').click();
  await student.click('#check-1 summary');
  await clickButton(student.locator('#check-1'), 'Override');
  await expectText(student, '#check-1 .reusable', /^New reusable comment$/);

  await clickButton(page, 'Edit');
  await clickButton(page, 'Delete');
  await expectText(page, '.reusable', /^New reusable comment$/);
  await press(page, 'z', 'Enter');
  await soon(sheet).toEqual(['40', '40', '30']);
  expect(read('feedback/1.txt')).toContain('Fuzzy <i>arrows</i> (-5)');
});

test('a draft outlives moving away, Accept all and a restart, and is its marker’s alone', async () => {
  const { open, stop, start, marks, read } = await atDesk([HALF_NOTED, HALF_NOTED, HALF_NOTED], WITH_SUGGESTIONS);
  const page = await open('review.html');
  const suggested = await page.inputValue('[name=score]');
  await page.keyboard.type('9 Half a thou');
  await newComment(page, 'Thin', '2');
  await press(page, 'ArrowDown');
  expect(await fieldsOf(page)).toEqual([suggested, '']);
  await press(page, 'ArrowUp');
  await clickButton(page, 'Accept all 2 suggestions');
  await soon(marks).toMatchObject([{ student: '2' }, { student: '3' }]);
  expect(await fieldsOf(page)).toEqual(['9', 'Half a thou']);
  await soon(() => read('feedback/2.txt')).toMatch(/notes: Notes .*\n {3}1 of 2 methods lacks/);

  await page.close();
  await stop();
  await start();
  const again = await open('review.html');
  expect(await fieldsOf(again)).toEqual(['9', 'Half a thou']);
  expect(await again.getByLabel('Thin').isChecked()).toBe(true);
  await again.click('#marker');
  await again.getByLabel('Your name').fill('Ben');
  await press(again, 'Enter');
  await soon(() => fieldsOf(again)).toEqual([suggested, '']);
  expect(marks()).toHaveLength(2);
});

test('two tabs’ drafts of one item are both kept', async () => {
  const { open } = await atDesk([RIGHT]);
  const [one, two] = [await open('review.html'), await open('review.html')];
  await one.keyboard.type('3 A careful comment');
  await soon(() => two.evaluate(() => Object.values(localStorage).join())).toContain('A careful comment');
  await two.keyboard.type('4');
  await one.reload();
  expect(await fieldsOf(one)).toEqual(['3', 'A careful comment']);
  for (const page of [one, two]) await page.close();
  const again = await open('review.html');
  expect(await fieldsOf(again)).toEqual(['4', '']);
  await clickButton(again, 'Discard the draft');
  await again.reload();
  expect(await fieldsOf(again)).toEqual(['3', 'A careful comment']);
});

test('marks given while the desk is stopped say so at the form, and are sent when it is back', async () => {
  const { open, stop, start, address, marks } = await atDesk([RIGHT, RIGHT, RIGHT]);
  const page = await open('review.html');
  await page.setViewportSize({ width: 700, height: 600 });
  await expectText(page, '#evidence', 'Judge the arrows');
  await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
  await stop();
  await page.keyboard.type('7\n');
  await expectText(page, '.state', 'Not saved yet: 1 mark will be sent');
  await expectText(page, '#message', 'The desk does not answer');
  await expectText(page, '#progress', '0 of 3 marked');
  for (const selector of ['.state', '#message']) {
    const { y, height } = await page.locator(selector).boundingBox();
    expect([y >= 0, y + height <= 600]).toEqual([true, true]);
  }
  expect(await start()).toBe(address);
  await expectText(page, '#progress', '1 of 3 marked');
  await expectText(page, '#evidence', 'Judge the arrows');

  await stop();
  await page.keyboard.type('8\n9\n');
  await expectText(page, '#unsaved', '2 marks not saved');
  await page.close();
  await start('--new-token');
  await open('');
  await soon(marks).toMatchObject([{ score: 7 }, { score: 8 }, { score: 9 }]);
});

test('the class page opens with its figures, marks all who fail alike, and takes a total', async () => {
  const { open, read } = await atDesk([WRONG, WRONG, 'print((']);
  const page = await open('');
  const scoreOf = (id) => JSON.parse(read(`results/${id}.json`)).score;
  await expectText(page, '#attention', /Noc, Student\s+The program crashed with SyntaxError/);
  await page.getByText('For 3 the square is 9').click();
  await page.getByRole('button', { name: 'Mark all 2' }).first().click();
  await press(page, '4', 'Enter');
  await soon(() => page.locator('.roster strong').allInnerTexts()).toEqual(['4', '4', '0']);
  await expectText(page, '.state', 'Marked 2 students');
  await page.click('#undo');
  await soon(() => [1, 2].map(scoreOf)).toEqual([0, 0]);

  await page.locator('#attention').getByRole('link', { name: 'Noc, Student' }).click();
  await clickButton(page, 'Give a total');
  await press(page, '2', '0', 'Enter');
  await expectText(page, '.total', '20 / 45');
  await soon(() => read('feedback/3.txt')).toMatch(
    /^Squares: 20 \/ 45\n\nThe program crashed with SyntaxError[^✗]*whole submission 20\./,
  );
});

test('a late penalty that is waived is no longer said to cost points', async () => {
  const { cwd, open, regrade } = await atDesk([RIGHT]);
  writeFileSync(join(cwd, 'policy.yaml'), 'format: 1\nlate: { percentPerDay: 20 }\ndaysLate: { 1: 1 }\n');
  expect((await regrade('--policy', 'policy.yaml')).stdout).toContain('1 day, 9 points off');
  const [overview, page] = [await open(''), await open('report/students/1.page.html')];
  await expectText(overview, '.attention', 'Late: 1 day, 9 points off');
  await clickButton(page.locator('#check-5'), 'Override');
  await press(page, '0', 'Enter');
  await expectText(overview, '.attention', 'Late: 1 day, the penalty is waived.');
  expect((await regrade()).stdout).toContain('1 day, the penalty is waived');
});

test('an override can be cancelled, and one that is withdrawn is not called a suggestion', async () => {
  const { open, marks } = await atDesk([WRONG]);
  const page = await open('report/students/1.page.html');
  const check = page.locator('#check-1');
  await clickButton(check, 'Override');
  await page.keyboard.type('3 No');
  await clickButton(check, 'Cancel');
  expect(await page.locator('.mark-form').count()).toBe(0);
  await clickButton(check, 'Override');
  await page.keyboard.type('7\n');
  await soon(marks).toMatchObject([{ score: 7, comment: '' }]);
  await page.reload();
  await clickButton(check, 'Override');
  await clickButton(check, 'Withdraw');
  await expectText(page, '.state', /^Not marked\. The grader gives 0\.$/);
  expect(await fieldsOf(page)).toEqual(['0', '']);
});

test('a program is played beside its check, and what it prints stays text', async () => {
  const { open } = await atDesk([CHATTY]);
  const page = await open('review.html');
  await clickButton(page, 'Go on to the marks');
  await clickButton(page, 'Play the program');
  await press(page, '9', 'Enter');
  await expectText(page, '.terminal pre', 'n? 9\n<b>lucky</b> 64\nSquare: 81\n\nThe program ended.');
  await press(page, '5', 'Enter', 'f', 'Enter');
  await expectText(page, '#progress', '0 of 1 marked');
});
