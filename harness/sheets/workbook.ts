import { stringify } from 'csv-stringify/sync';
import { unzipSync } from 'fflate';
import { readSheet } from 'read-excel-file/universal';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import { showWallTime } from '../core/wall-time.ts';

const MAX_UNPACKED_MEGABYTES = 50;

/** A CSV file as it is, or the first sheet of an .xlsx workbook as CSV. */
export async function readAsCsv(path: string): Promise<Buffer> {
  const bytes = readBytes(path);
  if (bytes.toString('latin1', 0, 4) !== 'PK\x03\x04') return bytes;
  try {
    const sizes = new Map<string, number>();
    unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
    if (!sizes.has('xl/workbook.xml')) return bytes;
    if ([...sizes.values()].reduce((sum, size) => sum + size) > MAX_UNPACKED_MEGABYTES * 2 ** 20)
      throw new Error(`it unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB`);
    const rows = await readSheet(new Uint8Array(bytes).buffer, 1, { trim: false });
    const cast = {
      // A workbook's times are fractions of a day, and may fall just short of the minute.
      date: (date: Date): string => showWallTime(date.getTime() + 500),
      boolean: String,
    };
    return Buffer.from(stringify(rows, { cast }));
  } catch (error) {
    throw new GradewrightError(printable(`Cannot read the workbook ${path}: ${reasonOf(error)}. Save it as CSV.`));
  }
}
