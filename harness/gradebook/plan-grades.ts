import { roundPoints, type Totals } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import { formatGrade, isExcused, isUngraded, parseGrade } from '../sheets/grade-cells.ts';
import type { GradeColumn } from '../sheets/layout.ts';
import { plainWordsOf, spellingsOf } from '../sheets/names.ts';
import { type Edit, type Row, valueAt } from '../sheets/table.ts';
import { commentEdits } from './comment-cell.ts';
import { idIn, nameIn, type SheetMismatch } from './match-students.ts';
import type { Membership } from './members.ts';
import type { Sheet } from './read-sheet.ts';

export interface GradedStudent {
  student: Student;
  result: Totals;
  feedback?: string;
}

export type Remark =
  | SheetMismatch
  | 'pending'
  | 'excused'
  | 'text'
  | 'locked'
  | 'above maximum'
  | 'changed in LMS'
  | 'comment kept'
  | 'zero'
  | 'replaced'
  | 'by name'
  | 'may be a group'
  | 'no submission';

/** By a row's id: the mark that it had before we filled it, and each that we have given it since. */
export type FillHistory = Map<string, number[]>;

export interface Plan {
  edits: Edit[];
  /** Counts the cells that already held the right mark too. */
  filled: number;
  /** Who the instructor should be told about, and why. */
  remarks: { remark: Remark; who: string }[];
}

export interface Filling {
  column: GradeColumn;
  decimalSign: string;
  /** Whether a score becomes the same share of the column's points. */
  scale: boolean;
  /** It is added to. */
  history: FillHistory;
}

/** `members` has the rows of each of `graded`. */
export function planGrades(sheet: Sheet, filling: Filling, graded: GradedStudent[], members: Membership[][]): Plan {
  const { column, decimalSign, scale, history } = filling;
  const { pointsPossible } = column;
  const { isLocked, skips = [] } = sheet.lms.sheet;
  const plan: Plan = { edits: [], filled: 0, remarks: [] };
  const placed = graded.flatMap((each, at) => (members[at] ?? []).map((match) => ({ ...each, match })));
  for (const { student, result, feedback, match } of placed) {
    const remarkOn = (remark: Remark, detail: string = ''): void => {
      const listed = remark === 'pending' && match.row && nameIn(sheet, match.row);
      const who = match.member ? `${match.member}, of ${student.name}` : labelOf(listed || student.name, student.id);
      plan.remarks.push({ remark, who: who + detail });
    };
    const { row } = match;
    const old = valueAt(row, column.index);
    const factor = scale && pointsPossible !== undefined && result.maxScore > 0 ? pointsPossible / result.maxScore : 1;
    const [score, oldScore] = [roundPoints(result.score * factor), parseGrade(old)];
    const value = formatGrade(score, decimalSign);
    const key = row ? `${column.header} ${anyIdIn(sheet, row)}` : '';
    const known = history.get(key);
    if (!row) remarkOn(match.why);
    else if (isExcused(old)) remarkOn('excused');
    else if (result.pending > 0) remarkOn('pending');
    // Unknown text may be "excused" in another language, or Canvas's N/A for work that was not assigned.
    else if (!isUngraded(old) && oldScore === undefined) remarkOn('text', ` has "${old}"`);
    else if (isLocked?.(sheet, row)) remarkOn('locked');
    else if (skips.includes('above maximum') && score > (pointsPossible ?? score))
      remarkOn('above maximum', ` has ${value}`);
    else if (known && oldScore !== undefined && oldScore !== score && !known.includes(oldScore))
      remarkOn('changed in LMS', ` has ${old}, and ${value} here`);
    else {
      plan.filled += 1;
      history.set(key, [...new Set([...(known ?? []), oldScore ?? score, score])]);
      if (match.by === 'name') remarkOn('by name');
      if (!match.member && mayBeGroup(sheet, row, student))
        remarkOn('may be a group', ` went to ${nameIn(sheet, row)}`);
      const comment = feedback === undefined ? [] : commentEdits(sheet, row, feedback);
      if (!comment) remarkOn('comment kept');
      plan.edits.push(...(comment ?? []));
      if (oldScore === score) continue;
      if (skips.includes('zero') && score === 0) remarkOn('zero');
      if (!isUngraded(old)) remarkOn('replaced', ` from ${old} to ${value}`);
      plan.edits.push({ row, column: column.index, value });
    }
  }
  const matched = new Set(placed.map(({ match }) => match.row));
  for (const row of sheet.students.filter((candidate) => !matched.has(candidate) && isPerson(sheet, candidate))) {
    plan.remarks.push({ remark: 'no submission', who: labelOf(nameIn(sheet, row), anyIdIn(sheet, row)) });
  }
  return plan;
}

/** A group's file may have the group's name and one member's id. */
function mayBeGroup(sheet: Sheet, row: Row, { id, name }: Student): boolean {
  const listed = nameIn(sheet, row);
  return (
    sheet.lms.export.ids === 'member' &&
    name !== id &&
    listed !== '' &&
    !spellingsOf(listed).includes(plainWordsOf(name).join(''))
  );
}

function anyIdIn(sheet: Sheet, row: Row): string {
  return sheet.idColumns.map((column) => idIn(sheet, row, column)).find((id) => id !== '') ?? '';
}

/** A sheet may have a row of posting policies, and one for a test student. */
function isPerson(sheet: Sheet, row: Row): boolean {
  const name = nameIn(sheet, row);
  return (name !== '' || anyIdIn(sheet, row) !== '') && !sheet.lms.sheet.isTestStudent?.(name);
}

function labelOf(name: string, id: string): string {
  return name === '' || id === '' || name === id ? name || id : `${name} (${id})`;
}
