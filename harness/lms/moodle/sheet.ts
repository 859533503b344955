import { isExcused, isUngraded, parseGrade } from '../../sheets/grade-cells.ts';
import type { SheetLayout } from '../../sheets/layout.ts';
import { squashed } from '../../sheets/names.ts';
import { type Row, valueAt } from '../../sheets/table.ts';

/** `Participant 12`, `Teilnehmer/in12`. */
const PARTICIPANT = /^\p{L}\D*(\d+)$/u;
/** What Moodle puts between the parts of a status. */
export const STATUS_BREAK = / [-–—](?= |$)/;

const NO = /^(no|non|nein|nee|não|nej|nei|ei|nie|ne|nem|nu|hayır|нет|ні|όχι|いいえ|否|아니오|아니요)$/iu;
const MAX_DATE_LENGTH = 70;

/** Recognises Moodle's offline grading worksheet: in English by its headers, in other languages by its shape. */
export function moodleLayout(header: Row, body: Row[]): SheetLayout | undefined {
  const keys = header.cells.map((cell) => squashed(cell.value));
  const isEnglish = keys.includes('identifier') && keys.includes('grade');
  const id = isEnglish ? keys.indexOf('identifier') : 0;
  const participants = body.filter((row) => PARTICIPANT.test(valueAt(row, id)));
  const isWorksheet = participants.length > body.length / 2 && !PARTICIPANT.test(valueAt(header, 0));
  const columns = isEnglish ? namedColumns(keys) : isWorksheet && translatedColumns(participants, keys.length);
  if (!columns) return undefined;
  const { grades, ...others } = columns;
  const maxima = grades.map(({ maximum }) => valueAt(participants[0], maximum));
  return {
    gradeColumns: grades.map(({ index }, at) => ({
      index,
      header: valueAt(header, index),
      title: valueAt(header, index),
      pointsPossible: parseGrade(maxima[at] ?? ''),
    })),
    students: body,
    numberSamples: maxima,
    ...others,
  };
}

interface Columns extends Omit<SheetLayout, 'gradeColumns' | 'students' | 'numberSamples'> {
  grades: { index: number; maximum?: number }[];
}

function namedColumns(keys: string[]): Columns {
  if (keys.includes('scale')) throw new Error('the assignment is marked on a scale, not in points');
  const all = (...names: string[]): number[] => names.map((name) => keys.indexOf(name)).filter((at) => at >= 0);
  return {
    idColumns: all('identifier', 'idnumber', 'username', 'emailaddress'),
    nameColumns: all('fullname'),
    groupColumns: all('group'),
    statusColumn: all('status')[0],
    dueColumn: all('duedate')[0],
    grades: [{ index: keys.indexOf('grade'), maximum: all('maximumgrade')[0] }],
    changeableColumn: all('gradecanbechanged')[0],
    submittedColumn: all('lastmodifiedsubmission')[0],
    modifiedColumn: all('lastmodifiedgrade')[0],
    feedbackColumn: all('feedbackcomments')[0],
  };
}

/**
 * The order is fixed, and the settings add what is in brackets: id, [name, email and so on], status, [opening, due and
 * cut-off dates], [group], [marker], grade, maximum, [workflow state], "can be changed", time handed in, [online text],
 * time graded, [comments], [outcomes].
 */
function translatedColumns(rows: Row[], count: number): Columns | undefined {
  const between = (from: number, to: number): number[] => [...Array(count).keys()].slice(from, to);
  const all = (column: number, test: (value: string) => boolean): boolean =>
    rows.every((row) => test(valueAt(row, column)));
  const some = (column: number, test: RegExp): boolean => !all(column, (value) => !test.test(value));
  const timesAfter = (start: number): number[] =>
    between(start + 1, count).filter((column) => all(column, (value) => value === '-' || looksLikeDate(value)));

  // The maximum is the same in every row.
  const grades = between(2, count).filter((column) => {
    const maximum = valueAt(rows[0], column + 1);
    return (
      parseGrade(maximum) !== undefined &&
      all(column + 1, (value) => value === maximum) &&
      all(column, (value) => isUngraded(value) || isExcused(value) || parseGrade(value) !== undefined) &&
      all(column + 2, (value) => parseGrade(value) === undefined) &&
      [2, 3, 4].includes((timesAfter(column + 1)[0] ?? 0) - column)
    );
  });
  const grade = grades.at(-1);
  if (grade === undefined) return undefined;
  const [first, second] = timesAfter(grade + 1) as [number, number?];
  const modified = second ?? first;

  const before = between(1, grade);
  const isDates = (column: number): boolean => all(column, (value) => value === '' || looksLikeDate(value));
  const filled = before.filter((column) => all(column, (value) => value !== '') && !isDates(column));
  const firstDates = before.find((column) => isDates(column) && some(column, /./));
  // A status that has only one part says nothing of lateness, so it does no harm to take another column for it.
  const status =
    firstDates === undefined
      ? (filled.find((column) => some(column, / [-–—]($| \D*\d+ ?\p{L}| .*\d{4})/u)) ?? filled.at(-1))
      : filled.findLast((column) => column < firstDates);
  return {
    idColumns: [0],
    // Where marking is anonymous, the status comes next.
    nameColumns: status === 1 ? [] : [1],
    groupColumns: before.slice(1).slice(-2),
    statusColumn: status,
    dueColumn: firstDates === undefined || status === undefined ? undefined : status + 2,
    grades: grades.map((index) => ({ index, maximum: index + 1 })),
    changeableColumn: first - 1,
    submittedColumn: second === undefined ? undefined : first,
    modifiedColumn: modified,
    feedbackColumn: modified + 1 < count ? modified + 1 : undefined,
  };
}

/** In any language and calendar, which is more than can be read. */
function looksLikeDate(text: string): boolean {
  const hasParts = /\d{4}/.test(text) && /\d(:|\.| ?h ?)\d\d/.test(text);
  return hasParts && text.length <= MAX_DATE_LENGTH && !STATUS_BREAK.test(text) && !text.includes('@');
}

export function isLocked(sheet: SheetLayout, row: Row): boolean {
  return NO.test(valueAt(row, sheet.changeableColumn));
}

/** Where marking is anonymous, the export has the word of `Participant 12` for a name. */
export function splitParticipant(cell: string): { id: string; word: string } {
  return { id: PARTICIPANT.exec(cell)?.[1] ?? cell, word: cell.replace(/\d+$/, '') };
}

export function worksheetWarnings({ modifiedColumn }: SheetLayout, _filled: number, edited: Row[]): string[] {
  if (modifiedColumn === undefined)
    return ['Moodle refuses a worksheet without its "Last modified (grade)" column. Download it again.'];
  // Moodle compares that date with its own, and cannot read it once it is translated.
  if (edited.every((row) => !/\d/.test(valueAt(row, modifiedColumn)))) return [];
  return [
    'Moodle may skip students who were graded before. If its preview does, download the worksheet afresh and fill that. Letting an old one update newer records also puts back the old grades and comments of other students.',
  ];
}
