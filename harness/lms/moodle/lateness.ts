import type { Arrival } from '../../core/arrival.ts';
import { readDuration } from '../../core/time-words.ts';
import { readWallTime, showWallTime } from '../../core/wall-time.ts';
import type { SheetLayout } from '../../sheets/layout.ts';
import { type Row, valueAt } from '../../sheets/table.ts';
import { STATUS_BREAK } from './sheet.ts';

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

export function whyDueIsIdle(due: number, arrivals: Arrival[]): string | undefined {
  const instead = "Leave out `due` to go by the worksheet's Status";
  if (arrivals.every(({ at, isFlagged }) => at === undefined && !isFlagged))
    return `the worksheet has no time of submission that can be read. ${instead}, or download it in English.`;
  const dues = new Set(arrivals.map((arrival) => arrival.due ?? due));
  const [shared = due] = dues;
  // One extension or override for everybody would look the same, but then too `due` does nothing.
  if (arrivals.length > 1 && dues.size === 1 && shared > due)
    return `the worksheet gives everybody until ${showWallTime(shared)}. ${instead}, or change the date in Moodle.`;
  return undefined;
}
