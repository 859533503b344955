import { describe, expect, test } from 'vitest';
import { canvasSheet, fillSheet, graded } from './sheets.ts';

const ONE = graded('101', 'onestudent', 140.5);

describe('Canvas', () => {
  test('fills by id, and lists whatever it leaves or replaces', () => {
    const { text, filled, warnings } = fillSheet(canvasSheet('', 'EX', '90.00', '80.00', 'N/A', '70.00'), [
      ONE,
      graded('102', 'twostudent', 10),
      graded('103', 'threestudent', 0),
      graded('104', 'fourstudent', 100, 15),
      graded('105', 'fivestudent', 50),
      graded('200', 'sixstudent', 60),
    ]);
    expect(text).toBe(canvasSheet('140.5', 'EX', '0', '80.00', 'N/A', '70.00'));
    expect(filled).toBe(2);
    expect(warnings.split('\n')).toEqual([
      expect.stringMatching(/wait for you: Four, Student \(104\)/),
      expect.stringMatching(/not in the gradebook: sixstudent \(200\)/),
      expect.stringMatching(/excused: twostudent/),
      expect.stringMatching(/fivestudent \(105\) has "N\/A"/),
      expect.stringMatching(/no submission .*: Six, Student \(106\)\.$/),
      expect.stringMatching(/replaced: threestudent \(103\) from 90.00 to 0/),
    ]);
  });

  test('leaves a right mark as it is spelled', () => {
    expect(fillSheet(canvasSheet('140.50'), [ONE])).toMatchObject({
      text: canvasSheet('140.50'),
      filled: 1,
      warnings: '',
    });
  });

  test('warns of other points possible, and does not scale', () => {
    const { text, warnings } = fillSheet(
      canvasSheet('').replace('s Possible,,,,10.00,150', 's\u00a0Possible,,,,10.00,100'),
      [ONE],
    );
    expect(text).toContain(',140.5,');
    expect(warnings).toMatch(/out of 100, but the assignment is out of 150/);
  });

  test("matches a plain folder's logins or names, but not another course's student", () => {
    expect(fillSheet(canvasSheet('', ''), [graded('S2', 'S2', 5)]).text).toBe(canvasSheet('', '5'));
    expect(fillSheet(canvasSheet('', ''), [graded('student_two', 'student_two', 5)]).text).toBe(canvasSheet('', '5'));
    expect(fillSheet(canvasSheet('', ''), [graded('555', 'twostudent', 5)]).filled).toBe(0);
  });

  test('fills nobody when two students lead to one row', () => {
    expect(fillSheet(canvasSheet(''), [graded('101', '101', 1), graded('0101', '0101', 2)]).filled).toBe(0);
  });
});

describe('Moodle', () => {
  const english = (mark: string, modified: string): string =>
    'Identifier,"Full name",Status,Grade,"Maximum Grade","Grade can be changed","Last modified (grade)"\n' +
    `"Participant 11","Student One",Submitted,${mark},150.00,Yes,${modified}\n`;
  const one = graded('11', 'Student One', 140.5);

  test('keeps the date, and says when Moodle may skip a row because of it', () => {
    expect(fillSheet(english('', '-'), [one])).toMatchObject({ text: english('140.5', '-'), warnings: '' });
    const date = '"Monday, 2 September 2024, 9:00 AM"';
    const again = fillSheet(english('90.00', date), [one]);
    expect(again.text).toBe(english('140.5', date));
    expect(again.warnings).toContain('download the worksheet afresh');
  });

  test('reads a translated worksheet by its shape', () => {
    const german = (mark: string): string =>
      'ID,"Vollständiger Name",Status,Bewertung,Bestwertung,"Bewertung kann geändert werden","Zuletzt geändert (Bewertung)",Kommentar\n' +
      `Teilnehmer/in11,"Student One",Abgegeben,${mark},"150,00",Ja,-,\nTeilnehmer/in12,"Student Two",Abgegeben,,"150,00",Ja,-,\n`;
    expect(fillSheet(german(''), [one]).text).toBe(german('"140,5"'));
  });

  test("does not give a group's mark to the participant with its number", () => {
    const { filled, warnings } = fillSheet(english('', '-'), [graded('11', 'Team Red', 5)]);
    expect(filled).toBe(0);
    expect(warnings).toContain('give --roster: Team Red (11)');
  });

  test('fills anonymous work', () => {
    expect(fillSheet(english('', '-'), [graded('11', 'Participant', 5)]).filled).toBe(1);
  });
});

