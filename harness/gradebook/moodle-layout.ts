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
  };
}
