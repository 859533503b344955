import { describe, expect, test } from 'vitest';
import type { LmsName, Student } from '../../harness/core/submission.ts';
import { openExport } from '../../harness/lms/open-export.ts';
import { fileOf, folderOf, rawZip, type Tree, zipOf } from '../support/zips.ts';

interface Loaded {
  lms: LmsName;
  ignored: string[];
  students: (Student & { files: Record<string, string>; notes: string; problem?: string })[];
}

async function loadAll(path: string): Promise<Loaded> {
  const { lms, entries, ignored, close } = await openExport(path);
  const students = entries.map(async ({ student, load }) => {
    const { files, notes, problem } = await load();
    const texts = Object.fromEntries(files.map((file) => [file.path, String(file.bytes)]));
    return { ...student, files: texts, notes: notes.join('\n'), problem };
  });
  return { lms, ignored: ignored.map((item) => item.path), students: await Promise.all(students).finally(close) };
}

const loadZip = (tree: Tree): Promise<Loaded> => loadAll(fileOf('download.zip', zipOf(tree)));
const idsOf = async (tree: Tree): Promise<string[]> => (await loadZip(tree)).students.map((student) => student.id);
const wrapped = (tree: Tree): Tree =>
  Object.fromEntries(Object.entries(tree).map(([path, content]) => [`Week 3/${path}`, content]));
const containing = (text: string): unknown => expect.stringContaining(text);

describe.each([
  ['zipped', loadZip],
  ['zipped in a wrapper', (tree: Tree): Promise<Loaded> => loadZip({ ...wrapped(tree), '__MACOSX/._x': '' })],
  ['unzipped', (tree: Tree): Promise<Loaded> => loadAll(folderOf(tree))],
  ['unzipped in a wrapper', (tree: Tree): Promise<Loaded> => loadAll(folderOf(wrapped(tree)))],
])('%s', (_, load) => {
  test('Canvas', async () => {
    const { lms, students, ignored } = await load({
      'onestudent_101_9_Main-2.java': 'old',
      'onestudent_101_10_Main-1.java': 'one',
      'onestudent_101_11_2024_5_chart.pdf': 'chart',
      'onestudent_LATE_102_12_Main-0a1b2c3d-0000-4000-8000-0123456789ab.java': 'namesake',
      'de_la_学生_103_13_work.zip': zipOf({ 'work/Game-1234567.java': 'three' }),
      'fourstudent_104_text.html': 'typed',
      'LATE_anon_aB3dE_14_Game-1234567.java': 'five',
      'solution.java': 'key',
    });
    expect(lms).toBe('canvas');
    expect(students).toMatchObject([
      { id: '101', late: false, files: { 'Main.java': 'one', '2024_5_chart.pdf': 'chart' } },
      { id: '102', name: 'onestudent', late: true, files: { 'Main.java': 'namesake' } },
      { id: '103', name: 'de_la_学生', files: { 'Game-1234567.java': 'three' } },
      { id: '104', problem: containing('text entry or a link') },
      { id: 'anon_aB3dE', late: true, files: { 'Game-1234567.java': 'five' } },
    ]);
    expect(students[0]?.notes).toContain('Main-2.java was left out');
    expect(ignored).toContainEqual(containing('solution.java'));
  });

  test('Moodle', async () => {
    const { lms, students } = await load({
      'Student One_11_assignsubmission_file/Main.java': 'one',
      'Student One_11_assignsubmission_onlinetext/onlinetext.html': 'hello',
      'Student One_12_assignsubmission_file_/src/Main.java': 'namesake',
      'Студент_Три_13_assignsubmission_file_x_11_assignsubmission_file_A.java': 'three',
      'Student Four_14_assignsubmission_onlinetext_onlinetext.html': 'typed',
    });
    expect(lms).toBe('moodle');
    expect(students).toMatchObject([
      { id: '11', name: 'Student One', files: { 'Main.java': 'one' }, notes: containing('onlinetext') },
      { id: '12', files: { 'Main.java': 'namesake' } },
      { id: '13', name: 'Студент_Три', files: { 'x_11_assignsubmission_file_A.java': 'three' } },
      { id: '14', problem: containing('text entry') },
    ]);
  });

  test('Blackboard', async () => {
    const { lms, students } = await load({
      'Lab_1_2_s_one_attempt_2024-09-01-10-00-00.txt': 'Name: Student One (s_one)\r\nAssignment: Lab_1_2',
      'Lab_1_2_s_one_attempt_2024-09-01-10-00-00_Old.java': 'old',
      'Lab_1_2_s_one_attempt_2024-09-02-09-00-00_Main.java': 'one',
      'Lab_1_2_s_one_attempt_2024-09-02-09-00-00_users.txt': 'users',
      'Lab_1_2_s_two_attempt_2024-09-01-10-00-00.txt': 'Nom : Student Two (s_two)',
      'Lab_1_2_s_xyz_attempt_2024-09-01-10-00-00_Main.java': 'no receipt',
    });
    expect(lms).toBe('blackboard');
    expect(students).toMatchObject([
      { id: 's_one', name: 'Student One', notes: containing('(Old.java) was left out') },
      { id: 's_two', name: 'Student Two', problem: containing('only the receipt') },
      { id: 's_xyz', files: { 'Main.java': 'no receipt' } },
    ]);
    expect(students[0]?.files).toEqual({ 'Main.java': 'one', 'users.txt': 'users' });
  });

  test('Brightspace', async () => {
    const { lms, students, ignored } = await load({
      '21-900 - Student One - Sep 24, 2024 1205 AM/Main.java': 'oldest',
      '21-900 - Student One - Sep 24, 2024 926 PM/Main.java': 'one',
      '21-900 - Student One - Sep 24, 2024 1259 PM/Main.java': 'old',
      '22-900 - Student - Two - 30 sept. 2024 21 h 26 - Main.java': 'old',
      '22-900 - Student - Two - 1 oct. 2024 09 h 05 - Main - final.java': 'two',
      '23-900 - Student One - 03-04-2024 1000/Main.java': 'march or april',
      '23-900 - Student One - 04-03-2024 1000/Main.java': 'april or march',
      'index.html': '',
    });
    expect(lms).toBe('brightspace');
    expect(students).toMatchObject([
      { id: '21', name: 'Student One', files: { 'Main.java': 'one' } },
      { id: '22', name: 'Student - Two', files: { 'Main - final.java': 'two' } },
      { id: '23', problem: containing('which is the latest') },
    ]);
    expect(ignored).toContainEqual(containing('index.html'));
  });

  test('a plain folder', async () => {
    const { lms, students, ignored } = await load({
      's.one/Main.java': 'one',
      's2.zip': zipOf({ 'Main.java': 'two' }),
      's3.java': 'three',
      's3.pdf': 'chart',
      's4/': '',
      's5.tar.gz': 'x',
      's6.zip': 'corrupt',
      'roster.csv': '',
    });
    expect(lms).toBe('folder');
    expect(students).toMatchObject([
      { id: 's.one', files: { 'Main.java': 'one' } },
      { id: 's2', files: { 'Main.java': 'two' } },
      { id: 's3', problem: undefined },
      { id: 's4', problem: undefined },
      { id: 's5', problem: containing('s5.tar.gz') },
      { id: 's6', problem: containing('s6.zip') },
    ]);
    expect(students[2]?.files).toEqual({ 's3.java': 'three', 's3.pdf': 'chart' });
    expect(ignored).toContainEqual(containing('roster.csv'));
  });
});

