/** No two groups or people are taken for one. */
import { describe, expect, test } from 'vitest';
import { moodleExport, published, worksheet } from './course.ts';
import { fillSheet, graded } from './sheets.ts';

const SHEET = 'Username,Name,lab\nann,Ann Lee,\ned,Ed Wu,\n';
const CANVAS = 'Student,ID,Section,lab (7)\n"Lee, Ann",1,A,\n"Wu, Ed",2,A,\n"Ng, Cy",3,A,\n';
const rosterOf = (...groups) => `group,name,username\n${groups[0]},Ann Lee,ann\n${groups[1]},Ed Wu,ed\n`;
const marks = async (scores, roster, sheet = SHEET) => (await published(scores, { sheet, roster })).column('lab');
const DISTINCT = [
  ['1-12', '11-2'],
  ['1.1', '11'],
  ['Team 1-2', 'Team 2-1'],
  ['01', '1'],
  ['C++', 'C#'],
  ['Team 🔥', 'Team 🚀'],
  ['🔥', '🚀'],
  ['Lê', 'Lệ'],
  ['Red Blue', 'Blue Red'],
  ['AB C', 'A BC'],
  ['はは', 'ばば'],
];
const ALIKE = [
  ['Red', 'red'],
  ['A-B', 'AB'],
  ['Rose', 'Rosé'],
  ['Мой', 'Мои'],
];

describe('a roster', () => {
  test.each([...DISTINCT, ...ALIKE])('keeps %s apart from %s', async (one, other) => {
    expect(await marks({ 'ann/': 10 }, rosterOf(one, other))).toEqual(['10', '']);
    expect(await marks({ [`${other}/`]: 7 }, rosterOf(one, other))).toEqual(['', '7']);
  });

  test.each(DISTINCT)('does not give %s the work of %s, which it does not list', async (one, other) => {
    expect(await marks({ [`${other}/`]: 7, 'Z/': 3 }, rosterOf(one, 'Z'))).toEqual(['', '3']);
  });

  test('knows a name that is typed another way, unless two groups are like it', async () => {
    expect(await marks({ 'team_1/': 7, 'equipe2/': 3 }, rosterOf('Team 1', 'Équipe 2'))).toEqual(['7', '3']);
    const { column, warnings } = await published({ 'RED/': 7 }, { sheet: SHEET, roster: rosterOf('Red', 'red') });
    expect(column('lab')).toEqual(['', '']);
    expect(warnings).toMatch(/more than one student or group .*: RED/);
  });

  test('takes no part of a name for a shared start', async () => {
    expect(await marks({ 'mary-ann/': 7 }, rosterOf('A', 'B'))).toEqual(['', '']);
    expect(await marks({ '1-2/': 7, '1-3/': 3 }, rosterOf('2', '3'))).toEqual(['', '']);
  });

  test('does not choose between two people of one name, or between a group and a person', async () => {
    const namesakes = 'group,name,username\nA,Ann Lee,ann\nB,Ann Lee,ed\n';
    expect(await marks({ 'Ann Lee/': 7 }, namesakes, 'Username,lab\nann,\ned,\n')).toEqual(['', '']);
    expect(await marks({ 'ed/': 7 }, rosterOf('ed', 'B'))).toEqual(['', '']);
  });

  test('may list somebody twice', async () => {
    expect(await marks({ 'A/': 7 }, `${rosterOf('A', 'A')}A,Ed Wu,ed\n`)).toEqual(['7', '7']);
  });
});

describe('Canvas', () => {
  const marked = async (scores, roster) => (await published(scores, { sheet: CANVAS, roster })).column('lab (7)');

  test("tells two groups with one slug by the sender's id", async () => {
    const roster = 'group_name,canvas_user_id\n1-12,1\n11-2,2\n11-2,3\n';
    expect(await marked({ '112_2_91_lab.py': 7 }, roster)).toEqual(['', '7', '7']);
    expect(await marked({ '112_2_91_lab.py': 7, '112_1_92_lab.py': 3 }, roster)).toEqual(['3', '7', '7']);
  });

  test('gives nothing to a group that the sender is not in', async () => {
    expect(await marked({ '112_2_91_lab.py': 7 }, 'group,name\n1-12,Ann Lee\n')).toEqual(['', '', '']);
  });

  test("takes a user's id from a column of submissions", async () => {
    const roster = 'submission,name\n1,Ann Lee\n1,Cy Ng\n';
    expect(await marked({ 'leeann_1_91_lab.py': 7 }, roster)).toEqual(['7', '', '7']);
  });

  test("does not take a user's id for a group's name", async () => {
    expect(await marked({ 'leeann_1_91_lab.py': 7 }, 'group,id\n2,1\n1,2\n2,3\n')).toEqual(['7', '', '7']);
  });
});

