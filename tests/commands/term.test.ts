/** The term's routine, through `grade class`, for each LMS. */
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { grade } from '../support/cli.ts';
import { labOf } from '../support/grading.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const [RIGHT, WRONG] = ['print("hi")', 'print("<b>é</b>")'];
const POLICY = 'format: 1\ndue: 2026-09-24 23:59\nlate: { percentPerDay: 10 }\n';

function classOf(entries, files = {}, more = '') {
  const lab = labOf('python', `checks: [{ id: a, points: 10, transcript: a.transcript }${more}]`, {
    'a.transcript': 'format: 1\n---\nhi\n',
  });
  const cwd = folderOf({ 'export.zip': zipOf(entries), 'policy.yaml': POLICY, ...files });
  const read = (path) => readFileSync(join(cwd, 'out', path));
  return {
    cwd,
    read,
    run: async (...args) => {
      const { all } = await grade(['class', 'export.zip', '-a', lab, '--out', 'out', ...args], { cwd, all: true });
      return all;
    },
    column: (name) => parse(read('gradebook.csv'), { columns: true }).map((row) => row[name]),
    returned: () => unzipSync(read('feedback.zip')),
  };
}

function workbookOf(rows) {
  const cell = (value, column, row) => {
    const at = `r="${'ABCDEF'[column]}${row + 1}"`;
    return typeof value === 'number'
      ? `<c ${at}><v>${value}</v></c>`
      : `<c ${at} t="inlineStr"><is><t>${value}</t></is></c>`;
  };
  const data = rows.map(
    (values, row) => `<row r="${row + 1}">${values.map((value, column) => cell(value, column, row)).join('')}</row>`,
  );
  const relationships = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  return zipOf({
    'xl/workbook.xml': `<workbook xmlns:r="${relationships}"><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="r1" Type="${relationships}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${data.join('')}</sheetData></worksheet>`,
  });
}

const CANVAS_ROWS = [
  ['Student', 'ID', 'Section', 'lab (7)'],
  ['Points Possible', '', '', 20],
  ...['Oné', 'Two', 'Three'].map((name, at) => [`${name}, Student`, at + 1, 'A', '']),
];
const csvOf = (rows) => `${rows.map((row) => row.map((cell) => (/,/.test(cell) ? `"${cell}"` : cell))).join('\n')}\n`;

