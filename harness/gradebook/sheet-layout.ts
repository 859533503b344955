import { parseMark } from './marks.ts';
import { squashed } from './names.ts';
import { type Row, valueAt } from './table.ts';

export interface GradeColumn {
  index: number;
  header: string;
  /** The header without the id and the points that the LMS adds. */
  title: string;
  pointsPossible?: number;
}

export interface SheetLayout {
  kind: 'canvas' | 'moodle' | 'blackboard' | 'brightspace' | 'plain';
  /** The one that the LMS's own export uses comes first. */
  idColumns: number[];
  nameColumns: number[];
  sectionColumn?: number;
  gradeColumns: GradeColumn[];
  students: Row[];
  /** Cells outside the students' rows that show how the sheet writes numbers. */
  numberSamples: string[];
  /** Moodle's "Last modified (grade)". */
  modifiedColumn?: number;
  /** Those that may be Moodle's "Group". */
  groupColumns?: number[];
  /** Moodle's "Status", "Due date", "Last modified (submission)" and "Grade can be changed". */
  statusColumn?: number;
  dueColumn?: number;
  submittedColumn?: number;
  changeableColumn?: number;
  /** Where a comment for the student goes, and where Blackboard wants to be told that it is HTML. */
  feedbackColumn?: number;
  feedbackFormatColumn?: number;
}

const ID_HEADERS =
  'id username orgdefinedid studentid userid idnumber studentnumber sisuserid sisloginid login email emailaddress';
const NAME_HEADERS = 'student name fullname studentname firstname lastname surname';
const OTHER_HEADERS =
  'section sections group integrationid rootaccount lastaccess availability institution department endoflineindicator';

const CANVAS_ID = / *\(\d+\)$/;
const CANVAS_TOTAL = /(Current|Final|Override) (Score|Points|Grade)( \(.*\))?$/;
const BLACKBOARD_SUFFIX = / *(\[[^[\]]*\])? *\|\d+$/;
const BRIGHTSPACE_SUFFIX = /[ _]+Points[ _]+Grade *(<.*>)?$/i;

/** Recognises a Canvas, Blackboard, Brightspace or home-made sheet, if `header` is its header row. */
export function headedLayout(header: Row, body: Row[]): SheetLayout | undefined {
  const headers = header.cells.map((cell) => cell.value);
  const keys = headers.map(squashed);
  const columnsNamed = (names: string): number[] =>
    names.split(' ').flatMap((name) => keys.flatMap((key, index) => (key === name ? [index] : [])));
  const idColumns = columnsNamed(ID_HEADERS);
  const nameColumns = columnsNamed(NAME_HEADERS).sort((left, right) => left - right);
  const identity = [...idColumns, ...nameColumns, ...columnsNamed(OTHER_HEADERS)];
  const others = headers
    .map((text, index): GradeColumn => ({ index, header: text, title: text }))
    .filter((column) => column.header !== '' && !identity.includes(column.index));
  const plain: SheetLayout = {
    kind: 'plain',
    idColumns,
    nameColumns,
    sectionColumn: columnsNamed('section sections')[0],
    gradeColumns: others,
    students: body,
    numberSamples: [],
  };

  if (headers.length < 2) return undefined;
  if (headers.length > 2 && headers.some((text) => /(\]| )\s*\|\d+$/.test(text))) {
    const [feedbackColumn] = columnsNamed('feedbacktolearner feedbacktouser');
    const [feedbackFormatColumn] = columnsNamed('feedbackformat');
    return blackboardLayout({ ...plain, feedbackColumn, feedbackFormatColumn });
  }
  if (idColumns.length === 0) return undefined;
  if (headers.some((text) => BRIGHTSPACE_SUFFIX.test(text)) || keys.includes('endoflineindicator')) {
    return brightspaceLayout(plain);
  }
  const isCanvas = keys.includes('id') && (keys.includes('section') || headers.some((text) => CANVAS_ID.test(text)));
  return isCanvas ? canvasLayout(plain) : plain;
}

function canvasLayout(plain: SheetLayout): SheetLayout {
  const pointsRow = plain.students.find((row) => row.cells.some((cell) => /^points possible$/i.test(cell.value)));
  const columns = plain.gradeColumns
    .filter(({ header }) => !CANVAS_TOTAL.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(CANVAS_ID, ''),
      pointsPossible: parseMark(valueAt(pointsRow, column.index)),
    }));
  // A column without an id or points is the instructor's notes, unless the sheet only resembles Canvas's.
  const assignments = columns.filter((column) => CANVAS_ID.test(column.header) || column.pointsPossible !== undefined);
  return {
    ...plain,
    kind: 'canvas',
    gradeColumns: assignments.length > 0 || pointsRow ? assignments : columns,
    students: plain.students.filter((row) => row !== pointsRow),
    numberSamples: pointsRow?.cells.map((cell) => cell.value) ?? [],
  };
}

function blackboardLayout(plain: SheetLayout): SheetLayout | undefined {
  const gradeColumns = plain.gradeColumns
    .filter(({ header }) => BLACKBOARD_SUFFIX.test(header) && !/^(Weighted )?Total \[|: up to /i.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(BLACKBOARD_SUFFIX, ''),
      pointsPossible: parseMark(/\[[^[\]]*: *([\d.,]+)[^[\]]*\] *\|\d+$/.exec(column.header)?.[1] ?? ''),
    }));
  if (plain.idColumns.length > 0) return { ...plain, kind: 'blackboard', gradeColumns };
  // Translated headers keep their order: last name, first name, username.
  if (gradeColumns.some((column) => column.index <= 2)) return undefined;
  return { ...plain, kind: 'blackboard', gradeColumns, idColumns: [2], nameColumns: [0, 1] };
}

function brightspaceLayout(plain: SheetLayout): SheetLayout {
  const gradeColumns = plain.gradeColumns
    .filter(({ header }) => BRIGHTSPACE_SUFFIX.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(BRIGHTSPACE_SUFFIX, ''),
      pointsPossible: parseMark(/MaxPoints: *([\d.,]+)/i.exec(column.header)?.[1] ?? ''),
    }));
  return { ...plain, kind: 'brightspace', gradeColumns };
}
