import type { SheetText } from './sheet-text.ts';

/** CSV libraries give values but not their places, and one cell must change while every other byte stays. */
export interface Cell {
  /** Unquoted and trimmed, with no-break spaces as plain ones. */
  value: string;
  start: number;
  end: number;
  quoted: boolean;
}

export interface Row {
  line: number;
  cells: Cell[];
}

export interface Edit {
  row: Row;
  column: number;
  value: string;
}

export function valueAt(row: Row | undefined, column: number | undefined): string {
  return row?.cells[column ?? -1]?.value ?? '';
}

/** The delimiter that a `sep=` line names, or else all that spreadsheets use. */
export function possibleDelimiters({ raw, start }: SheetText): string[] {
  const named = /^"?sep=([,;\t|])/i.exec(raw.slice(start, start + 6))?.[1];
  return named ? [named] : [',', ';', '\t', '|'];
}

/** The rows that are not blank. Throws at a quote that never closes, as the cells after it cannot be told apart. */
export function parseRows(text: SheetText, delimiter: string): Row[] {
  const rows: Row[] = [];
  let row: Row = { line: 1, cells: [] };
  for (let position = text.start, line = 1; position <= text.raw.length; ) {
    const cell = cellAt(text, position, delimiter);
    if (!cell) throw new Error(`line ${line} has a quotation mark that is never closed`);
    row.cells.push(cell);
    if (cell.quoted) line += text.raw.slice(cell.start, cell.end).split(/\r\n|\r|\n/).length - 1;
    position = cell.end + (text.raw.startsWith('\r\n', cell.end) ? 2 : 1);
    if (text.raw[cell.end] === delimiter) continue;
    if (row.cells.some(({ value }) => value !== '')) rows.push(row);
    line += 1;
    row = { line, cells: [] };
  }
  return rows;
}

function cellAt({ raw, readable }: SheetText, start: number, delimiter: string): Cell | undefined {
  const isEnd = (index: number): boolean => index >= raw.length || `${delimiter}\r\n`.includes(raw.charAt(index));
  let end = start;
  while (raw[end] === ' ') end += 1;
  const opening = end;
  const quoted = raw[opening] === '"';
  // Two quotes in a row close and reopen, which is how an escaped quote is passed.
  while (raw[end] === '"') {
    end = raw.indexOf('"', end + 1) + 1;
    if (end === 0) return undefined;
  }
  const inside = quoted ? raw.slice(opening + 1, end - 1).replaceAll('""', '"') : '';
  const closing = end;
  while (!isEnd(end)) end += 1;
  const after = raw.slice(closing, end);
  // A lost closing quote makes the next opening one close the cell, swallowing the rows between.
  if (after.trim() !== '' && /[\r\n]/.test(inside)) return undefined;
  const value = readable(inside + after).replace(/\p{Zs}/gu, ' ');
  return { value: value.trim(), start, end, quoted };
}

/** `value` must be ASCII. `drop` leaves some columns out of some rows. */
export function applyEdits(
  text: SheetText,
  delimiter: string,
  edits: Edit[],
  drop?: { rows: Row[]; columns: number[] },
): Uint8Array {
  const widths = new Map<Row, number>();
  const changes = edits
    .toSorted((left, right) => left.column - right.column)
    .map(({ row, column, value }) => {
      const cell = row.cells[column];
      const rowEnd = row.cells.at(-1)?.end ?? 0;
      // Some spreadsheets drop the empty cells at the end of a row.
      const padding = cell ? '' : delimiter.repeat(column + 1 - (widths.get(row) ?? row.cells.length));
      if (!cell) widths.set(row, column + 1);
      const needsQuotes = cell?.quoted || value.includes(delimiter) || /["\r\n]/.test(value);
      const written = padding + (needsQuotes ? `"${value.replaceAll('"', '""')}"` : value);
      return { start: cell?.start ?? rowEnd, end: cell?.end ?? rowEnd, written };
    });
  const cuts = (drop?.rows ?? []).flatMap(({ cells }) => {
    const firstKept = cells.findIndex((_, column) => !drop?.columns.includes(column));
    return cells.flatMap(({ start, end }, column) => {
      // A cell goes with the delimiter before it, unless nothing is kept before it.
      const shift = column < firstKept ? { start, end: end + 1 } : { start: start - 1, end };
      return drop?.columns.includes(column) ? [{ ...shift, written: '' }] : [];
    });
  });
  let [edited, position] = ['', 0];
  for (const { start, end, written } of [...changes, ...cuts].sort((left, right) => left.start - right.start)) {
    edited += text.raw.slice(position, start) + written;
    position = end;
  }
  return text.toBytes(edited + text.raw.slice(position));
}