describe('Moodle', () => {
  const marked = async (scores, rows, roster) =>
    (await published(scores, { sheet: worksheet(rows), roster })).column('Grade');
  const folder = (name, id) => `${name}_${id}_assignsubmission_file/`;

  test.each([...DISTINCT, ...ALIKE])('keeps team %s apart from %s', async (one, other) => {
    expect(await marked({ [folder(other, 1)]: 7 }, [{ group: one }, { group: other }])).toEqual(['', '7']);
  });

  test('knows a team by what is left of its name in a folder, unless two are left the same', async () => {
    const rows = [{ group: 'R&D: one' }, { group: 'A_B' }, { group: 'A B' }];
    expect(await marked({ [folder('Ramp;D one', 3)]: 7, [folder('A B', 2)]: 3 }, rows)).toEqual(['7', '', '']);
  });

  test("does not give a team's mark to a participant with its number and part of its name", async () => {
    const scores = { [folder('Team Lee', 1)]: 7 };
    expect(await marked(scores, [{ name: 'Ann Lee', group: 'Red' }])).toEqual(['']);
    expect(await marked(scores, [{ name: 'Ann Lee' }])).toEqual(['']);
    expect(await marked(scores, [{ name: 'Ann Lee' }], 'group,name,id\nRed,Ann Lee,1\n')).toEqual(['']);
  });

  test('fills somebody whose name is spelled another way, in a class of people', async () => {
    expect(await marked(moodleExport(3), [{}, {}, { name: 'Student Cee' }])).toEqual(['10', '10', '10']);
  });
});

describe('people', () => {
  const marked = (folder, ...names) =>
    marks({ [`${folder}/`]: 7 }, '', `ID,Name,lab\n${names.map((name, at) => `${at + 1},"${name}",\n`).join('')}`);

  test.each([
    ['Jo Anna', 'Joan Na'],
    ['An Lê', 'An Lệ'],
    ['pair 1-12', 'pair 11-2'],
    ['1-2', '2-1'],
  ])('%s is not %s', async (one, other) => {
    expect(await marked(one, other)).toEqual(['']);
    expect(await marked(one, other, one)).toEqual(['', '7']);
  });

  test.each([
    ['jose_garcia', 'García, José'],
    ['obrienann', "Ann O'Brien"],
    ['王伟', '王 伟'],
  ])('%s is %s', async (one, other) => expect(await marked(one, other)).toEqual(['7']));

  test('two names with their words in another order are not told apart', async () => {
    expect(await marked('Wei Li', 'Li Wei', 'Wei Li')).toEqual(['', '']);
  });

  test('folders that fit two columns of ids are filled by neither', async () => {
    expect(await marks({ '1/': 7, '2/': 3 }, '', 'ID,Student ID,lab\n1,2,\n2,1,\n')).toEqual(['', '']);
  });

  test('a thousand is not one', async () => {
    expect(await marks({ '1/': 7 }, '', 'ID,lab\n"1,000",\n')).toEqual(['']);
  });

  test("Brightspace: a given name is not somebody else's username", () => {
    const sheet = 'Username,Dice Game Points Grade,End-of-Line Indicator\n#will,,#\n';
    expect(fillSheet(sheet, [graded('4', 'Will Smith', 7)]).filled).toBe(0);
    expect(fillSheet(sheet, [graded('4', 'will Will Jones', 7)]).filled).toBe(1);
  });
});

test('the column for Lab 1.1 is not that for Lab 11', () => {
  const { text } = fillSheet('ID,Lab 11,Lab 1.1\n1,,\n', [graded('1', '1', 7)], 'lab-1-1');
  expect(text).toContain('1,,7');
});
