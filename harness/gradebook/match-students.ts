import type { Student } from '../core/submission.ts';
import { PARTICIPANT } from './moodle-layout.ts';
import { holdsName, isSameName, mayBeSamePerson, spellingsOf } from './names.ts';
import type { SheetLayout } from './sheet-layout.ts';
import { type Row, valueAt } from './table.ts';

/** A student's row, or why none can be trusted. */
export type Match = { row: Row; by: 'id' | 'name' } | { row?: undefined; why: SheetMismatch };
export type SheetMismatch = 'absent' | 'ambiguous' | 'other name';

/** One match for each student, in their order. No row goes to two students. */
export function matchStudents(sheet: SheetLayout, named: Student[]): Match[] {
  const students = sheet.kind === 'brightspace' ? named.map(withUsernameSplitOff(sheet)) : named;
  // One column serves the whole class, so that a number from one id system is never looked up in another.
  const byColumn = sheet.idColumns.map((column) => matchByIds(sheet, column, students));
  // An LMS's export has the ids of the first column. Folders may be named by any.
  const isExport = !students.every(hasOnlyAName) && byColumn.every((each) => found(each) <= found(byColumn[0] ?? []));
  const byId = bestOf(isExport ? byColumn.slice(0, 1) : byColumn);
  const byName = found(byId) === 0 ? matchByNames(sheet, students) : [];
  // The other LMSs put their sheet's own ids in the export, so there a missing id is a missing student.
  const idsDiffer = sheet.kind === 'brightspace' || sheet.kind === 'plain';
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

export function nameIn(sheet: SheetLayout, row: Row): string {
  return sheet.nameColumns
    .map((column) => valueAt(row, column))
    .join(' ')
    .trim();
}

export function idIn(sheet: SheetLayout, row: Row, column: number | undefined = sheet.idColumns[0]): string {
  const value = valueAt(row, column);
  if (sheet.kind === 'moodle' && column === sheet.idColumns[0]) return PARTICIPANT.exec(value)?.[1] ?? value;
  // Brightspace writes `#123`, and spreadsheets `="123"` or `'123`, to keep an id from becoming a number.
  return value.replace(/^="(.*)"$/, '$1').replace(/^[#']/, '');
}

/** Brightspace may write `<username> <first> <last>`. */
function withUsernameSplitOff(sheet: SheetLayout): (student: Student) => Student {
  const ids = new Set(
    sheet.idColumns.flatMap((column) => sheet.students.map((row) => looseId(idIn(sheet, row, column)))),
  );
  const names = new Set(sheet.students.flatMap((row) => spellingsOf(nameIn(sheet, row))));
  return (student) => {
    const [, username = '', name = ''] = /^(\S+) (.+)$/.exec(student.name) ?? [];
    if (name === '' || spellingsOf(student.name).some((spelling) => names.has(spelling))) return student;
    if (ids.has(looseId(username)) && sheet.nameColumns.length > 0) return { ...student, id: username, name };
    // With no name to check it by, "Will" in "Will Smith" must not pass for the username will.
    if (ids.has(looseId(username)) && !/^\p{Lu}\p{Ll}*$/u.test(username) && name.includes(' '))
      return { ...student, id: username, name: username };
    // Without a digit, a dot or a small first letter, the first word may be another person's given name.
    return /^\p{Ll}|[\d.]/u.test(username) && name.includes(' ') ? { ...student, name } : student;
  };
}

/** As in a plain folder, whose names may be ids, usernames or people's names. */
function hasOnlyAName(student: Student): boolean {
  return student.name === student.id;
}

function matchByIds(sheet: SheetLayout, column: number, students: Student[]): Match[] {
  const rowsById = indexBy(sheet.students, (row) => [looseId(idIn(sheet, row, column))]);
  const candidates = students.map((student) => {
    const similar = rowsById.get(looseId(student.id)) ?? [];
    const exact = similar.filter((row) => idIn(sheet, row, column) === student.id);
    return { student, rows: exact.length > 0 ? exact : similar };
  });
  // Moodle numbers teams apart from participants. Part of a name, as in team Lee and Ann Lee, is proof only in a class of people.
  const people = candidates.filter(({ student, rows: [row] }) => row && isNamedIn(sheet, row, student));
  const isLenient = sheet.kind !== 'moodle' || people.length * 2 > students.length;
  return candidates.map(({ student, rows: [row, ...others] }): Match => {
    if (!row) return { why: 'absent' };
    if (others.length > 0) return { why: 'ambiguous' };
    if (namesAgree(sheet, row, student, isLenient)) return { row, by: 'id' };
    return { why: sheet.kind === 'brightspace' ? 'absent' : 'other name' };
  });
}

/** Numbers coincide: a Moodle group's id with a participant's, a Brightspace user's with a student number. */
function namesAgree(sheet: SheetLayout, row: Row, student: Student, isLenient: boolean): boolean {
  const name = nameIn(sheet, row);
  if (hasOnlyAName(student)) return true;
  if (sheet.kind === 'brightspace') return isSameName(name, student.name);
  return isNamedIn(sheet, row, student) || (isLenient && (name === '' || mayBeSamePerson(student.name, name)));
}

/** Where Moodle's marking is anonymous, the export's name is the word in `Participant 12`. */
function isNamedIn(sheet: SheetLayout, row: Row, { name }: Student): boolean {
  const identifier = sheet.kind === 'moodle' ? valueAt(row, sheet.idColumns[0]) : '';
  return [nameIn(sheet, row), identifier.replace(/\d+$/, '')].some((listed) => holdsName(name, listed));
}

/** Usernames ignore case, and spreadsheets drop leading zeros and may add decimals. */
function looseId(id: string): string {
  return id
    .normalize()
    .toLowerCase()
    .replace(/^0*(\d+)([.,]00?)?$/, '$1');
}

function matchByNames(sheet: SheetLayout, students: Student[]): (Match | undefined)[] {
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
