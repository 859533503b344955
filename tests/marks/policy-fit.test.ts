import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { moodleExport, published, worksheet } from '../gradebook/course.ts';
import { grade } from '../support/cli.ts';
import { transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const [DUE, DAILY, FLAT] = ['due: 2026-09-24 23:59\n', 'late: { percentPerDay: 10 }\n', 'late: { flatPercent: 20 }\n'];
const EXPORTS = {
  folder: { 'ann/': 10, 'bo/': 10 },
  canvas: { 'leeann_LATE_1_91_lab.py': 10, 'wubo_LATE_2_92_lab.py': 10, 'ngcy_3_93_lab.py': 10 },
  blackboard: { 'lab_ann_attempt_2026-09-26-10-00-00_lab.py': 10, 'lab_bo_attempt_2026-09-24-10-00-00_lab.py': 10 },
  brightspace: { '1-9 - Ann Lee - Sep 26, 2026 926 PM/': 10, '2-9 - Bo Wu - Sep 24, 2026 926 PM/': 10 },
  undated: { '1-9 - Ann Lee - 03-04-2026 926 PM/': 10, '2-9 - Bo Wu - 03-04-2026 926 PM/': 10 },
  halfDated: { '1-9 - Ann Lee - 03-04-2026 926 PM/': 10, '2-9 - Bo Wu - Sep 24, 2026 926 PM/': 10 },
  moodle: moodleExport(2),
};
const LISTED = 'Username,Student ID,Name,lab\nann,501,Ann Lee,\nbo,502,Bo Wu,\ncy,503,Cy Ng,\n';
const TIME = 'Thursday, 24 September 2026, 9:00 PM';

test('grade class refuses a policy with no due time for Blackboard, and writes nothing', async () => {
  const cwd = folderOf({ 'bb/lab_ann_attempt_2026-12-25-10-00-00_lab.py': '', 'late.yaml': `format: 1\n${DAILY}` });
  const args = ['class', 'bb', '-a', transcriptLab('python', 'hi\n'), '--out', 'out', '--policy', 'late.yaml'];
  const { exitCode, stderr } = await grade(args, { cwd });
  expect(stderr).toMatch(/^late\.yaml, line 2: late: .* Add `due`/);
  expect(exitCode).not.toBe(0);
  expect(existsSync(join(cwd, 'out'))).toBe(false);
});

test.each([
  ['blackboard', DAILY, /Add `due`/],
  ['blackboard', FLAT, /Add `due`/],
  ['brightspace', `${DAILY}daysLate: { 1: 0 }`, /Add `due`/],
  ['undated', DUE + DAILY, /March or April.*daysLate/],
  ['halfDated', DUE + DAILY, /when the work of 1 came/],
  ['folder', DUE + DAILY, /a folder does not say.*daysLate/],
  ['folder', FLAT, /a folder does not say/],
  ['folder', `${DUE}${DAILY}daysLate: { ann: 1 }\nextensions: { bo: 2026-09-30 }`, /extensions\.bo: a folder/],
  ['moodle', DUE + DAILY, /Add --gradebook/],
  ['canvas', DUE + DAILY, /Add `late.flatPercent`/],
  ['canvas', `${DAILY}daysLate: { 1: 2 }`, /how late 2 was/],
  ['canvas', 'late: { flatPercent: 20, graceMinutes: 15 }', /late\.graceMinutes: .*how late 1, 2 were/],
  ['canvas', 'late: { flatPercent: 20, maxDays: 2, afterMaxDays: zero }', /late\.afterMaxDays: .*cannot apply/],
  ['blackboard', `${DUE}late: { percentPerDay: 10, afterMaxDays: zero }`, /add `late.maxDays`/],
  ['blackboard', `${DUE}late: { flatPercent: 10, maxDays: 2 }`, /limits nothing/],
  ['blackboard', `${DUE}late: { graceMinutes: 5 }`, /costs nothing/],
  ['blackboard', `${DUE}${DAILY}extensions: { ann: 2025-09-27 }`, /extensions\.ann: this is before `due`/],
  ['blackboard', `${DUE}${DAILY}extensions: { Ann: 2026-09-27 }`, /line 4: extensions\.Ann: nobody .*"ann"/],
  ['folder', `${DAILY}daysLate: { ann: 1, dee: 2 }`, /daysLate\.dee: nobody in the class/],
])('%s with %j is refused', async (lms, policy, message) => {
  await expect(published(EXPORTS[lms], { policy })).rejects.toThrow(message);
});

test.each([
  ['a sheet of its own', 'Name,ID,lab\nStudent A,1,\nStudent B,2,\n', DAILY, /Add --gradebook/],
  ['no row for somebody', worksheet([{ time: TIME }]), DUE + DAILY, /work of 2 came\. Download/],
  [
    'a row from before the work came',
    worksheet([{ time: TIME }, { status: 'No submission - Assignment is overdue by: 2 days' }]),
    DAILY,
    /work of 2 came\. Download/,
  ],
  ['no times', worksheet([{ time: '24/09/26' }, { time: '24/09/26' }]), DUE + DAILY, /due: .*no time of submission/],
  [
    'a later due time for all',
    worksheet([1, 2].map(() => ({ time: TIME, due: 'Friday, 25 September 2026, 9:00 PM' }))),
    DUE + DAILY,
    /everybody until 2026-09-25 21:00/,
  ],
  [
    'a status in an unknown language',
    worksheet([{ time: TIME, status: 'Qapla - 2 jaj paS' }, { time: TIME }], 'de'),
    DAILY,
    /how late 1 was\. Add `due`/,
  ],
])('Moodle with %s is refused', async (_, sheet, policy, message) => {
  await expect(published(EXPORTS.moodle, { sheet, policy })).rejects.toThrow(message);
});

test.each([
  ['blackboard', DUE + DAILY, { ann: 8, bo: 10 }],
  ['blackboard', DUE, { ann: 10, bo: 10 }],
  ['blackboard', `${DUE}late: { maxDays: 1, afterMaxDays: zero }`, { ann: 0, bo: 10 }],
  ['brightspace', `${DUE}${FLAT}extensions: { 2: 2026-09-30 }`, { 1: 8, 2: 10 }],
  ['halfDated', `${DUE}${DAILY}daysLate: { 1: 0 }`, { 1: 10, 2: 10 }],
  ['folder', `${DUE}${DAILY}daysLate: { ann: 3 }`, { ann: 7, bo: 10 }],
  ['canvas', `${FLAT}daysLate: { 2: 0 }`, { 1: 8, 2: 10, 3: 10 }],
  ['canvas', `${DAILY}daysLate: { 1: 3, 2: 1 }`, { 1: 7, 2: 9, 3: 10 }],
])('%s with %j applies', async (lms, policy, scores) => {
  expect((await published(EXPORTS[lms], { policy })).scores).toEqual(scores);
});

test("an extension may be for somebody who has yet to hand in, but not under another of a sender's ids", async () => {
  const extending = (id) =>
    published(EXPORTS.blackboard, { sheet: LISTED, policy: `${DUE}${DAILY}extensions: { ${id}: 2026-09-30 }` });
  expect((await extending('cy')).warnings).toContain('students who have no submission: cy.');
  await expect(extending('501')).rejects.toThrow('their work has the id ann');
  await expect(extending('504')).rejects.toThrow('nobody in the class');
});

test("a member's days are refused, with the id of their group", async () => {
  const roster = 'group,username\nRed,ann\nRed,bo\n';
  await expect(
    published({ 'Red/': 10, 'Blue/': 10 }, { roster, policy: `${DAILY}daysLate: { bo: 1 }` }),
  ).rejects.toThrow('their work has the id Red');
});

test('an id is taken as it is written', async () => {
  const policy = `${DAILY}daysLate: { 1.10: 1, 007: 2 }`;
  const { scores } = await published({ '1.1/': 10, '1.10/': 10, '7/': 10, '007/': 10 }, { policy });
  expect(scores).toEqual({ '1.1': 10, '1.10': 9, 7: 10, '007': 8 });
});
