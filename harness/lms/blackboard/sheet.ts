import { parseGrade } from '../../sheets/grade-cells.ts';
import { columnsNamed, headedLayout, type SheetLayout } from '../../sheets/layout.ts';
import type { Row } from '../../sheets/table.ts';

const BLACKBOARD_SUFFIX = / *(\[[^[\]]*\])? *\|\d+$/;

export function blackboardLayout(header: Row, body: Row[]): SheetLayout | undefined {
  if (header.cells.length <= 2 || !header.cells.some(({ value }) => /(\]| )\s*\|\d+$/.test(value))) return undefined;
  const [feedbackColumn] = columnsNamed(header, 'feedbacktolearner feedbacktouser');
  const [feedbackFormatColumn] = columnsNamed(header, 'feedbackformat');
  const plain = { ...headedLayout(header, body), feedbackColumn, feedbackFormatColumn };
  const gradeColumns = plain.gradeColumns
    .filter(({ header }) => BLACKBOARD_SUFFIX.test(header) && !/^(Weighted )?Total \[|: up to /i.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(BLACKBOARD_SUFFIX, ''),
      pointsPossible: parseGrade(/\[[^[\]]*: *([\d.,]+)[^[\]]*\] *\|\d+$/.exec(column.header)?.[1] ?? ''),
    }));
  if (plain.idColumns.length > 0) return { ...plain, gradeColumns };
  // Translated headers keep their order: last name, first name, username.
  if (gradeColumns.some((column) => column.index <= 2)) return undefined;
  return { ...plain, gradeColumns, idColumns: [2], nameColumns: [0, 1] };
}
