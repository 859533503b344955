import { describe, expect, test } from 'vitest';
import { readDuration } from '../../harness/core/time-words.ts';
import { readWallTime, showWallTime } from '../../harness/core/wall-time.ts';
import { keptFile } from '../../harness/publishing/class-record.ts';
import { Course } from '../../harness/publishing/course.ts';
import { moodleExport, published, worksheet } from './course.ts';

const DAILY = 'late: { percentPerDay: 10 }\n';
const POLICY = `due: 2026-09-24 23:59\n${DAILY}`;
const WORDS = {
  en: {
    on: (day, time = '9:00 PM') => `${day} September 2026, ${time}`,
    midnight: '11:59 PM',
    sent: 'Submitted for grading',
    late: (days) => `${days} days 21 hours late`,
    until: 'Extension granted until: ',
    grade: 'Grade',
    comment: 'Feedback comments',
    no: 'No',
  },
  de: {
    on: (day, time = '21:00') => `${day}. September 2026, ${time}`,
    midnight: '23:59',
    sent: 'Zur Bewertung abgegeben',
    late: (days) => `${days} Tage 21 Stunden später`,
    until: 'Verlängert bis: ',
    grade: 'Bewertung',
    comment: 'Feedback als Kommentar',
    no: 'Nein',
  },
};

describe.each(Object.entries(WORDS))('a worksheet in %s', (language, words) => {
  const { on, midnight, sent, late, until, grade, comment, no } = words;
  const status = (...parts) => `${[sent, ...parts].join(' - ')} -  -  - `;
  const run = (rows, policy, scores = moodleExport(rows.length)) =>
    published(scores, { sheet: worksheet(rows, language), policy });
  const TEAMS = { 'Red_7_assignsubmission_file/': 10, 'Blue_8_assignsubmission_file/': 6 };

  test("each team gets its own folder back, and a member's extension counts", async () => {
    const rows = [
      { id: 8, name: 'Ann Red', group: 'Red', status: status(), time: on(24) },
      { id: 9, name: 'Bo Red', group: 'Red', status: status(), time: on(24) },
      { id: 6, name: 'Di Blue', group: 'Blue', status: status(late(2)), time: on(27) },
      { id: 7, name: 'Cy Blue', group: 'Blue', status: status(until + on(28, midnight)), time: on(27) },
    ];
    const { column, returned, warnings } = await run(rows, POLICY, TEAMS);
    expect(column(grade)).toEqual(['10', '10', '6', '6']);
    expect(returned).toEqual([
      'Red_7_assignsubmission_file/feedback.txt 10',
      'Blue_8_assignsubmission_file/feedback.txt 6',
    ]);
    expect(warnings).toContain('the latest counts for all of them: Blue (8)');
  });

  test.each([POLICY, DAILY])('lateness is counted from an extension, under %j', async (policy) => {
    const rows = [
      { status: status(late(2)), time: on(27) },
      { status: status(until + on(28, midnight)), time: on(27) },
      { status: status(late(1), until + on(25, midnight)), time: on(27) },
      { status: status(`${until}1405/07/06, 23:59`), time: on(27) },
      { status: status(late(1), `${until}1405/07/03, 23:59`), time: on(27) },
    ];
    expect((await run(rows, policy)).column(grade)).toEqual(['7', '10', '8', '10', '8']);
  });

  test.each([
    [{}],
    [{ workflow: 'X' }],
    [{ email: 'a@example.org', marker: '', workflow: 'X', text: '', outcomes: 'Loops: -' }],
    [{ marker: 'Mr Marker', workflow: 'X', opens: on(1), cutoff: on(30) }],
  ])('overrides and locks count among the columns %j', async (more) => {
    const rows = [
      { status: status(late(2)), due: on(24, midnight) },
      { status: status(), due: on(28, midnight) },
      { status: status(late(3)), due: on(23, midnight) },
      { status: status(), due: '' },
      { status: status(), due: on(28, midnight), open: no },
    ].map((row) => ({ ...row, time: on(27), ...more }));
    const { column } = await run(rows, POLICY);
    expect(column(grade)).toEqual(['7', '10', '6', '10', '']);
    expect(column(comment)[0]).toContain('lab: 7 / 10');
  });

  test('teams are found beside a marker, and with no names', async () => {
    const rows = ['Blue', 'Red'].map((group) => ({ group, marker: 'Mr Marker', workflow: 'X', time: on(24) }));
    expect((await run(rows, POLICY, TEAMS)).column(grade)).toEqual(['6', '10']);
    const anonymous = ['Blue', 'Red'].map((group) => ({ group, name: undefined, time: on(24) }));
    expect((await run(anonymous, POLICY, TEAMS)).column(grade)).toEqual(['6', '10']);
  });

  test('work that Moodle does not call late, when it does earlier work, had longer', async () => {
    const rows = [{ status: status(late(1)), time: on(26) }, { time: on(27) }];
    expect((await run(rows, POLICY)).column(grade)).toEqual(['8', '10']);
  });

  test("a policy's own due time counts where Moodle has none or an earlier one", async () => {
    const rows = [{ time: on(26) }, { status: status(late(1)), time: on(24) }];
    const { column, warnings } = await run(rows, POLICY);
    expect(column(grade)).toEqual(['8', '10']);
    expect(warnings).toContain('Moodle does not call them late: Student A (1).');
  });

  test('comments with a date in them are not taken for the time of grading', async () => {
    const rows = [{ time: on(24), graded: on(25), comment: 'See me on 2026-10-01 at 10:00.' }];
    expect((await run(rows, POLICY)).column(comment)[0]).toMatch(/^See me .*lab: 10 \/ 10/);
  });
});

