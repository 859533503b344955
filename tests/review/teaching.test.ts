/** Comments on lines, fixes, hidden checks and findings. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { clickButton, expectText, press, startBrowser, visit } from '../html/visit.ts';
import { grade } from '../support/cli.ts';
import { ASSIGNMENT, atDesk, gradedClass, RIGHT, soon, WRONG } from './desk.ts';

const BROKEN = RIGHT.replace('n * n)', 'n * n');

function returnedByLms(cwd) {
  const [upload] = Object.values(unzipSync(readFileSync(join(cwd, 'out/feedback.zip'))));
  return strFromU8(unzipSync(upload)['feedback.txt']);
}

test('a comment on a line reaches the feedback and the LMS with that line, and its draft is kept', async () => {
  const { cwd, open, read, file } = await atDesk([WRONG]);
  const page = await open('review.html');
  await clickButton(page, 'Comment on line 2');
  await page.keyboard.type('Doubling is <b>not');
  await page.reload();
  await page.getByLabel('Comment on line 2, for the student').press('End');
  await page.keyboard.type('</b> squaring.\n');
  const shown = 'lab.py:2 │ print("Square:", n * 2)\n   Your instructor: Doubling is <b>not</b> squaring.';
  await soon(() => read('feedback/1.txt')).toContain(shown);
  await soon(() => returnedByLms(cwd)).toContain(shown);
  expect(file()).toMatchObject({ marks: [], lineComments: [{ student: '1', file: 'lab.py', line: 2, by: 'Ann' }] });

  const ben = await open('report/students/1.page.html', 'Ben');
  await expectText(ben, '.note', 'Doubling is <b>not</b> squaring.');
  await clickButton(ben, 'Delete this comment');
  await clickButton(ben, 'Replace with mine');
  await soon(() => read('feedback/1.txt')).not.toContain('Doubling');
  await expectText(page, '#message', 'Ben changed the comment for Noa, Student on line 2 of lab.py');
});

test('a comment follows its line through a resubmission, and is withheld once the line has changed', async () => {
  const { open, read, resubmit, file } = await atDesk([WRONG]);
  const page = await open('report/students/1.page.html');
  for (const line of [1, 2]) {
    await clickButton(page, `Comment on line ${line}`);
    await page.keyboard.type(`About line ${line}.\n`);
  }
  await soon(() => file().lineComments).toHaveLength(2);
  const { stdout } = await resubmit([`# Again\n${RIGHT}`]);
  expect(stdout).toContain('1: the comment on lab.py:2 is not in the feedback');
  expect(read('feedback/1.txt')).toContain('lab.py:2 │ n = int(input("n? "))\n   Your instructor: About line 1.');
  expect(read('feedback/1.txt')).not.toContain('About line 2.');
  await page.reload();
  await expectText(page, '.callout .note', 'About line 2.');
});

test('comments on lines that are written by hand are all kept, once, and bad ones are named', async () => {
  const { cwd, read, regrade } = await gradedClass([WRONG]);
  const on = (line, text, by, file = 'lab.py') => ({ student: '1', file, line, text, by });
  const lineComments = [
    on(2, 'One.', 'Ann'),
    on(2, 'Two.', 'Ann'),
    on(2, 'Three.', 'Ben'),
    on(9, 'Far.'),
    on(1, 'Lost.', 'Ann', 'x.py'),
  ];
  writeFileSync(join(cwd, 'theirs.json'), JSON.stringify({ format: 1, assignment: 'lab', lineComments }));
  await regrade('--marks', 'theirs.json');
  const { stdout } = await regrade('--marks', 'theirs.json');
  expect(
    read('feedback/1.txt')
      .match(/(?<=Your instructor: ).*/g)
      .sort(),
  ).toEqual(['One.', 'Three.', 'Two.']);
  expect(stdout).toMatch(/lab\.py:9 .* no such line\.\n.*x\.py:1 .* no such file\./);
  writeFileSync(
    join(cwd, 'theirs.json'),
    JSON.stringify({ format: 1, assignment: 'lab', lineComments: [on(0, 'No.')] }),
  );
  expect((await regrade('--marks', 'theirs.json')).stderr).toContain('"line" in entry 1 of "lineComments" must be');
});

