import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import { type ColumnChoice, chooseColumn, matchingColumns } from './choose-column.ts';
import { decimalSignOf } from './marks.ts';
import { type GradedStudent, type Plan, planMarks, type Remark } from './plan-marks.ts';
import { readSheet, type Sheet } from './read-sheet.ts';
import type { GradeColumn } from './sheet-layout.ts';
import { applyEdits, valueAt } from './table.ts';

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
  fill(rows: GradedStudent[]): FilledGradebook;
}

const HEADINGS: Record<Remark, string> = {
  pending: 'Not filled, as points are still pending',
  absent: 'Not filled, as they are in the export but not in the gradebook',
  ambiguous: 'Not filled, as more than one student has that name or id',
  'other name': 'Not filled, as the gradebook gives that id to someone of another name',
  excused: 'Not filled, as they are excused',
  text: 'Not filled, as the cell holds text that is not a mark',
  'no submission': 'Left as they were, as no submission was matched to them',
  replaced: 'Marks that were replaced',
  'by name': 'Matched by name, as the export and the gradebook use different ids',
};

/** Reads the instructor's own sheet and finds the assignment's column, so that a wrong file fails before grading. */
export function openGradebook(path: string, options: ColumnChoice): Gradebook {
  const bytes = readBytes(path);
  try {
    const sheet = readSheet(bytes);
    const column = chooseColumn(sheet.gradeColumns, options);
    const isNamed = options.column !== undefined || matchingColumns([column], options.assignmentNames).length > 0;
    // Moodle's worksheet is for one assignment, and never names it.
    const guess =
      isNamed || sheet.kind === 'moodle' ? [] : [`"${column.header}" was used, as the only assignment column.`];
    return { column: printable(column.header), fill: (rows) => fill(sheet, column, rows, guess) };
  } catch (error) {
    throw new GradewrightError(printable(`Cannot use the gradebook ${path}: ${reasonOf(error)}.`));
  }
}

function fill(sheet: Sheet, column: GradeColumn, rows: GradedStudent[], earlier: string[]): FilledGradebook {
  const marks = sheet.students.flatMap((row) => sheet.gradeColumns.map(({ index }) => valueAt(row, index)));
  const shownSign = decimalSignOf(sheet.numberSamples) ?? decimalSignOf(marks);
  const sign = shownSign ?? (sheet.delimiter === ';' ? ',' : '.');
  const plan = planMarks(sheet, column.index, sign, rows);
  const warnings = [...earlier, ...pointsWarnings(column, rows), ...remarkWarnings(plan), ...lmsWarnings(sheet, plan)];
  if (shownSign === undefined && plan.edits.some((edit) => edit.value.includes(','))) {
    warnings.push('Marks were written with a decimal comma, as the gradebook has semicolons and shows no decimals.');
  }
  const bytes = applyEdits(sheet.text, sheet.delimiter, plan.edits);
  return { bytes, filled: plan.filled, warnings: warnings.map((text) => printable(text.replace(/\s+/g, ' '))) };
}

function pointsWarnings({ header, pointsPossible }: GradeColumn, rows: GradedStudent[]): string[] {
  if (pointsPossible === undefined) return [];
  const maxScore = rows.find(({ result }) => result.maxScore !== pointsPossible)?.result.maxScore;
  if (maxScore === undefined) return [];
  return [`"${header}" is out of ${pointsPossible}, but the assignment is out of ${maxScore}. Marks were not scaled.`];
}

function remarkWarnings({ remarks }: Plan): string[] {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const people = remarks.filter(({ remark }) => remark === kind).map(({ who }) => who);
    return people.length > 0 ? [`${heading}: ${people.join('; ')}.`] : [];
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
    'Moodle may skip students who were graded before. If its preview does, tick the option that allows updating records modified more recently in Moodle.',
  ];
}