test("older exports have a folder for each member, and those get their participants' numbers back", async () => {
  const scores = { 'Red-Student A_1_assignsubmission_file_/': 7, 'Red-Student B_2_assignsubmission_file_lab.py': 7 };
  const { column, returned } = await published(scores, { sheet: worksheet([{ group: 'Red' }, { group: 'Red' }]) });
  expect(column('Grade')).toEqual(['7', '7']);
  expect(returned).toEqual([
    'Red-Student A_1_assignsubmission_file_/feedback.txt 7',
    'Red-Student B_2_assignsubmission_file_/feedback.txt 7',
  ]);
});

test('feedback goes back with no worksheet, but not to those who are in no team', async () => {
  const { returned } = await published({
    'Team 2_7_assignsubmission_file/': 7,
    'Default group_assignsubmission_file/': 3,
  });
  expect(returned).toEqual(['Team 2_7_assignsubmission_file/feedback.txt 7']);
});

test('a class that was graded with an unfit policy, and with no folder names kept, still opens', () => {
  const student = { id: '7', name: 'Red', late: false };
  const course = new Course({
    assignment: { name: 'lab', title: 'lab' },
    lms: 'moodle',
    students: [{ student }],
    policy: keptFile('late.yaml', Buffer.from(`format: 1\n${POLICY}daysLate: { <<: { nobody: 1 } }`)),
  });
  expect(course.warnings).toEqual(['late.yaml names students who have no submission: nobody.']);
  expect(course.returnFilesOf(student)).toEqual([{ path: 'Red_7_assignsubmission_file_/feedback.txt', form: 'text' }]);
});

test('a grade of 0 is written, and pointed out until Moodle shows it', async () => {
  const run = (grade) => published({ 'Student A_1_assignsubmission_file/': 0 }, { sheet: worksheet([{ grade }]) });
  const { column, warnings } = await run('');
  expect(column('Grade')).toEqual(['0']);
  expect(warnings).toMatch(/Given 0, .*may skip.*: Student A \(1\)/);
  expect((await run('0.00')).warnings).toBe('');
});

test('a status in whole days may hide a day that was begun', async () => {
  const sheet = worksheet([{ status: 'Submitted - 1 day late' }, { status: 'Submitted - 40 secs late' }]);
  const { scores, warnings } = await published(moodleExport(2), { sheet, policy: DAILY });
  expect(scores).toEqual({ 1: 9, 2: 10 });
  expect(warnings).toContain('may have begun another day');
});

