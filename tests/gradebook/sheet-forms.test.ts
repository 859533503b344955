import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { GradewrightError } from '../../harness/core/errors.ts';
import { zipOf } from '../support/zips.ts';
import { canvasSheet, fillSheet, graded } from './sheets.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const ONE = [graded('101', 'onestudent', 140.5)];

function european(sheet: string): string {
  return stringify(parse(sheet), { delimiter: ';' }).replaceAll('.', ',');
}

test.each<[string, (sheet: string) => string | Buffer]>([
  ['a byte-order mark and CRLF', (sheet) => `\uFEFF${sheet.replaceAll('\n', '\r\n')}`],
  ['CR and no last line end', (sheet) => sheet.trimEnd().replaceAll('\n', '\r')],
  ['semicolons and decimal commas', european],
  ['semicolons and decimal points', (sheet) => stringify(parse(sheet), { delimiter: ';' })],
  ['a sep= line', (sheet) => `sep=;\n${european(sheet)}`],
  ['a title and blank rows', (sheet) => `Course,Fall\n\n${sheet},,,\n\n`],
  ['every cell quoted', (sheet) => stringify(parse(sheet), { quoted: true, quoted_empty: true })],
  ['UTF-16 with tabs', (sheet) => iconv.encode(stringify(parse(sheet), { delimiter: '\t' }), 'utf-16')],
  ['big-endian UTF-16', (sheet) => iconv.encode(sheet, 'utf-16be', { addBOM: true })],
  ['Windows-1252', (sheet) => iconv.encode(sheet, 'windows-1252')],
  ['Shift JIS', (sheet) => iconv.encode(sheet.replaceAll('Été', '表ポ'), 'shift_jis')],
])('only the mark changes in a sheet with %s', (_, save) => {
  expect(fillSheet(save(canvasSheet('', '7.25')), ONE).bytes).toEqual(Buffer.from(save(canvasSheet('140.5', '7.25'))));
});

test('a row that lost its empty last cells is padded', () => {
  expect(fillSheet('ID,Quiz,Dice Game\n101\n', ONE).text).toBe('ID,Quiz,Dice Game\n101,,140.5\n');
});

test.each([
  [zipOf({ 'xl/workbook.xml': '' }), /sheet\.csv: it is a workbook .*Save it as CSV/],
  ['', /it is empty/],
  ['Name,Dice Game\nStudent One,\n', /no column of student ids/],
  ['ID,Dice Game\n', /lists no students/],
  [canvasSheet('', '').replace('One, Student"', 'One, Student'), /line 4 has a quotation mark/],
  [canvasSheet('', '').replace('s1,Été', 's1,A, B'), /line 4 has more cells than the header/],
])('a sheet that cannot be trusted is refused (%#)', (sheet, message) => {
  expect(() => fillSheet(sheet, ONE)).toThrow(message);
});

test('whatever the other cells hold, they stay', () => {
  const note = fc.string({ unit: fc.constantFrom('a', 'é', '学', ',', ';', '"', '\n', '\r\n', '\t', ' ') });
  const property = fc.property(
    fc.array(note, { minLength: 1 }),
    fc.constantFrom(',', ';', '\t'),
    (notes, delimiter) => {
      const sheet = (marked: boolean): string => {
        const rows = notes.map((text, index) => [text, `${index + 1}`, marked ? `${index}` : '', text]);
        return stringify([['Section', 'ID', 'Dice Game (1)', 'Notes'], ...rows], { delimiter });
      };
      const rows = notes.map((_, index) => graded(`${index + 1}`, 'Student', index));
      expect(fillSheet(sheet(false), rows).text).toBe(sheet(true));
    },
  );
  fc.assert(property, SEEDED);
});

test('any bytes give a sheet or a clear error, and no rows change nothing', () => {
  const damaged = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 10, 13, 34, 44, 59, 0xff))).map((changes) => {
    const bytes = Buffer.from(canvasSheet('', 'EX'));
    for (const [position, value] of changes) bytes[position % bytes.length] = value;
    return bytes;
  });
  const property = fc.property(fc.oneof(fc.uint8Array(), damaged), (bytes) => {
    try {
      fillSheet(bytes, ONE);
    } catch (error) {
      expect(error).toBeInstanceOf(GradewrightError);
      expect(String(error)).not.toMatch(/undefined|is not a function/);
      return;
    }
    expect(fillSheet(bytes, []).bytes).toEqual(Buffer.from(bytes));
  });
  fc.assert(property, SEEDED);
});