test('Blackboard: matches usernames and replaces its placeholders', () => {
  const sheet = (first: string): string =>
    '"Nom"\t"Prénom"\t"Nom d\'utilisateur"\t"Total [Total Pts: up to 150 Score] |1"\t"Lab [Total Pts: 150 Score] |2"\n' +
    `"One"\t"Student"\t"sone"\t""\t"${first}"\n"Two"\t"Student"\t"stwo"\t""\t"Exempt"\n`;
  const { text, warnings } = fillSheet(sheet('Needs Grading'), [
    graded('sone', 'Student One', 9),
    graded('stwo', 'stwo', 8),
  ]);
  expect(text).toBe(sheet('9'));
  expect(warnings).toContain('as the only assignment column');
});

describe('Brightspace', () => {
  const sheet = (mark: string): string =>
    'OrgDefinedId,Last Name,First Name,Dice Game Points Grade <Numeric MaxPoints:150>,End-of-Line Indicator\n' +
    `#1,Öne,Student,${mark},#\n#2,Two,Student,,#\n#3,Two,Student,,#\n#4,Four,Student,,#\n`;

  test('matches only the names that are unique on both sides, and never a chance id', () => {
    const { text, warnings } = fillSheet(sheet(''), [
      graded('4', 'Student One', 1),
      graded('52', 'Student Two', 2),
      graded('53', 'Student Four', 3),
      graded('54', 'Student Four', 4),
    ]);
    expect(text).toBe(
      'OrgDefinedId,Dice Game Points Grade <Numeric MaxPoints:150>,End-of-Line Indicator\n#1,1,#\n#2,,#\n#3,,#\n#4,,#\n',
    );
    expect(warnings).toMatch(/more than one student .*\(52\).*\(53\).*\(54\)/);
  });

  test('asks for names when the sheet has none', () => {
    const { filled, warnings } = fillSheet('OrgDefinedId,Dice Game Points Grade\n#1,\n', [
      graded('1', 'Student One', 1),
    ]);
    expect(filled).toBe(0);
    expect(warnings).toContain('First Name and Last Name');
  });
});

describe('the column', () => {
  const sheet = (...titles: string[]): string => `Student,ID,Section,${titles.join(',')}\nStudent One,101,A,,\n`;

  test.each([
    [['Dice Game Reflection (1)', 'DICE_GAME (2)'], undefined],
    [['Dice Games Night (1)', 'P2 - DiceGame (2)'], undefined],
    [['Dice Game (1)', 'Dice Game (2)'], 'Dice Game (2)'],
    [['Dice Game (1)', 'Dice Game (2)'], '2'],
    [['Lab 10 (5)', 'Week 3: Lab 1 (6)'], 'lab 1'],
  ])('is the second of %j given %s', (titles, column) => {
    expect(fillSheet(sheet(...titles), [ONE], column).text).toContain('A,,140.5');
  });

  test.each([
    [
      ['Dice Game A (1)', 'Dice Game B (2)'],
      undefined,
      /several columns .*--column.*"Dice Game A \(1\)", "Dice Game B/,
    ],
    [['Quiz (1)', 'Exam (2)'], undefined, /no column matches "Dice Game".*--column.*"Quiz \(1\)"/],
    [['Quiz (1)', 'Final Score'], 'Exam', /no column matches "Exam"/],
  ])('is refused among %j given %s', (titles, column, message) => {
    expect(() => fillSheet(sheet(...titles), [], column)).toThrow(message);
  });
});