test('a fix is tried on a copy, adopted less a deduction, shown to the student, and can be withdrawn', async () => {
  const { cwd, open, read, regrade, sheet, give } = await atDesk([BROKEN]);
  const handedIn = readFileSync(join(cwd, 'export.zip'));
  const scoreOf = () => JSON.parse(read('results/1.json')).score;
  const page = await open('report/students/1.page.html');
  await clickButton(page, 'Try a fix');
  await page.getByLabel('The code').fill(WRONG);
  await clickButton(page, 'See the score');
  await expectText(page, '.outcome', 'It would score 0 / 45');
  await page.getByLabel('The code').fill(RIGHT);
  expect(await page.getByRole('button', { name: 'Adopt' }).isDisabled()).toBe(true);
  await press(page, 'Escape');
  await clickButton(page, 'Try a fix (draft)');
  await clickButton(page, 'See the score');
  await expectText(page, '.outcome', 'It would score 30 / 45, with 15 for a person to decide. It now has 0 / 45');
  expect(scoreOf()).toBe(0);
  await page.getByLabel('Points off for the fix').fill('4');
  await page.getByLabel('Comment for the student').fill('Run it before you hand it in.');
  await clickButton(page, 'Adopt 26 / 45');
  await expectText(page, '#fix', 'These results are for a copy with a fix by Ann, for 4 points off.');
  await expectText(page, '.total', /26 \/ 45\s+15 pending/);
  expect(await page.innerText('.source')).toMatch(/n \* n$/);
  await give({ student: '1', check: 'chart', score: 10 });
  await soon(sheet).toEqual(['36']);
  expect(returnedByLms(cwd)).toMatch(
    /for 4 points off[\s\S]*\n {3}-print\("Square:", n \* n\n {3}\+print\("Square:", n \* n\)\n[\s\S]*Run it before/,
  );
  expect((await regrade()).stdout).toContain('1 unchanged');
  expect([sheet(), readFileSync(join(cwd, 'export.zip'))]).toEqual([['36'], handedIn]);
  await expectText(page, '.total', '36 / 45');
  await clickButton(page, 'Withdraw the fix');
  await clickButton(page, 'Go ahead');
  await soon(sheet).toEqual(['10']);
});

async function adopt(page, code, points) {
  await page.getByRole('button', { name: 'Try a fix' }).click();
  await page.getByLabel('The code').fill(code);
  await clickButton(page, 'See the score');
  await page.getByLabel('Points off for the fix').fill(points);
  const button = page.getByRole('button', { name: /^Adopt \d/ });
  const offered = await button.innerText();
  await button.click();
  return offered;
}

test('the score that is adopted is the score that is given, whatever marks there were', async () => {
  const { open, give, sheet, read } = await atDesk([BROKEN]);
  await give({ student: '1', check: 'chart', score: 10, by: 'Ben' });
  await give({ student: '1', check: 'run.a', score: 3, by: 'Ben' });
  await give({ student: '1', check: '*', score: 20, by: 'Ben' });
  const [ann, ben] = [await open('report/students/1.page.html'), await open('', 'Ben')];
  expect(await adopt(ann, RIGHT, '4')).toBe('Adopt 36 / 45');
  await expectText(ann, 'dialog:has(.clashes)', /The total for[\s\S]*20 \/ 45[\s\S]*“run\.a”[\s\S]*3 \/ 10/);
  await clickButton(ann, 'Keep theirs');
  expect(sheet()).toEqual(['20']);
  await clickButton(ann, 'Adopt 36 / 45');
  await clickButton(ann, 'Replace with mine');
  await soon(sheet).toEqual(['36']);
  await expectText(ben, '#messages', 'Messages (2)');

  await give({ student: '1', check: 'penalty.fix', score: -1 });
  expect(read('feedback/1.txt')).toMatch(/^Squares: 36 [\s\S]*for 4 points off[\s\S]*\(4 points lost\)/);
});

test('a score that is out of date is not adopted, and a mark that a withdrawn fix outdates is told of', async () => {
  const { open, give, sheet, read } = await atDesk([BROKEN.trimEnd()]);
  const [ann, ben] = [await open('report/students/1.page.html'), await open('', 'Ben')];
  await clickButton(ann, 'Try a fix');
  await ann.getByLabel('The code').fill(`${BROKEN})`);
  await clickButton(ann, 'See the score');
  await expectText(ann, '.outcome', 'It would score 30');
  await give({ student: '1', check: 'chart', score: 10, by: 'Ben' });
  await expectText(ann, '.outcome', /^A mark or an answer has changed since/);
  await clickButton(ann, 'See the score');
  await clickButton(ann, 'Adopt 40 / 45');
  await soon(sheet).toEqual(['40']);
  await soon(() => read('feedback/1.txt').match(/^ {3}[-+].*/gm)).toEqual(['   +)']);

  await give({ student: '1', check: 'run.a', score: 7, by: 'Ben' });
  await expectText(ann, '.total', '37 / 45');
  await clickButton(ann, 'Withdraw the fix');
  await expectText(ann, 'dialog', /may return to the queue 1 mark[\s\S]*by Ben: now 7 \/ 10/);
  await clickButton(ann, 'Go ahead');
  await expectText(ben, '#message', /^Back in the queue, .*: the mark for Noa, Student on “run\.a” \(7 \/ 10\)\.$/);
});

test('drafts in the code outlive a resubmission, and a fix to the old work is not adopted', async () => {
  const { open, resubmit, read, file } = await atDesk([WRONG]);
  const page = await open('report/students/1.page.html');
  await clickButton(page, 'Comment on line 2');
  await page.keyboard.type('Half a');
  await clickButton(page, 'Try a fix');
  await page.getByLabel('The code').fill(RIGHT);
  await clickButton(page, 'See the score');
  await expectText(page, '.outcome', 'It would score');
  await resubmit([`# Again\n${WRONG}`]);
  await expectText(page, '.outcome', /^The student has handed in new work[^\n]*$/);
  expect(await page.getByRole('button', { name: 'Adopt' }).isDisabled()).toBe(true);
  await press(page, 'Escape');
  await page.click('#news');
  await page.getByLabel('Comment on line 3, for the student').press('End');
  await page.keyboard.type(' square.\n');
  await soon(() => read('feedback/1.txt')).toMatch(/lab\.py:3 .*\n.*Half a square\./);
  await clickButton(page, 'Try a fix (draft)');
  await expectText(page, '.outcome', 'made to an earlier submission');
  expect([await page.getByLabel('The code').inputValue(), file().fixes]).toEqual([RIGHT, undefined]);
});

test('a fix counts only for the work that it was made for, and only if it fits', async () => {
  const { cwd, read, regrade, resubmit } = await gradedClass([BROKEN, BROKEN]);
  const patch = '@@ -2,1 +2,1 @@\n-print("Square:", n * n\n+print("Square:", n * n)\n';
  const fingerprint = /"fingerprint":"([\w-]+)/.exec(read('report/students/1.page.html'))[1];
  const fixes = [
    { student: '1', changes: [{ file: 'lab.py', patch }], deduction: 5, fingerprint },
    { student: '2', changes: [{ file: 'lab.py', patch: patch.replace('-print', '-show') }], deduction: 5 },
  ];
  const scores = () => [1, 2].map((id) => JSON.parse(read(`results/${id}.json`)).score);
  writeFileSync(join(cwd, 'theirs.json'), JSON.stringify({ format: 1, assignment: 'lab', fixes }));
  expect((await regrade('--marks', 'theirs.json')).stdout).toContain(
    '2: the fix is not applied, as its changes do not fit',
  );
  expect(scores()).toEqual([25, 0]);
  expect((await resubmit([RIGHT, BROKEN])).stdout).toContain(
    '1: the fix is not applied, as the submission has changed',
  );
  expect(scores()).toEqual([30, 0]);
});

test('--show-hidden releases the details, the desk keeps them, and a run without it says that they are gone', async () => {
  const { read, regrade, open, marks } = await atDesk(
    [WRONG],
    ASSIGNMENT.replace('id: run.c,', 'id: run.c, hidden: true,'),
  );
  expect(read('feedback/1.txt')).not.toMatch(/run\.c|144/);
  await regrade('--show-hidden');
  expect(read('feedback/1.txt')).toMatch(/run\.c[\s\S]*144/);
  await (await open('review.html')).keyboard.type('5 Thin.\n');
  await soon(marks).toHaveLength(1);
  await soon(() => read('feedback/1.txt')).toMatch(/run\.c[\s\S]*144[\s\S]*Thin\./);
  expect((await regrade()).stdout).toContain('no longer has the details of hidden checks');
  expect(read('feedback/1.txt')).not.toMatch(/run\.c|144/);
});

test('findings of explore --class show on the class page, until the student hands in other work', async () => {
  const special = RIGHT.replace('n * n', 'n * n if n in (3, 5, 12) else 0');
  const files = { 'lab/solution/lab.py': 'n = int(input("n? "))\nprint("The square is", n * n)\n' };
  const { cwd, resubmit, regrade } = await gradedClass([special, RIGHT], `${ASSIGNMENT}reference: solution\n`, {
    files,
  });
  expect((await grade(['explore', '--class', 'out'], { cwd })).stdout).toContain('The class page in out shows');
  const page = await visit(await startBrowser(), join(cwd, 'out'), 'index.html');
  await page.locator('#findings summary').first().click();
  await expectText(page, '#findings', /your solution prints "The square is \d+"\s+Noa, Student/);
  await regrade();
  await page.reload();
  await expectText(page, '#findings', 'your solution prints');
  await resubmit([RIGHT, RIGHT]);
  await page.reload();
  await expectText(page, '.roster', 'Noa');
  expect(await page.locator('#findings').count()).toBe(0);
});

test('advice for the assignment’s author is in the terminal, and not on the class page', async () => {
  const { read, regrade } = await gradedClass([RIGHT], ASSIGNMENT.replace(/ {2}- \{ id: run\.c.*\n/, ''));
  const [advice] = /(?<=Please check:\n {2}).*/.exec((await regrade()).stdout);
  expect(advice).toMatch(/runs|probes|record/);
  expect(read('index.html')).not.toContain(advice.slice(0, 40));
});
