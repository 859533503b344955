import { parseGrade } from '../../sheets/grade-cells.ts';
import { columnsNamed, headedLayout, type SheetLayout } from '../../sheets/layout.ts';
import { type Row, valueAt } from '../../sheets/table.ts';

const CANVAS_ID = / *\(\d+\)$/;
const CANVAS_TOTAL = /(Current|Final|Override) (Score|Points|Grade)( \(.*\))?$/;

export function canvasLayout(header: Row, body: Row[]): SheetLayout | undefined {
  const has = (name: string): boolean => columnsNamed(header, name).length > 0;
  if (!has('id') || !(has('section') || header.cells.some(({ value }) => CANVAS_ID.test(value)))) return undefined;
  const plain = headedLayout(header, body);
  const pointsRow = plain.students.find((row) => row.cells.some((cell) => /^points possible$/i.test(cell.value)));
  const columns = plain.gradeColumns
    .filter(({ header }) => !CANVAS_TOTAL.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(CANVAS_ID, ''),
      pointsPossible: parseGrade(valueAt(pointsRow, column.index)),
    }));
  // A column without an id or points is the instructor's notes, unless the sheet only resembles Canvas's.
  const assignments = columns.filter((column) => CANVAS_ID.test(column.header) || column.pointsPossible !== undefined);
  return {
    ...plain,
    gradeColumns: assignments.length > 0 || pointsRow ? assignments : columns,
    students: plain.students.filter((row) => row !== pointsRow),
    numberSamples: pointsRow?.cells.map((cell) => cell.value) ?? [],
  };
}
