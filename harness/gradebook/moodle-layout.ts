import { readWallTime } from '../core/wall-time.ts';
import { isExcused, isUnmarked, parseMark } from './marks.ts';
import { squashed } from './names.ts';
import type { SheetLayout } from './sheet-layout.ts';
import { type Row, valueAt } from './table.ts';

/** `Participant 12`, `Teilnehmer/in12`. */
export const PARTICIPANT = /^\p{L}\D*(\d+)$/u;

/** Recognises Moodle's offline grading worksheet: in English by its headers, in other languages by its shape. */
export function moodleLayout(header: Row, body: Row[]): SheetLayout | undefined {
  const keys = header.cells.map((cell) => squashed(cell.value));
  const named = (key: string): number | undefined => (keys.includes(key) ? keys.indexOf(key) : undefined);
  const isEnglish = keys.includes('identifier') && keys.includes('grade');
  if (isEnglish && keys.includes('scale')) throw new Error('the assignment is marked on a scale, not in points');
  const id = isEnglish ? keys.indexOf('identifier') : 0;
  const participants = body.filter((row) => PARTICIPANT.test(valueAt(row, id)));
  const fits = (column: number, test: (value: string) => boolean): boolean =>
    participants.every((row) => test(valueAt(row, column)));
  const isDates = (column: number): boolean => fits(column, (value) => value === '-' || /\D20\d\d\D/.test(` ${value}`));
  const modified = isEnglish ? named('lastmodifiedgrade') : keys.findLastIndex((_, column) => isDates(column));

  // The grade comes after the status, and before the maximum, which is the same in every row.
  const looksLikeGrade = (column: number): boolean => {
    const maximum = valueAt(participants[0], column + 1);
    return (
      column >= 2 &&
      column + 1 < (modified ?? 0) &&
      parseMark(maximum) !== undefined &&
      fits(column + 1, (value) => value === maximum) &&
      fits(column, (value) => isUnmarked(value) || isExcused(value) || parseMark(value) !== undefined) &&
      fits(column + 2, (value) => parseMark(value) === undefined)
    );
  };
  const grades = isEnglish ? [keys.indexOf('grade')] : [...keys.keys()].filter(looksLikeGrade);
  const isWorksheet = isEnglish || (participants.length > body.length / 2 && !PARTICIPANT.test(valueAt(header, 0)));
  if (!isWorksheet || grades.length === 0) return undefined;

  const maximumOf = (column: number): string =>
    valueAt(participants[0], isEnglish ? named('maximumgrade') : column + 1);
  return {
    kind: 'moodle',
    idColumns: isEnglish ? [id, ...['idnumber', 'username', 'emailaddress'].flatMap((key) => named(key) ?? [])] : [id],
    nameColumns: [isEnglish ? named('fullname') : 1].flatMap((column) => column ?? []),
    gradeColumns: grades.map((index) => ({
      index,
      header: valueAt(header, index),
      title: valueAt(header, index),
      pointsPossible: parseMark(maximumOf(index)),
    })),
    students: body,
    numberSamples: grades.map(maximumOf),
    modifiedColumn: modified,
    ...(isEnglish
      ? {
          groupColumn: named('group'),
          statusColumn: named('status'),
          submittedColumn: named('lastmodifiedsubmission'),
          changeableColumn: named('gradecanbechanged'),
          feedbackColumn: named('feedbackcomments'),
        }
      : translatedColumns(grades[0] as number, modified as number, keys.length)),
  };
}

/** The order is fixed: status, any group, grade, maximum, "can be changed", time handed in, …, time graded, comments. */
function translatedColumns(grade: number, modified: number, count: number): Partial<SheetLayout> {
  return {
    // This is the status where there are no groups, and no submission is named for that.
    groupColumn: grade - 1,
    changeableColumn: grade + 2,
    submittedColumn: grade + 3 < modified ? grade + 3 : undefined,
    feedbackColumn: modified + 1 < count ? count - 1 : undefined,
  };
}

const NO = /^(no|non|nein|nee|não|nej|nei|ei|nie|ne|nem|nu|hayır|нет|ні|όχι|いいえ|否|아니오|아니요)$/iu;
const SECONDS: Record<string, number> = { year: 31_536_000, day: 86_400, hour: 3600, min: 60, sec: 1 };

export function isLocked(sheet: SheetLayout, row: Row): boolean {
  return NO.test(valueAt(row, sheet.changeableColumn));
}

/** From a status such as `Submitted for grading - 2 days 3 hours late`, and the time beside it. */
export function arrivalIn(sheet: SheetLayout, row: Row): { isFlagged: boolean; at?: number; lateBy?: number } {
  const late = /((?:\d+ \w+ )+)late\b/.exec(valueAt(row, sheet.statusColumn))?.[1];
  const parts = [...(late ?? '').matchAll(/(\d+) (year|day|hour|min|sec)/g)];
  const seconds = parts.reduce((sum, [, count, unit = '']) => sum + Number(count) * (SECONDS[unit] ?? 0), 0);
  return {
    isFlagged: late !== undefined,
    at: readWallTime(valueAt(row, sheet.submittedColumn)),
    lateBy: late === undefined ? undefined : seconds * 1000,
  };
}
