import { expect, test } from 'vitest';
import { expectText, press, startBrowser } from '../html/visit.ts';
import { launchFirefox } from '../support/browser.ts';
import { FULL } from '../support/cli.ts';
import { CHATTY, gradedClass, RIGHT, soon, startDesk, WRONG } from './desk.ts';

async function atDesk(programs, path, start = startBrowser) {
  const graded = await gradedClass(programs);
  const desk = await startDesk(graded.cwd);
  const browser = await start();
  const open = async (where) => {
    const page = await browser.newPage();
    await page.goto(desk.address + where);
    return page;
  };
  return { ...graded, ...desk, open, page: await open(path) };
}

async function markTwoStudents(start) {
  const { page, read, sheet, marks } = await atDesk([RIGHT, WRONG], 'review.html', start);
  const textOf = (selector) => soon(() => page.$eval(selector, (element) => element.textContent));
  await textOf('#item-student').toBe('Noa, Student');
  await press(page, '1', '2', 'c');
  await page.keyboard.type('No loop.');
  await press(page, 'Enter', 'f');
  await textOf('#progress').toBe('2 of 2 marked');
  expect(marks()).toMatchObject([{ score: 12 }, { score: 15 }]);
  await soon(sheet).toEqual(['42', '15']);
  expect(read('feedback/1.txt')).toMatch(/chart: Flow chart \(3 points lost\)\n {3}Your instructor: No loop\.\n$/);
  await page.click('#undo');
  await soon(sheet).toEqual(['42', '']);
}

test('a mark reaches the disk, the sheet and the feedback with no other step, and can be undone', () =>
  markTwoStudents(startBrowser));

test('the same in Firefox', FULL, () => markTwoStudents(launchFirefox));

test('questions come first, and an answer regrades while marking goes on', async () => {
  const { page, sheet } = await atDesk([CHATTY, CHATTY], 'review.html');
  await expectText(page, 'main', /^Questions/);
  await page.getByLabel('something else').check();
  await page.click('[name=full]');
  await expectText(page, '#item-position', 'Item 2 of 2');
  await page.getByText('Questions').waitFor({ state: 'detached' });
  await page.click('[name=zero]');
  await soon(sheet).toEqual(['45', '30']);
});

test('two tabs see each other’s marks, and a stopped desk is not taken for a saved mark', async () => {
  const { page, open, server, marks } = await atDesk([RIGHT, RIGHT], 'review.html');
  const other = await open('review.html');
  await press(page, '7', 'Enter');
  await expectText(other, '.state', 'Marked 7 / 15');
  await press(other, 'n', '9', 'Enter');
  await expectText(page, '#progress', '2 of 2 marked');
  server.kill('SIGKILL');
  await server;
  await press(page, 'z');
  await expectText(page, '#unsaved', '1 mark not saved');
  await expectText(page, '#progress', '1 of 2 marked');
  expect(await page.isVisible('#save')).toBe(true);
  expect(marks()).toMatchObject([{ score: 7 }, { score: 9 }]);
});

test('a reusable comment carries its deduction, and a change to it reaches everyone', async () => {
  const { page, sheet, read } = await atDesk([RIGHT, RIGHT], 'review.html');
  await page.getByRole('button', { name: 'New reusable comment' }).click();
  await page.keyboard.type('Fuzzy <i>arrows</i>');
  await press(page, 'Tab', '3', 'Enter', 'Enter');
  await expectText(page, '#item-position', 'Item 2 of 2');
  await page.getByLabel('Fuzzy <i>arrows</i> (−3)').check();
  await press(page, 'Enter');
  await soon(sheet).toEqual(['42', '42']);
  await page.getByRole('button', { name: 'Edit' }).click();
  await page.getByLabel('Points off').fill('5');
  await press(page, 'Enter');
  await soon(sheet).toEqual(['40', '40']);
  expect(read('feedback/1.txt')).toContain('Fuzzy <i>arrows</i> (-5)');
});

test('the class page says who needs attention, marks all who fail alike, and takes a total', async () => {
  const { page, read } = await atDesk([WRONG, WRONG, 'print(('], '');
  const scoreOf = (id) => JSON.parse(read(`results/${id}.json`)).score;
  await expectText(page, '#attention', /Noc, Student\s+The program crashed with SyntaxError/);
  await page.getByText('For 3 the square is 9').click();
  await page.getByRole('button', { name: 'Mark all 2' }).first().click();
  await press(page, '4', 'Enter');
  await soon(() => page.locator('.roster strong').allInnerTexts()).toEqual(['4', '4', '0']);
  await page.click('#undo');
  await soon(() => [1, 2].map(scoreOf)).toEqual([0, 0]);

  await page.locator('#attention').getByRole('link', { name: 'Noc, Student' }).click();
  await page.getByRole('button', { name: 'Give a total' }).click();
  await press(page, '2', '0', 'Enter');
  await expectText(page, '.total', '20 / 45');
  expect(read('feedback/3.txt')).toMatch(
    /^Squares: 20 \/ 45\n\nThe program crashed with SyntaxError[^✗]*whole submission 20\./,
  );
});

test('a program is played beside its check, and what it prints stays text', async () => {
  const { page } = await atDesk([CHATTY], 'review.html');
  await page.getByRole('button', { name: 'Play the program' }).click();
  await press(page, '9', 'Enter');
  await expectText(page, '.terminal pre', 'n? 9\n<b>lucky</b> 64\nSquare: 81\n\nThe program ended.');
  await press(page, '5', 'Enter', 'f');
  await expectText(page, '#progress', '0 of 1 marked');
});
