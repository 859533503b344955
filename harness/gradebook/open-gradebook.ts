import type { Arrival } from '../core/arrival.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import type { Student } from '../core/submission.ts';
import { decimalSignOf } from '../sheets/grade-cells.ts';
import type { GradeColumn } from '../sheets/layout.ts';
import { applyEdits, type Row, valueAt } from '../sheets/table.ts';
import { type ColumnChoice, chooseColumn, matchingColumns } from './choose-column.ts';
import { idIn, nameIn } from './match-students.ts';
import { membersOf } from './members.ts';
import { type FillHistory, type GradedStudent, type Plan, planGrades, type Remark } from './plan-grades.ts';
import { readSheet, type Sheet } from './read-sheet.ts';
import type { Roster } from './roster.ts';

export interface FilledGradebook {
  bytes: Uint8Array;
  /** The students whose cell now holds their score. */
  filled: number;
  /** Sentences that are safe to print. */
  warnings: string[];
}

export interface Gradebook {
  /** The header of the column that gets the marks. */
  column: string;
  /** Starts from the sheet as it was read, on every call. */
  fill(rows: GradedStudent[], history?: FillHistory): FilledGradebook;
  /** The rows of each submission, in their order. */
  about(students: Student[]): Listed[][];
  /** Whether a row has this id, in any of its columns of ids. */
  lists(id: string): boolean;
}

export interface Listed {
  name: string;
  ids: string[];
  section: string;
  arrival?: Arrival;
}

export interface GradebookOptions extends ColumnChoice {
  roster?: Roster;
  scale?: boolean;
}

const MAX_PENDING_NAMED = 10;
const headingsFor = (lms: string): Record<Remark, string> => ({
  pending: 'These students have no grade in gradebook.csv yet, because some of their points wait for you',
  absent: 'Not filled, as they are in the export but not in the gradebook',
  ambiguous: 'Not filled, as more than one student or group has that name or id',
  'other name':
    'Not filled, as the gradebook gives that id to someone of another name. If it is a group, give --roster',
  excused: 'Not filled, as they are excused',
  text: 'Not filled, as the cell holds text that is not a mark',
  locked: `Not filled, as ${lms} says that their grade cannot be changed`,
  'above maximum': `Not filled, as ${lms} skips a mark above its maximum`,
  'changed in LMS': 'Kept, as the mark was changed in the LMS after we wrote it. Empty the cell to have it filled',
  'comment kept':
    'Their comment was left as it was, as our last feedback in it cannot be told from what a person wrote. Delete ours from the cell to have it written again',
  zero: `Given 0, which ${lms}'s newest code may skip in a worksheet. After the upload, see that they have a grade`,
  'may be a group': 'Filled for one person, though the name differs. If it is a group, give --roster',
  'no submission': 'No grade was written for these students, as the export has no submission of theirs',
  replaced: 'Marks that were replaced',
  'by name': 'Matched by name, as the export and the gradebook use different ids',
});

/** Reads the instructor's own sheet and finds the assignment's column, so that a wrong file fails before grading. */
export function openGradebook(path: string, options: GradebookOptions, bytes: Buffer = readBytes(path)): Gradebook {
  try {
    const sheet = readSheet(bytes);
    const column = chooseColumn(sheet.gradeColumns, options);
    const isNamed = options.column !== undefined || matchingColumns([column], options.assignmentNames).length > 0;
    const guess =
      isNamed || sheet.lms.sheet.isForOneAssignment
        ? []
        : [`"${column.header}" was used, as the only assignment column.`];
    if (options.scale && column.pointsPossible === undefined)
      throw new Error(`it does not say what "${column.header}" is out of, so --scale cannot be used`);
    const idsIn = (row: Row): string[] => sheet.idColumns.map((at) => idIn(sheet, row, at));
    return {
      column: printable(column.header),
      fill: (rows, history = new Map()) => fill(sheet, column, rows, { ...options, history, guess }),
      about: (students) =>
        membersOf(sheet, students, options.roster).map((members) =>
          members
            .flatMap(({ row }) => row ?? [])
            .map((row) => ({
              name: nameIn(sheet, row),
              ids: idsIn(row),
              section: valueAt(row, sheet.sectionColumn),
              arrival: sheet.lms.sheet.arrivalIn?.(sheet, row),
            })),
        ),
      lists: (id) => sheet.students.some((row) => idsIn(row).includes(id)),
    };
  } catch (error) {
    throw new GradewrightError(printable(`Cannot use the gradebook ${path}: ${reasonOf(error)}.`));
  }
}

function fill(
  sheet: Sheet,
  column: GradeColumn,
  rows: GradedStudent[],
  { roster, scale = false, history, guess }: GradebookOptions & { history: FillHistory; guess: string[] },
): FilledGradebook {
  const marks = sheet.students.flatMap((row) => sheet.gradeColumns.map(({ index }) => valueAt(row, index)));
  const shownSign = decimalSignOf(sheet.numberSamples) ?? decimalSignOf(marks);
  const sign = shownSign ?? (sheet.delimiter === ';' ? ',' : '.');
  const members = membersOf(
    sheet,
    rows.map(({ student }) => student),
    roster,
  );
  const plan = planGrades(sheet, { column, decimalSign: sign, scale, history }, rows, members);
  const warnings = [
    ...guess,
    ...(scale ? [] : pointsWarnings(column, rows)),
    ...remarkWarnings(plan, sheet.lms.title),
    ...(sheet.lms.sheet.warnings?.(
      sheet,
      plan.filled,
      plan.edits.map(({ row }) => row),
    ) ?? []),
  ];
  if (shownSign === undefined && plan.edits.some((edit) => edit.column === column.index && edit.value.includes(','))) {
    warnings.push('Marks were written with a decimal comma, as the gradebook has semicolons and shows no decimals.');
  }
  const names = { rows: [sheet.header, ...sheet.students], columns: sheet.nameColumns };
  const bytes = applyEdits(sheet.text, sheet.delimiter, plan.edits, sheet.lms.sheet.dropsNames ? names : undefined);
  return { bytes, filled: plan.filled, warnings: warnings.map((text) => printable(text.replace(/\s+/g, ' '))) };
}

function pointsWarnings({ header, pointsPossible }: GradeColumn, rows: GradedStudent[]): string[] {
  if (pointsPossible === undefined) return [];
  const maxScore = rows.find(({ result }) => result.maxScore !== pointsPossible)?.result.maxScore;
  if (maxScore === undefined) return [];
  return [
    `"${header}" is out of ${pointsPossible}, but the assignment is out of ${maxScore}. Marks were not scaled. Add --scale for that.`,
  ];
}

function remarkWarnings({ remarks }: Plan, lms: string): string[] {
  return Object.entries(headingsFor(lms)).flatMap(([kind, heading]) => {
    const people = remarks.filter(({ remark }) => remark === kind).map(({ who }) => who);
    // Before any marking that may be the whole class, and the report lists them anyway.
    const named = kind === 'pending' && people.length > MAX_PENDING_NAMED ? [`${people.length} students`] : people;
    return people.length > 0 ? [`${heading}: ${named.join('; ')}.`] : [];
  });
}
