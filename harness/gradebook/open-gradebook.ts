import type { Arrival } from '../core/arrival.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import type { Student } from '../core/submission.ts';
import { type ColumnChoice, chooseColumn, matchingColumns } from './choose-column.ts';
import { decimalSignOf } from './marks.ts';
import { idIn, nameIn } from './match-students.ts';
import { membersOf } from './members.ts';
import { arrivalIn } from './moodle-status.ts';
import { type FillHistory, type GradedStudent, type Plan, planMarks, type Remark } from './plan-marks.ts';
import { readSheet, type Sheet } from './read-sheet.ts';
import type { Roster } from './roster.ts';
import type { GradeColumn } from './sheet-layout.ts';
import { applyEdits, type Row, valueAt } from './table.ts';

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
const HEADINGS: Record<Remark, string> = {
  pending: 'Not filled, as points are still pending',
  absent: 'Not filled, as they are in the export but not in the gradebook',
  ambiguous: 'Not filled, as more than one student or group has that name or id',
  'other name':
    'Not filled, as the gradebook gives that id to someone of another name. If it is a group, give --roster',
  excused: 'Not filled, as they are excused',
  text: 'Not filled, as the cell holds text that is not a mark',
  locked: 'Not filled, as Moodle says that their grade cannot be changed',
  'above maximum': 'Not filled, as Moodle skips a mark above its maximum',
  'changed in LMS': 'Kept, as the mark was changed in the LMS after we wrote it. Empty the cell to have it filled',
  'comment kept':
    'Their comment was left as it was, as our last feedback in it cannot be told from what a person wrote. Delete ours from the cell to have it written again',
  zero: "Given 0, which Moodle's newest code may skip in a worksheet. After the upload, see that they have a grade",
  'may be a group': 'Filled for one person, though the name differs. If it is a group, give --roster',
  'no submission': 'Left as they were, as no submission was matched to them',
  replaced: 'Marks that were replaced',
  'by name': 'Matched by name, as the export and the gradebook use different ids',
};

/** Reads the instructor's own sheet and finds the assignment's column, so that a wrong file fails before grading. */
export function openGradebook(path: string, options: GradebookOptions, bytes: Buffer = readBytes(path)): Gradebook {
  try {
    const sheet = readSheet(bytes);
    const column = chooseColumn(sheet.gradeColumns, options);
    const isNamed = options.column !== undefined || matchingColumns([column], options.assignmentNames).length > 0;
    // Moodle's worksheet is for one assignment, and never names it.
    const guess =
      isNamed || sheet.kind === 'moodle' ? [] : [`"${column.header}" was used, as the only assignment column.`];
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
              arrival: arrivalIn(sheet, row),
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
  const plan = planMarks(sheet, { column, decimalSign: sign, scale, history }, rows, members);
  const warnings = [
    ...guess,
    ...(scale ? [] : pointsWarnings(column, rows)),
    ...remarkWarnings(plan),
    ...lmsWarnings(sheet, plan),
  ];
  if (shownSign === undefined && plan.edits.some((edit) => edit.column === column.index && edit.value.includes(','))) {
    warnings.push('Marks were written with a decimal comma, as the gradebook has semicolons and shows no decimals.');
  }
  // Brightspace's help says to import no names.
  const names = { rows: [sheet.header, ...sheet.students], columns: sheet.nameColumns };
  const bytes = applyEdits(sheet.text, sheet.delimiter, plan.edits, sheet.kind === 'brightspace' ? names : undefined);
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

function remarkWarnings({ remarks }: Plan): string[] {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const people = remarks.filter(({ remark }) => remark === kind).map(({ who }) => who);
    // Before any marking that may be the whole class, and the report lists them anyway.
    const named = kind === 'pending' && people.length > MAX_PENDING_NAMED ? [`${people.length} students`] : people;
    return people.length > 0 ? [`${heading}: ${named.join('; ')}.`] : [];
  });
}

function lmsWarnings(sheet: Sheet, plan: Plan): string[] {
  if (sheet.kind === 'brightspace' && sheet.nameColumns.length === 0 && plan.filled === 0) {
    return ["Brightspace's submissions can only be matched by name. Export the grades with First Name and Last Name."];
  }
  if (sheet.kind !== 'moodle') return [];
  if (sheet.modifiedColumn === undefined) {
    return ['Moodle refuses a worksheet without its "Last modified (grade)" column. Download it again.'];
  }
  // Moodle compares that date with its own, and cannot read it once it is translated.
  if (plan.edits.every(({ row }) => !/\d/.test(valueAt(row, sheet.modifiedColumn)))) return [];
  return [
    'Moodle may skip students who were graded before. If its preview does, download the worksheet afresh and fill that. Letting an old one update newer records also puts back the old grades and comments of other students.',
  ];
}
