import type { Lms } from '../lms/adapter.ts';
import { plainFolder } from '../lms/folder/adapter.ts';
import { LMSES } from '../lms/registry.ts';
import type { SheetLayout } from '../sheets/layout.ts';
import { type SheetText, sheetText } from '../sheets/sheet-text.ts';
import { parseRows, possibleDelimiters, type Row } from '../sheets/table.ts';

export interface Sheet extends SheetLayout {
  lms: Lms;
  header: Row;
  text: SheetText;
  delimiter: string;
}

/** A `sep=` line or a title may come before the header. */
const MAX_ROWS_ABOVE_HEADER = 10;

/** Throws an error whose message completes "Cannot use the gradebook: …". */
export function readSheet(bytes: Buffer): Sheet {
  const text = sheetText(bytes);
  const failures: unknown[] = [];
  for (const delimiter of possibleDelimiters(text)) {
    try {
      const layout = findLayout(parseRows(text, delimiter));
      if (layout) return { ...layout, text, delimiter };
    } catch (error) {
      // It may be the fault of a wrong guess at the delimiter.
      failures.push(error);
    }
  }
  throw (
    failures[0] ??
    new Error(
      'no column of student ids (ID, Identifier, Username or OrgDefinedId) was found. Use the sheet as the LMS exports it',
    )
  );
}

function findLayout(rows: Row[]): Omit<Sheet, 'text' | 'delimiter'> | undefined {
  for (const [index, header] of rows.slice(0, MAX_ROWS_ABOVE_HEADER + 1).entries()) {
    const body = rows.slice(index + 1);
    const layout = hasRoomFor(header, body[0]) ? recognised(header, body) : undefined;
    if (!layout) continue;
    // A stray delimiter shifts the cells after it, and a mark would land under another assignment.
    const overlong = body.find((row) => isOverlong(row, header, body));
    if (overlong) throw new Error(`line ${overlong.line} has more cells than the header`);
    if (layout.students.length === 0) throw new Error('it lists no students');
    return { ...layout, header };
  }
  return undefined;
}

function recognised(header: Row, body: Row[]): (SheetLayout & { lms: Lms }) | undefined {
  for (const lms of [...LMSES, plainFolder]) {
    const layout = lms.sheet.recognise(header, body);
    if (layout) return { ...layout, lms };
  }
  return undefined;
}

/** A title has far fewer filled cells than the header below it. */
function hasRoomFor(header: Row, next: Row | undefined): boolean {
  const filled = (row: Row | undefined): number => row?.cells.filter((cell) => cell.value !== '').length ?? 0;
  return filled(header) >= 2 && filled(header) * 2 > filled(next);
}

/** Empty extra cells are harmless only when every row has as many: the shifted cells may be empty too. */
function isOverlong(row: Row, header: Row, body: Row[]): boolean {
  const extra = row.cells.slice(header.cells.length);
  if (extra.length === 0) return false;
  return extra.some((cell) => cell.value !== '') || body.some((other) => other.cells.length < row.cells.length);
}
