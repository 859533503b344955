import { squashed } from './names.ts';
import type { Row } from './table.ts';

export interface GradeColumn {
  index: number;
  header: string;
  /** The header without the id and the points that the LMS adds. */
  title: string;
  pointsPossible?: number;
}

export interface SheetLayout {
  /** The one that the LMS's own export uses comes first. */
  idColumns: number[];
  nameColumns: number[];
  sectionColumn?: number;
  gradeColumns: GradeColumn[];
  students: Row[];
  /** Cells outside the students' rows that show how the sheet writes numbers. */
  numberSamples: string[];
  /** When each grade was last changed. */
  modifiedColumn?: number;
  /** Those that may hold each student's group. */
  groupColumns?: number[];
  /** Whether the work was late, when it was due and handed in, and whether its grade can be changed. */
  statusColumn?: number;
  dueColumn?: number;
  submittedColumn?: number;
  changeableColumn?: number;
  /** Where a comment for the student goes, and where the LMS wants to be told that it is HTML. */
  feedbackColumn?: number;
  feedbackFormatColumn?: number;
}

const ID_HEADERS =
  'id username orgdefinedid studentid userid idnumber studentnumber sisuserid sisloginid login email emailaddress';
const NAME_HEADERS = 'student name fullname studentname firstname lastname surname';
const OTHER_HEADERS =
  'section sections group integrationid rootaccount lastaccess availability institution department endoflineindicator';

/** The columns with these headers, which are given in lower case with no spaces, and parted by spaces. */
export function columnsNamed(header: Row, names: string): number[] {
  const keys = header.cells.map(({ value }) => squashed(value));
  return names.split(' ').flatMap((name) => keys.flatMap((key, index) => (key === name ? [index] : [])));
}

/** What the usual English headers say. Every other column is taken for one of grades. */
export function headedLayout(header: Row, body: Row[]): SheetLayout {
  const idColumns = columnsNamed(header, ID_HEADERS);
  const nameColumns = columnsNamed(header, NAME_HEADERS).sort((left, right) => left - right);
  const identity = [...idColumns, ...nameColumns, ...columnsNamed(header, OTHER_HEADERS)];
  const gradeColumns = header.cells
    .map(({ value }, index): GradeColumn => ({ index, header: value, title: value }))
    .filter((column) => column.header !== '' && !identity.includes(column.index));
  const [sectionColumn] = columnsNamed(header, 'section sections');
  return { idColumns, nameColumns, sectionColumn, gradeColumns, students: body, numberSamples: [] };
}