test('Canvas: a workbook, scaling, lateness, feedback, and a mark that was changed in the LMS', async () => {
  const { cwd, run, column, read, returned } = classOf(
    {
      'onestudent_1_91_lab.py': WRONG,
      'twostudent_LATE_2_92_w.zip': zipOf({ 'lab.py': RIGHT }),
      'threestudent_3_text.html': 'x',
    },
    {
      'sheet.csv': csvOf(CANVAS_ROWS),
      'sheet.xlsx': workbookOf(CANVAS_ROWS),
      'flat.yaml': 'format: 1\nlate: { flatPercent: 25 }',
    },
  );
  expect(await run('--gradebook', 'sheet.xlsx', '--scale')).toMatch(
    /Late:\n {2}Two, Student \(2\)\n[\s\S]*Not in feedback.zip.*Three, Student/,
  );
  const fromWorkbook = read('gradebook.csv').toString();
  expect(column('lab (7)')).toEqual(['20', '0', '20', '']);
  await run('--gradebook', 'sheet.csv', '--scale');
  expect(read('gradebook.csv').toString()).toBe(fromWorkbook);

  const files = returned();
  expect(Object.keys(files)).toEqual(['onestudent_1_91_feedback.py', 'twostudent_2_92_feedback.zip']);
  expect(strFromU8(files['onestudent_1_91_feedback.py'])).toMatch(/^(#.*\n)+$/);
  expect(strFromU8(unzipSync(files['twostudent_2_92_feedback.zip'])['feedback.txt'])).toContain('10 / 10');

  writeFileSync(join(cwd, 'later.csv'), fromWorkbook.replace('1,A,0', '1,A,7'));
  expect(await run('--gradebook', 'later.csv', '--scale', '--policy', 'flat.yaml')).toMatch(
    /Canvas may apply its own[\s\S]*changed in the LMS.*has 7, and 0 here/,
  );
  expect(column('lab (7)')).toEqual(['20', '7', '15', '']);
  expect(JSON.parse(read('results/2.json')).checks.at(-1)).toMatchObject({ id: 'penalty.late', score: -2.5 });
  expect(await run()).toContain('Remembered from the last run: --gradebook later.csv --policy flat.yaml --scale');
});

test("Canvas: a group's grade goes to each member, and without a roster the one row is announced", async () => {
  const roster = workbookOf([
    ['name', 'canvas_user_id', 'group_name'],
    ['Student Two', 2, 'Two Amigos'],
    ['Student Three', 3, 'Two Amigos'],
  ]);
  const { run, column } = classOf(
    { 'twoamigos_2_91_lab.py': RIGHT },
    { 'sheet.csv': csvOf(CANVAS_ROWS), 'groups.xlsx': roster, 'bad.csv': 'a\n1\n' },
  );
  expect(await run('--gradebook', 'sheet.csv')).toMatch(/give --roster: twoamigos \(2\) went to Two, Student/);
  await run('--gradebook', 'sheet.csv', '--roster', 'groups.xlsx');
  expect(column('lab (7)')).toEqual(['20', '', '10', '10']);
  expect(await run('--roster', 'bad.csv')).toMatch(/^Cannot use the roster bad\.csv: its first row/);
});

test('Classroom 50: usernames find their rows through the roster', async () => {
  const folder = (username) => `cs1-lab_submissions_2026/cs1-lab-${username}/lab.py`;
  const { run, column } = classOf(
    { [folder('one')]: RIGHT, [folder('two-b')]: WRONG, [folder('not-one')]: WRONG },
    {
      'roster.csv':
        'username,first_name,last_name,email,section,github_id\nOne,Student,One,a@example.com,A,2\ntwo-b,Student,Two,b@example.com,A,1\n',
      'sheet.csv':
        'Student,ID,SIS Login ID,Section,lab (7)\n"One, Student",1,a@example.com,A,\n"Two, Student",2,b@example.com,A,\n',
    },
  );
  expect(await run('--gradebook', 'sheet.csv', '--roster', 'roster.csv')).toMatch(
    /not in the gradebook: cs1-lab-not-one/,
  );
  expect(column('lab (7)')).toEqual(['10', '0']);
});

const moodleSheet = (...rows) =>
  csvOf([
    [
      'Identifier',
      'Full name',
      'Status',
      'Group',
      'Grade',
      'Maximum grade',
      'Grade can be changed',
      'Last modified (submission)',
      'Last modified (grade)',
      'Feedback comments',
    ],
    ...rows.map(({ status = 'Submitted', group = '', max = 10, open = 'Yes', time = '-', comment = '' }, at) => [
      ...[`Participant ${at + 1}`, `Student ${'ABCDEF'[at]}_x`, status, group, '', max, open, time, '-', comment],
    ]),
  ]);

test('Moodle: times and locks come from the worksheet, and comments go into it', async () => {
  const entries = [RIGHT, RIGHT, RIGHT, WRONG].map((program, at) => [
    `Student ${'ABCD'[at]}_x_${at + 1}_assignsubmission_file/lab.py`,
    program,
  ]);
  const sheet = moodleSheet(
    { time: 'Friday, 25 September 2026, 1:00 AM' },
    { status: 'Submitted for grading - 2 days 3 hours late' },
    { open: 'No', comment: 'Mine.' },
    { comment: 'See me.' },
  );
  const { run, column, returned } = classOf(Object.fromEntries(entries), {
    'sheet.csv': sheet,
    'small.csv': moodleSheet({ max: 5 }),
  });
  expect(await run('--gradebook', 'sheet.csv', '--policy', 'policy.yaml')).toMatch(
    /Taken to be on time.*Student D[\s\S]*cannot be changed: Student C/,
  );
  expect(column('Grade')).toEqual(['9', '7', '', '0']);
  expect(column('Feedback comments').slice(2)).toEqual([
    'Mine.',
    expect.stringMatching(/^See me\.<pre[^>]*>lab: 0 \/ 10.*&#60;b&#62;&#233;/),
  ]);
  expect(Object.keys(returned())[0]).toBe('Student A x_1_assignsubmission_file/feedback.txt');
  expect(await run('--gradebook', 'small.csv', '--no-policy')).toContain('above its maximum');
  expect(column('Grade')).toEqual(['']);
});

test('Blackboard: a translated export, a mangled file name, the time of the attempt and the comment columns', async () => {
  const stem = 'Lab_sone_poging_2026-09-26-08-00-00';
  const receipt = `Naam: Student One (sone)\n\nBestanden:\n\tOorspronkelijke bestandsnaam: lab.py\n\tBestandsnaam: ${stem}_lab2epy\n`;
  const sheet =
    'Last Name,First Name,Username,lab [Total Pts: 10 Score] |12,Grading Notes,Notes Format,Feedback to Learner,Feedback Format\nOne,Student,sone\n';
  const { run, read } = classOf({ [`${stem}.txt`]: receipt, [`${stem}_lab2epy`]: RIGHT }, { 'sheet.csv': sheet });
  expect(await run('--gradebook', 'sheet.csv', '--policy', 'policy.yaml')).toContain('2 days, 2 points off');
  expect(parse(read('gradebook.csv'))[1].slice(3)).toEqual([
    '8',
    '',
    '',
    expect.stringContaining('lab: 8 / 10'),
    'HTML',
  ]);
});

test('Brightspace: a username before the name, and a README after the program', async () => {
  const folder = (day) => `101-900 - sone Student One - Sep ${day}, 2026 926 PM`;
  const sheet =
    'Username,Last Name,First Name,lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#sone,One,Student,,#\n';
  const { run, read, returned } = classOf(
    { [`${folder(24)}/lab.py`]: RIGHT, [`${folder(26)}/README.md`]: 'Hello' },
    { 'sheet.csv': sheet },
  );
  await run('--gradebook', 'sheet.csv', '--policy', 'policy.yaml');
  expect(read('gradebook.csv').toString().split('\n')[1]).toBe('#sone,10,#');
  expect(Object.keys(returned())).toEqual([`${folder(26)}/feedback.txt`]);
});

test("a student reads each comment under its check, and never the marker's instructions", async () => {
  const manual = (id) => `, { id: ${id}, points: 5, manual: Be strict., file: "*.pdf" }`;
  const marks = ['b', 'c'].map((check, at) => ({ student: 's', check, score: 4 + at, comment: 'Neat.' }));
  const { run, read } = classOf(
    { 's/lab.py': RIGHT, 's/chart.png': Buffer.from('\x89PNG\r\n', 'latin1'), 't/lab.py': RIGHT },
    { 'marks.json': JSON.stringify({ format: 1, assignment: 'lab', marks }) },
    ['b', 'c', 'd'].map(manual).join(''),
  );
  await run('--marks', 'marks.json');
  const feedback = read('feedback/s.txt').toString();
  expect(feedback).not.toContain('strict');
  expect(feedback).toMatch(
    /b \(1 point lost\)\n {3}Your instructor: Neat\.[\s\S]*c \(5 \/ 5\)\n {3}Your instructor: Neat\./,
  );
  expect(read('report/students/s.page.html').toString()).toContain('report/students/s.attachment-1.png');
});
