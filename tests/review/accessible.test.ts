import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { clickButton, expectText } from '../html/visit.ts';
import { atDesk, CHATTY, HALF_NOTED, WITH_SUGGESTIONS, WRONG } from './desk.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const LOOKS = [
  ['light', 1366],
  ['dark', 380],
];

/** What axe-core finds, and whether the page scrolls sideways. */
async function faultsOf(page) {
  await page.evaluate(AXE);
  const faults = [];
  for (const [colorScheme, width] of LOOKS) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 768 });
    const { violations } = await page.evaluate(() => window.axe.run({ iframes: false, resultTypes: ['violations'] }));
    const grave = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    faults.push(...grave.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
      faults.push(`wider than ${width}`);
  }
  return faults;
}

test('axe-core finds nothing serious on any page or dialog, light and wide or dark and narrow', async () => {
  const { open, give } = await atDesk([HALF_NOTED, HALF_NOTED, WRONG, WRONG, CHATTY, 'print(('], WITH_SUGGESTIONS);
  const expectSound = async (page) => expect(await faultsOf(page)).toEqual([]);

  const overview = await open('');
  await overview.getByText('For 3 the square is 9').click();
  await overview.getByRole('button', { name: 'Mark all 2' }).first().click();
  await expectSound(overview);
  await expectSound(await open('similar.html'));

  const queue = await open('review.html');
  await expectSound(queue);
  await clickButton(queue, 'Go on to the marks');
  await clickButton(queue, 'Comment on line 1');
  await queue.keyboard.type('Good name.\n');
  await clickButton(queue, 'Comment on line 2');
  await clickButton(queue, 'New reusable comment');
  await queue.keyboard.type('Thin\n');
  await clickButton(queue, 'Edit');
  await clickButton(queue, 'Play the program');
  await give({ student: '1', check: 'notes', score: 2, by: 'Ben' });
  await expectText(queue, '.state', 'Ben has given');
  await expectSound(queue);
  for (const button of ['Full marks', 'Marking as Ann']) {
    await clickButton(queue, button);
    await queue.locator('dialog').waitFor();
    await expectSound(queue);
    await queue.keyboard.press('Escape');
  }

  const student = await open('report/students/3.page.html');
  await clickButton(student.locator('#check-1'), 'Override');
  await student.keyboard.type('4\n');
  await student.click('#check-1 .run summary');
  await student.click('#undo');
  await expectSound(student);
  await student.click('#messages');
  await expectSound(student);
  await clickButton(student.locator('dialog'), 'Close');
  await clickButton(student, 'Try a fix');
  await student.getByLabel('The code').fill(HALF_NOTED);
  await clickButton(student, 'See the score');
  await expectText(student, '.outcome', 'It would score');
  await expectSound(student);

  await student.evaluate(() => document.querySelector('dialog').append(document.createElement('input')));
  expect(await faultsOf(student)).toContainEqual(expect.stringContaining('label at <input>'));
});
