import { decode } from '../core/decode.ts';

/**
 * A file as a string with one character per code unit, so that it goes back to the very same bytes whatever its
 * encoding. Delimiters, quotes and marks are ASCII, and are the same in that form.
 */
export interface SheetText {
  raw: string;
  /** Where the text begins, after any byte-order mark. */
  start: number;
  readable(part: string): string;
  toBytes(raw: string): Uint8Array;
}

const SAVE_AS_CSV = 'Save it as CSV, or download it again as CSV';

/** Throws an error whose message completes "Cannot use the file: …". */
export function sheetText(bytes: Buffer): SheetText {
  const signature = bytes.toString('latin1', 0, 4);
  if (signature === 'PK\x03\x04' || signature === '\xd0\xcf\x11\xe0') {
    throw new Error(`it is a workbook (.xls, .ods) or a zip, not a CSV or .xlsx file. ${SAVE_AS_CSV}`);
  }
  const { encoding } = decode(bytes);
  const isWide = encoding === 'utf-16le' || encoding === 'utf-16be';
  if (isWide && bytes.length % 2 === 1) throw new Error('it is UTF-16 text that was cut short');
  const inOrder = (units: Buffer): Buffer => (encoding === 'utf-16be' ? Buffer.from(units).swap16() : units);
  const units = isWide ? 'utf16le' : 'latin1';
  const raw = inOrder(bytes).toString(units);
  if (raw.includes('\0')) throw new Error(`it is not text. ${SAVE_AS_CSV}`);
  if (raw.trim() === '') throw new Error('it is empty');
  return {
    raw,
    start: /^(?:\uFEFF|ï»¿)*/.exec(raw)?.[0].length ?? 0,
    readable: (part) => (isWide || !/[\x80-\xff]/.test(part) ? part : decode(Buffer.from(part, 'latin1')).text),
    toBytes: (edited) => inOrder(Buffer.from(edited, units)),
  };
}
