import type { Totals } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import { formatMark, isExcused, isUnmarked, parseMark } from './marks.ts';
import { idIn, matchStudents, nameIn, type SheetMismatch } from './match-students.ts';
import { squashed } from './names.ts';
import type { SheetLayout } from './sheet-layout.ts';
import { type Edit, type Row, valueAt } from './table.ts';

export interface GradedStudent {
  student: Student;
  result: Totals;
}

export type Remark = SheetMismatch | 'pending' | 'excused' | 'text' | 'replaced' | 'by name' | 'no submission';

export interface Plan {
  edits: Edit[];
  /** Counts the cells that already held the right mark too. */
  filled: number;
  /** Who the instructor should be told about, and why. */
  remarks: { remark: Remark; who: string }[];
}

export function planMarks(sheet: SheetLayout, column: number, decimalSign: string, graded: GradedStudent[]): Plan {
  const plan: Plan = { edits: [], filled: 0, remarks: [] };
  const matches = matchStudents(
    sheet,
    graded.map(({ student }) => student),
  );
  for (const [index, match] of matches.entries()) {
    const { student, result } = graded[index] as GradedStudent;
    const remarkOn = (remark: Remark, detail: string = ''): void => {
      plan.remarks.push({ remark, who: labelOf(student.name, student.id) + detail });
    };
    const old = valueAt(match.row, column);
    const value = formatMark(result.score, decimalSign);
    if (!match.row) remarkOn(match.why);
    else if (isExcused(old)) remarkOn('excused');
    else if (result.pending > 0) remarkOn('pending');
    // Unknown text may be "excused" in another language, or Canvas's N/A for work that was not assigned.
    else if (!isUnmarked(old) && parseMark(old) === undefined) remarkOn('text', ` has "${old}"`);
    else {
      plan.filled += 1;
      if (match.by === 'name') remarkOn('by name');
      if (parseMark(old) === parseMark(value)) continue;
      if (!isUnmarked(old)) remarkOn('replaced', ` from ${old} to ${value}`);
      plan.edits.push({ row: match.row, column, value });
    }
  }
  const matched = new Set(matches.map((match) => match.row));
  for (const row of sheet.students.filter((candidate) => !matched.has(candidate) && isPerson(sheet, candidate))) {
    plan.remarks.push({ remark: 'no submission', who: labelOf(nameIn(sheet, row), anyIdIn(sheet, row)) });
  }
  return plan;
}

function anyIdIn(sheet: SheetLayout, row: Row): string {
  return sheet.idColumns.map((column) => idIn(sheet, row, column)).find((id) => id !== '') ?? '';
}

/** Canvas adds a row of posting policies, and one for its test student. */
function isPerson(sheet: SheetLayout, row: Row): boolean {
  const name = nameIn(sheet, row);
  return (name !== '' || anyIdIn(sheet, row) !== '') && !(sheet.kind === 'canvas' && squashed(name) === 'studenttest');
}

function labelOf(name: string, id: string): string {
  return name === '' || id === '' || name === id ? name || id : `${name} (${id})`;
}