test.each<[Tree, string[]]>([
  [{ 'one/Main.java': '', 'one/chart.pdf': '' }, ['one']],
  [{ 'one/src/Main.java': '', 'one/src/Die.java': '', 'one/bin/Main.class': '' }, ['one']],
  [{ 'download/one/Main.java': '', 'download/one/Die.java': '' }, ['one']],
  [{ 'week/one.java': '', 'week/two.java': '' }, ['one', 'two']],
  [{ 'week/one/A.java': '', 'week/two/A.java': '', 'week/test/A.java': '' }, ['one', 'test', 'two']],
  [{ 'lab_1_2024_one.java': '', 'lab_1_2024_two.java': '' }, ['lab_1_2024_one', 'lab_1_2024_two']],
  [{ 'one/A.java': '', 'two_1_2_A.java': '' }, ['one', 'two_1_2_A']],
  [{ 'Student One_7_assignsubmission_file/A.java': '' }, ['7']],
  [{ '9-1 - Student One - Sep 1, 2024 926 PM/A': '', '9-2 - Student Two - Sep 1, 2024 926 PM/A': '' }, ['1', '2']],
])('tells the students apart in %j', async (tree, ids) => {
  expect(await idsOf(tree)).toEqual(ids);
});

test('unsafe and colliding ids get a suffix that the rest of the class does not change', async () => {
  const ids = await idsOf({ 'One/A': '', 'one/A': '', 'con/A': '', 'a?b/A': '', 'a_b/A': '' });
  expect(ids.map((id) => id.replace(/~[0-9a-f]{8}$/, '~'))).toEqual(['One~', '_con~', 'a_b', 'a_b~', 'one~']);
  expect(await idsOf({ 'con/A': '', 'two/A': '' })).toContain(ids[1]);
});

test("an entry cannot climb into another student's folder, and a damaged one costs only its owner", async () => {
  const entries = [
    { name: 'one/../two/Main.java', content: 'one' },
    { name: 'three/Main.java', content: 'three', crc: 1 },
    { name: 'two/Main.java', content: 'two' },
  ];
  expect((await loadAll(fileOf('download.zip', rawZip(entries)))).students).toMatchObject([
    { id: 'one', files: { 'Main.java': 'one' } },
    { id: 'three', problem: containing('damaged') },
    { id: 'two', files: { 'Main.java': 'two' } },
  ]);
});

test('loads may overlap and repeat, and do not throw after closing', async () => {
  const tree = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`s${index}/Main.java`, `s${index}`]));
  const { entries, close } = await openExport(fileOf('download.zip', zipOf(tree)));
  const twice = [...entries, ...entries];
  const loads = await Promise.all(twice.map((entry) => entry.load()));
  expect(loads.map(({ files }) => String(files[0]?.bytes))).toEqual(twice.map(({ student }) => student.id));
  close();
  expect((await entries[0]?.load())?.problem).toContain('closed');
});

test.each([
  ['download.zip', 'not a zip', /download\.zip: it is not a zip/],
  ['download.zip', zipOf({}), /holds no submissions/],
  ['download.rar', 'x', /must be a \.zip or a folder/],
  ['Main.java', 'x', /one program/],
])('refuses %s (%#)', async (name, content, message) => {
  await expect(openExport(fileOf(name, content))).rejects.toThrow(message);
});
