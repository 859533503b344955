/** Two markers at one desk. */
import { expect, test } from 'vitest';
import { clickButton, expectText, press } from '../html/visit.ts';
import { ASSIGNMENT, atDesk, deafen, RIGHT, soon, WRONG } from './desk.ts';

const ITEM = (student, check) => `review.html#${new URLSearchParams({ item: JSON.stringify([student, check]) })}`;

test.each([
  ['another marker', 'Ben', 'Ann', 'Ben'],
  ['another tab under the same name', 'Ann', 'Ann (in another tab)', 'Ann (in another tab)'],
])('%s replaces a mark only in sight of it, and its marker is told', async (_, second, toSecond, toFirst) => {
  const { open, marks, file } = await atDesk([RIGHT, RIGHT]);
  const [ann, other] = [await open('review.html'), await open('review.html', second)];
  await ann.keyboard.type('6 No loop.\n');
  await expectText(other, '.state', `${toSecond} has given this 6 / 15, “No loop.”`);
  expect([await other.inputValue('[name=score]'), await other.inputValue('[name=comment]')]).toEqual(['', '']);
  // The keys that follow were meant for the next student.
  await other.keyboard.type('f\n\n f\n');
  await expectText(other, 'dialog', /6 \/ 15, “No loop.”\s+Yours\s+15 \/ 15/);
  expect(marks()).toMatchObject([{ score: 6 }]);
  await clickButton(other, 'Keep theirs');
  await soon(() => other.inputValue('[name=comment]')).toBe('No loop.');
  expect(marks()).toMatchObject([{ score: 6, by: 'Ann' }]);

  await press(ann, 'ArrowUp', '7', 'Enter');
  await expectText(other, '.state', 'has given this 7 / 15');
  await other.fill('[name=comment]', '');
  await clickButton(other, 'Full marks');
  await clickButton(other, 'Replace with mine');
  await soon(marks).toMatchObject([{ score: 15, comment: '', by: second }]);
  expect(file().replaced).toMatchObject([{ score: 6 }, { score: 7 }]);
  await expectText(
    ann,
    '#message',
    `${toFirst} changed the mark for Noa, Student on “Flow chart” from 7 / 15, “No loop.” to 15 / 15.`,
  );
  await ann.click('#undo');
  await expectText(ann, '#message', 'Did not undo the mark for Noa, Student');
  expect(marks()).toMatchObject([{ score: 15 }]);
});

test('a marker who was away is told on their return, and the student’s page has the history', async () => {
  const { open, marks } = await atDesk([RIGHT]);
  const ann = await open('review.html');
  await ann.keyboard.type('6\n');
  await soon(marks).toHaveLength(1);
  await ann.close();
  const ben = await open('review.html', 'Ben');
  await expectText(ben, '.state', 'Marked 6 / 15 by Ann');
  await ben.keyboard.type('9 Fair.\n');
  await clickButton(ben, 'Replace with mine');
  await soon(marks).toMatchObject([{ score: 9 }]);
  const back = await open('report/students/1.page.html');
  await expectText(back, '#check-4 .history', /^Ann, .*: 6 \/ 15\nBen, .*: 9 \/ 15, “Fair.”$/);
  await expectText(back, '#message', 'Ben changed the mark');
  await back.click('#messages');
  await clickButton(back, 'Dismiss');
  await back.reload();
  await expectText(back, '#unsaved', 'All marks saved');
  expect(await back.innerText('#message')).toBe('');
});

test('a mark that loses a race is kept for a choice, and is named in words', async () => {
  const { open, marks } = await atDesk([RIGHT, RIGHT]);
  const [ann, ben] = [await open('review.html'), await open('review.html', 'Ben')];
  await deafen(ben);
  await ann.keyboard.type('6\n');
  await soon(marks).toHaveLength(1);
  await ben.keyboard.type('11 Good.\n');
  await expectText(ben, '.state', 'Not saved: the mark for Noa, Student on “Flow chart” (11 / 15, “Good.”).');
  await expectText(ben, '#unsaved', '1 mark not saved');
  await ben.reload();
  await clickButton(ben, 'Choose…');
  await expectText(ben, 'dialog', /Ann[\s\S]*6 \/ 15/);
  await clickButton(ben, 'Replace with mine');
  await expectText(ben, '#unsaved', 'All marks saved');
  expect(marks()).toMatchObject([{ score: 11, comment: 'Good.', by: 'Ben' }]);
});

