import type { Arrival } from '../core/arrival.ts';
import { readDuration } from '../core/time-words.ts';
import { readWallTime } from '../core/wall-time.ts';
import { STATUS_BREAK } from './moodle-layout.ts';
import type { SheetLayout } from './sheet-layout.ts';
import { type Row, valueAt } from './table.ts';

/**
 * From a status such as `Submitted for grading - 2 days 3 hours late - Extension granted until: …`, and the times beside
 * it. In any language, the part with a year is the extension, and any other with a number is the lateness.
 */
export function arrivalIn(sheet: SheetLayout, row: Row): Arrival | undefined {
  const parts = valueAt(row, sheet.statusColumn).split(STATUS_BREAK).slice(1);
  const extension = parts.find((part) => /\d{4}/.test(part));
  const late = parts.find((part) => part !== extension && /\d ?\p{L}/u.test(part));
  const submitted = valueAt(row, sheet.submittedColumn);
  // With nothing handed in, that is how long overdue the work was when the sheet was made.
  if (late !== undefined && submitted === '-' && !/\blate\b/.test(late)) return undefined;
  const at = readWallTime(submitted);
  if (at === undefined && sheet.statusColumn === undefined) return undefined;
  const dueText = extension?.replace(/^\D*[:：]/, '') ?? valueAt(row, sheet.dueColumn);
  const due = readWallTime(dueText);
  return {
    isFlagged: late !== undefined,
    at,
    lateBy: late === undefined ? undefined : readDuration(late),
    due,
    // An empty cell among the due dates is an override that takes the due date away.
    hasUnreadDue:
      due === undefined && (dueText !== '' || sheet.students.some((other) => valueAt(other, sheet.dueColumn) !== '')),
  };
}