describe('comments', () => {
  const OLD = 'lab: 3 / 10\n\n  ✗ printed <b>é & "x"</b> &#60; [auto 3-abcdef]\n';
  const NEW = 'lab: 10 / 10\n\nEvery check passed.\n';
  const run = (comment, feedback) => published(moodleExport(1), { sheet: worksheet([{ comment }]), feedback });
  const written = async (comment, feedback) => (await run(comment, feedback)).column('Feedback comments')[0];
  const downloaded = (html) =>
    html.replace(/<[^>]*>/g, '').replace(/&#(\d+);/g, (_, code) => String.fromCodePoint(Number(code)));

  test("a regrade replaces ours, and keeps the teacher's on both sides, round after round", async () => {
    let cell = `${downloaded(await written('Use List<String> & stop.\nTrès bien.', OLD))} See me.`;
    for (const feedback of [NEW, OLD, NEW]) cell = downloaded(await written(cell, feedback));
    expect(cell).toMatch(
      /^Use List<String> & stop\.\nTrès bien\.\nSee me\.lab: 10 \/ 10Every check passed\.\[auto [\w-]+\]$/,
    );
  });

  test('a sheet that we filled can be filled again', async () => {
    expect(await written(await written('a < b', OLD), NEW)).toBe(await written('a < b', NEW));
  });

  test('one that the teacher has written in is left alone', async () => {
    const edited = downloaded(await written('', OLD)).replace('printed', 'printed (my fault, sorry)');
    const { column, warnings } = await run(edited, NEW);
    expect([column('Grade'), column('Feedback comments')]).toEqual([['10'], [edited]]);
    expect(warnings).toMatch(/comment was left as it was.*: Student A/);
  });

  test('one with no seal is replaced where its end is known, and never doubled', async () => {
    const unsealed = 'Good.lab: 10 / 10Every check passed.See me.';
    expect(downloaded(await written(unsealed, NEW))).toMatch(/^Good\.\nSee me\.lab: 10 \/ 10Every check passed\.\[/);
    expect(await written(unsealed, OLD)).toBe(unsealed);
    expect(await written('Good.<pre class=gradewright>lab: 1 / 10</pre>', NEW)).toBe(await written('Good.', NEW));
  });

  test("Blackboard's are replaced with their tags or without", async () => {
    const run = async (comment, feedback) => {
      const header = 'Username,Last Name,lab [Total Pts: 10 Score] |1,Feedback to Learner,Feedback Format';
      const sheet = `${header}\nann,Lee,,"${comment.replaceAll('"', '""')}",HTML\n`;
      const { column } = await published({ 'lab_ann_attempt_2026-09-24-10-00-00_lab.py': 10 }, { sheet, feedback });
      return column('Feedback to Learner')[0];
    };
    const first = await run('<p>Good.</p>', OLD);
    const wanted = await run('<p>Good.</p>', NEW);
    expect(wanted).toMatch(/^<p>Good\.<\/p><pre/);
    expect(await run(first.replace('class=gradewright', 'class="gradewright"'), NEW)).toBe(wanted);
    expect(await run(first.replace(' class=gradewright', ''), NEW)).toBe(wanted);
    expect(await run(downloaded(first), NEW)).toBe(await run('Good.', NEW));
  });
});

test('Brightspace is said to publish the feedback with the grades', async () => {
  const sheet = 'Username,Last Name,First Name,lab Points Grade,End-of-Line Indicator\n#ann,Lee,Ann,,#\n';
  const { warnings } = await published({ '1-9 - Ann Lee - Sep 24, 2026 926 PM/': 10 }, { sheet });
  expect(warnings).toContain('publishes the feedback when you import the grades');
});

test.each([
  'martedì, 24 novembre 2026, 21:26',
  'mar 24 nov 2026, 21:26',
  'tiistaina 24. marraskuuta 2026, 21.26',
  'wtorek, 24 listopada 2026, 21:26',
  'Вторник, 24 ноября 2026, 21:26',
  '24 Kasım 2026, Salı, 21:26',
  '2026. november 24., kedd, 21:26',
  'Thứ Ba, 24 tháng 11 2026, 9:26 PM',
  '2026年 11月 24日(火曜日) 21:26',
  '2026년 11월 24일, 화요일, 오후 9:26',
  'terça-feira, 24 nov. 2026, 21:26',
])('%s is read', (text) => expect(showWallTime(readWallTime(text))).toBe('2026-11-24 21:26'));

test.each(['24 listopada 2026, 21:26', '24 November 2026', '03-04-2026 21:26'])('%s is not guessed at', (text) =>
  expect(readWallTime(text)).toBeUndefined(),
);

test.each([
  ['2 días 3 horas después', 51],
  ['En retard de 1 jour 1 heure', 25],
  ['2 дн. 3 час. назад', 51],
  ['2 天 3 小时之后', 51],
  ['3 hours 30 mins late', 3.5],
])('%s is %d hours', (text, hours) => expect(readDuration(text)).toBe(hours * 3_600_000));