test('a reusable comment changes another’s marks only by a choice, and never by Undo', async () => {
  const { open, sheet, file } = await atDesk([RIGHT, RIGHT, RIGHT]);
  const ann = await open('review.html');
  await clickButton(ann, 'New reusable comment');
  await ann.keyboard.type('Fuzzy');
  await press(ann, 'Tab', '3', 'Enter');
  await soon(() => file().comments).toMatchObject([{ text: 'Fuzzy', by: 'Ann', check: 'chart' }]);
  const ben = await open(ITEM('2', 'chart'), 'Ben');
  await ben.getByLabel('Fuzzy').check();
  await press(ben, 'Enter');
  await soon(sheet).toEqual(['', '42', '']);

  const edit = async (page, points) => {
    await clickButton(page, 'Edit');
    await page.getByLabel('Points off').fill(points);
  };
  await edit(ben, '1');
  await expectText(ann, '#progress', '1 of 3');
  await edit(ann, '5');
  await press(ann, 'Enter');
  await expectText(ann, 'dialog', 'The mark for Nob, Student on “Flow chart”, by Ben: now 12 / 15');
  await clickButton(ann, 'Go ahead');
  await soon(sheet).toEqual(['', '40', '']);
  await expectText(
    ben,
    '#message',
    'Ann changed the reusable comment from “Fuzzy”, 3 points off to “Fuzzy”, 5 points off.',
  );
  expect(await ben.getByLabel('Points off').inputValue()).toBe('1');
  await press(ben, 'Enter');
  await expectText(ben, 'dialog', /Ann[\s\S]*5 points off\s+Yours\s+“Fuzzy”, 1 point off/);
  await clickButton(ben, 'Keep theirs');

  await ann.click('#undo');
  await clickButton(ann.locator('dialog'), 'Go ahead');
  await soon(sheet).toEqual(['', '42', '']);
  await ann.click('#undo');
  await soon(() => file().comments).toMatchObject([{ retired: true }]);
  expect(sheet()).toEqual(['', '42', '']);
});

test('a ticked comment that has changed since needs a choice, even where the page has not heard', async () => {
  const { open, marks, file } = await atDesk([RIGHT]);
  const ann = await open('review.html');
  await clickButton(ann, 'New reusable comment');
  await ann.keyboard.type('Fuzzy');
  await press(ann, 'Tab', '3', 'Enter');
  await soon(() => file().comments).toHaveLength(1);
  const ben = await open('review.html', 'Ben');
  await deafen(ben);
  await ben.getByLabel('Fuzzy').check();
  await clickButton(ann, 'Edit');
  await ann.getByLabel('Points off').fill('9');
  await press(ann, 'Enter');
  await soon(() => file().comments).toMatchObject([{ deduction: 9 }]);
  await press(ben, 'Enter');
  await clickButton(ben, 'Choose…');
  await expectText(ben, 'dialog', /A comment that you ticked has changed[\s\S]*9 points off/);
  expect(marks()).toEqual([]);
});

test('a check is not called marked while a total stands for it', async () => {
  const { open, marks } = await atDesk(['print((']);
  const [hearing, deaf] = [await open('review.html', 'Ben'), await open('review.html', 'Cy')];
  await deafen(deaf);
  const ann = await open('report/students/1.page.html');
  await clickButton(ann, 'Give a total');
  await ann.keyboard.type('20\n');
  await expectText(hearing, '.state', 'Ann gave the whole submission 20 / 45, so no mark counts here.');
  for (const page of [hearing, deaf]) await page.keyboard.type('5\n');
  await expectText(deaf, '.state', /Not saved: .* has been given a total/);
  for (const page of [hearing, deaf]) expect(await page.innerText('.state')).not.toContain('Marked');
  expect(marks()).toMatchObject([{ check: '*', score: 20 }]);
});

test('a total sets another’s mark aside only by a choice, and they are told', async () => {
  const { open, marks } = await atDesk(['print((']);
  const ben = await open('review.html', 'Ben');
  await ben.keyboard.type('12\n');
  await soon(marks).toHaveLength(1);
  const ann = await open('report/students/1.page.html');
  await clickButton(ann, 'Give a total');
  await ann.keyboard.type('20\n');
  await expectText(ann, 'dialog', /set aside 1 mark[\s\S]*by Ben: now 12 \/ 15/);
  await clickButton(ann, 'Go ahead');
  await expectText(ben, '#message', 'Ann gave the total for Noa, Student (20 / 45), which sets aside the mark');
});

test('filters by section, check and share start markers on different items', async () => {
  const assignment = `${ASSIGNMENT}  - { id: style, title: Style, points: 5, manual: Judge it. }\n`;
  const { open, marks } = await atDesk([RIGHT, RIGHT, RIGHT, WRONG], assignment);
  const [ann, ben] = [await open('review.html'), await open('review.html', 'Ben')];
  const listed = (page) =>
    soon(async () =>
      (await page.locator('#items option').allInnerTexts()).map((name) => /No(.)/.exec(name)[1]).join(''),
    );
  await listed(ann).toBe('abcdabcd');
  await ann.getByLabel('Share').selectOption({ label: 'The first of three' });
  await ben.getByLabel('Share').selectOption({ label: 'The second of three' });
  await listed(ann).toBe('adad');
  await listed(ben).toBe('bb');
  await ann.keyboard.type('1\n');
  await ben.keyboard.type('2\n');
  await soon(marks).toMatchObject([
    { student: '1', score: 1 },
    { student: '2', score: 2 },
  ]);
  await ann.getByLabel('Section').selectOption('Lab B');
  await ann.getByLabel('Check', { exact: true }).selectOption({ label: 'Style' });
  await ann.reload();
  await listed(ann).toBe('d');
  await expectText(ann, '#item-title', 'Style');
});
