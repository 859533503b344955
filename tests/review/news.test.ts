/** News moves, closes and fills nothing. */
import { expect, test } from 'vitest';
import { clickButton, expectText, press } from '../html/visit.ts';
import { ASSIGNMENT, atDesk, CHATTY, HALF_NOTED, RIGHT, soon, WITH_SUGGESTIONS, WRONG } from './desk.ts';

const chatty = (word) => CHATTY.replace('<b>lucky</b>', word);
const boxesOf = (page, selector) =>
  page.$$eval(selector, (all) => all.map((element) => JSON.stringify(element.getBoundingClientRect())));

test('questions show a run, keep their places as they are answered, and take no answer from an arrow', async () => {
  const { open, file, read } = await atDesk([chatty('Fortune'), chatty('Charm'), chatty('Omen'), RIGHT]);
  const page = await open('');
  const questions = page.locator('.question');
  expect(await questions.count()).toBe(3);
  expect((await page.locator('.figures').boundingBox()).y).toBeLessThan(200);
  for (const question of await questions.all()) {
    const [, word] = /"(\w+) \d+"/.exec(await question.locator('legend').innerText());
    expect(await question.locator('pre').innerText()).toContain(`«3»\n${word} 22`);
    expect((await question.boundingBox()).height).toBeLessThan(170);
  }
  const before = await boxesOf(page, '.question button, #students');
  const choice = questions.first().getByRole('button', { name: 'something else' });
  await choice.evaluate((button) => button.focus({ preventScroll: true }));
  await page.evaluate(() =>
    addEventListener('keydown', (event) => event.key.startsWith('Arrow') && event.preventDefault()),
  );
  await press(page, 'ArrowRight', 'ArrowLeft');
  expect(file().answers).toBeUndefined();
  await press(page, 'Enter');
  await soon(() => page.locator('.roster strong').allInnerTexts()).toSatisfy(
    (scores) => scores.filter((score) => score === '30').length === 2,
  );
  expect(await boxesOf(page, '.question button, #students')).toEqual(before);
  expect(await choice.evaluate((button) => button === document.activeElement)).toBe(true);
  expect(file().answers).toMatchObject([{ choice: 'something else', by: 'Ann' }]);

  await page.reload();
  await page.getByText('1 answered').click();
  await expectText(page, '#answered pre', '«3»');
  expect(read('grades.csv')).toContain(',30,');
});

test('the suggested answers are accepted together, and the queue then goes on to the marks', async () => {
  const { open, sheet, file } = await atDesk([chatty('Fortune'), chatty('Charm')]);
  const page = await open('review.html');
  await clickButton(page, 'Accept 2 suggested answers');
  await clickButton(page, 'Go on to the marks');
  await page.keyboard.type('f\nz\n');
  await soon(sheet).toEqual(['45', '30']);
  expect(file().answers).toHaveLength(2);
});

test('an answer regrades a student who prints the same and had no question open', async () => {
  const { open, read, regrade, give } = await atDesk([CHATTY, CHATTY]);
  const resultOf = (id) => JSON.parse(read(`results/${id}.json`));
  for (const check of ['run.a', 'run.b', 'run.c']) await give({ student: '2', check, score: 10 });
  expect(resultOf(2).questions).toBeUndefined();
  const page = await open('');
  await page.getByRole('button', { name: 'something else' }).click();
  await soon(() => resultOf(2).answered).toMatchObject([{ choice: 'something else' }]);
  expect((await regrade()).stdout).toContain('2 unchanged');
});

test('a mark, one’s own or another’s, leaves the run open, the game where it is and the form in place', async () => {
  const game = 'n = int(input("n? "))\nprint("Square:", n * 2)\nprint("-\\n" * 60 if n == 99 else "", end="")\n';
  const { open, give, marks } = await atDesk([game]);
  const page = await open('report/students/1.page.html');
  await clickButton(page, 'Play the program');
  await page.keyboard.type('99\n');
  await expectText(page, '.terminal pre', 'The program ended');
  await page.$eval('.screen', (screen) => screen.scrollTo(0, 120));
  await page.click('#check-2 .run summary');
  await clickButton(page.locator('#check-2'), 'Override');
  await page.keyboard.type('4');
  const view = async () => [
    await boxesOf(page, '#check-2 :is(.run, .mark-form), .terminal'),
    await page.$eval('.screen', (screen) => screen.scrollTop),
  ];
  const before = await view();
  await give({ student: '1', check: 'run.a', score: 9, comment: 'A slip.', by: 'Ben' });
  await expectText(page, '.total', '9 / 45');
  expect(await view()).toEqual(before);
  await press(page, 'Enter');
  await soon(marks).toHaveLength(2);
  await expectText(page, '.state', 'Marked 4 / 10');
  expect(await view()).toEqual(before);
  await page.click('#news');
  await expectText(page, '#check-1 .history', 'Ben');
});

test('new work is shown whole and only when asked for, and the old cannot be marked meanwhile', async () => {
  const { open, resubmit, marks } = await atDesk([WRONG], ASSIGNMENT);
  const [student, queue] = [await open('report/students/1.page.html'), await open('review.html')];
  await expectText(queue, '.source', 'n * 2');
  await queue.keyboard.type('5 Half a thou');
  await resubmit([RIGHT]);
  await expectText(student, '.total', /^0 \/ 45\s+New work has come/);
  await expectText(queue, '.state', 'The student has handed in new work');
  await press(queue, 'Enter');
  for (const page of [student, queue]) {
    await expectText(page, '.source', 'n * 2');
    await page.click('#news');
    await expectText(page, '.source', 'n * n');
  }
  await expectText(student, '.total', '30 / 45');
  expect(marks()).toEqual([]);
  await press(queue, 'Enter');
  await soon(marks).toMatchObject([{ score: 5, comment: 'Half a thou' }]);
  await expectText(student, '.total', '35 / 45');
});

test('an item that new work has settled says so, and leaves when the news is shown', async () => {
  const { open, resubmit } = await atDesk([HALF_NOTED], WITH_SUGGESTIONS);
  const page = await open('review.html');
  await expectText(page, '#item-title', 'Notes');
  await resubmit([RIGHT]);
  await expectText(page, '.state', 'no longer waits for a person');
  await page.click('#news');
  await expectText(page, '#item-title', 'Flow chart');
});
