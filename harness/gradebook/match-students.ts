import type { Student } from '../core/submission.ts';
import { holdsName, isSameName, mayBeSamePerson, spellingsOf } from '../sheets/names.ts';
import { type Row, valueAt } from '../sheets/table.ts';
import type { Sheet } from './read-sheet.ts';

/** A student's row, or why none can be trusted. */
export type Match = { row: Row; by: 'id' | 'name' } | { row?: undefined; why: SheetMismatch };
export type SheetMismatch = 'absent' | 'ambiguous' | 'other name';

/** One match for each student, in their order. No row goes to two students. */
export function matchStudents(sheet: Sheet, named: Student[]): Match[] {
  const students = asListed(sheet, named);
  // One column serves the whole class, so that a number from one id system is never looked up in another.
  const byColumn = sheet.idColumns.map((column) => matchByIds(sheet, column, students));
  // An LMS's export has the ids of the first column. Folders may be named by any.
  const isExport = !students.every(hasOnlyAName) && byColumn.every((each) => found(each) <= found(byColumn[0] ?? []));
  const byId = bestOf(isExport ? byColumn.slice(0, 1) : byColumn);
  const byName = found(byId) === 0 ? matchByNames(sheet, students) : [];
  // Where the export has the sheet's own ids, a missing id is a missing student.
  const idsDiffer = sheet.lms.sheet.hasOtherIds;
  const matches = byId.map((match, index): Match => {
    const student = students[index] as Student;
    const isOpen = !match.row && match.why !== 'ambiguous' && (idsDiffer || hasOnlyAName(student));
    return (isOpen && byName[index]) || match;
  });
  return withoutSharedRows(matches);
}

/** The way of matching that finds the most rows. Where two that find as many disagree, neither is trusted. */
export function bestOf(ways: Match[][]): Match[] {
  const most = Math.max(...ways.map(found));
  const [best = [], ...rivals] = ways.filter((matches) => found(matches) === most);
  return best.map((match, at) =>
    match.row && rivals.some((rival) => rival[at]?.row && rival[at].row !== match.row) ? { why: 'ambiguous' } : match,
  );
}

function found(matches: Match[]): number {
  return matches.filter((match) => match.row).length;
}

export function withoutSharedRows<Each extends Match>(matches: Each[]): Each[] {
  const claimants = indexBy(matches, (match) => (match.row ? [String(match.row.line)] : []));
  return matches.map((match) =>
    match.row && claimants.get(String(match.row.line))?.length !== 1
      ? { ...match, row: undefined, why: 'ambiguous' }
      : match,
  );
}

export function nameIn(sheet: Sheet, row: Row): string {
  return sheet.nameColumns
    .map((column) => valueAt(row, column))
    .join(' ')
    .trim();
}

export function idIn(sheet: Sheet, row: Row, column: number | undefined = sheet.idColumns[0]): string {
  const value = valueAt(row, column);
  const { splitId } = sheet.lms.sheet;
  if (splitId && column === sheet.idColumns[0]) return splitId(value).id;
  // An LMS or a spreadsheet writes `#123`, `="123"` or `'123` to keep an id from becoming a number.
  return value.replace(/^="(.*)"$/, '$1').replace(/^[#']/, '');
}

function asListed(sheet: Sheet, students: Student[]): Student[] {
  if (!sheet.lms.sheet.asListed) return students;
  const ids = new Set(
    sheet.idColumns.flatMap((column) => sheet.students.map((row) => looseId(idIn(sheet, row, column)))),
  );
  return sheet.lms.sheet.asListed(students, {
    hasId: (id) => ids.has(looseId(id)),
    names: sheet.students.map((row) => nameIn(sheet, row)),
    hasNames: sheet.nameColumns.length > 0,
  });
}

/** As in a plain folder, whose names may be ids, usernames or people's names. */
function hasOnlyAName(student: Student): boolean {
  return student.name === student.id;
}

function matchByIds(sheet: Sheet, column: number, students: Student[]): Match[] {
  const rowsById = indexBy(sheet.students, (row) => [looseId(idIn(sheet, row, column))]);
  const candidates = students.map((student) => {
    const similar = rowsById.get(looseId(student.id)) ?? [];
    const exact = similar.filter((row) => idIn(sheet, row, column) === student.id);
    return { student, rows: exact.length > 0 ? exact : similar };
  });
  // Teams may be numbered apart from participants. Part of a name, as in team Lee and Ann Lee, is proof only in a class of people.
  const people = candidates.filter(({ student, rows: [row] }) => row && isNamedIn(sheet, row, student));
  const isLenient = sheet.lms.export.ids !== 'person or team' || people.length * 2 > students.length;
  return candidates.map(({ student, rows: [row, ...others] }): Match => {
    if (!row) return { why: 'absent' };
    if (others.length > 0) return { why: 'ambiguous' };
    if (namesAgree(sheet, row, student, isLenient)) return { row, by: 'id' };
    return { why: sheet.lms.sheet.needsSameName ? 'absent' : 'other name' };
  });
}

/** Numbers coincide: a group's id with a participant's, or a user's with a student number. */
function namesAgree(sheet: Sheet, row: Row, student: Student, isLenient: boolean): boolean {
  const name = nameIn(sheet, row);
  if (hasOnlyAName(student)) return true;
  if (sheet.lms.sheet.needsSameName) return isSameName(name, student.name);
  return isNamedIn(sheet, row, student) || (isLenient && (name === '' || mayBeSamePerson(student.name, name)));
}

function isNamedIn(sheet: Sheet, row: Row, { name }: Student): boolean {
  const word = sheet.lms.sheet.splitId?.(valueAt(row, sheet.idColumns[0])).word ?? '';
  return [nameIn(sheet, row), word].some((listed) => holdsName(name, listed));
}

/** Usernames ignore case, and spreadsheets drop leading zeros and may add decimals. */
function looseId(id: string): string {
  return id
    .normalize()
    .toLowerCase()
    .replace(/^0*(\d+)([.,]00?)?$/, '$1');
}

function matchByNames(sheet: Sheet, students: Student[]): (Match | undefined)[] {
  const rowsByName = indexBy(sheet.students, (row) => spellingsOf(nameIn(sheet, row)));
  const studentsByName = indexBy(students, (student) => spellingsOf(student.name));
  return students.map((student): Match | undefined => {
    const spellings = spellingsOf(student.name);
    const similar = new Set(spellings.flatMap((spelling) => rowsByName.get(spelling) ?? []));
    const [row, ...others] = [...similar].filter((each) => isSameName(nameIn(sheet, each), student.name));
    if (!row) return undefined;
    const rivals = new Set(spellings.flatMap((spelling) => studentsByName.get(spelling) ?? []));
    const namesakes = [...rivals].filter(({ name }) => isSameName(nameIn(sheet, row), name));
    if (others.length > 0 || namesakes.length > 1) return { why: 'ambiguous' };
    return { row, by: 'name' };
  });
}

function indexBy<Value>(values: Value[], keysOf: (value: Value) => string[]): Map<string, Value[]> {
  const index = new Map<string, Value[]>();
  for (const value of values) {
    for (const key of keysOf(value).filter((candidate) => candidate !== '')) {
      const sharers = index.get(key) ?? [];
      sharers.push(value);
      index.set(key, sharers);
    }
  }
  return index;
}
