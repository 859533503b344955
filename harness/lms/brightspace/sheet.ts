import type { Student } from '../../core/submission.ts';
import { parseGrade } from '../../sheets/grade-cells.ts';
import { columnsNamed, headedLayout, type SheetLayout } from '../../sheets/layout.ts';
import { spellingsOf } from '../../sheets/names.ts';
import type { Row } from '../../sheets/table.ts';
import type { SheetRules } from '../adapter.ts';

const BRIGHTSPACE_SUFFIX = /[ _]+Points[ _]+Grade *(<.*>)?$/i;

export function brightspaceLayout(header: Row, body: Row[]): SheetLayout | undefined {
  const plain = headedLayout(header, body);
  const isMarked =
    header.cells.some(({ value }) => BRIGHTSPACE_SUFFIX.test(value)) ||
    columnsNamed(header, 'endoflineindicator').length > 0;
  if (plain.idColumns.length === 0 || !isMarked) return undefined;
  const gradeColumns = plain.gradeColumns
    .filter(({ header }) => BRIGHTSPACE_SUFFIX.test(header))
    .map((column) => ({
      ...column,
      title: column.header.replace(BRIGHTSPACE_SUFFIX, ''),
      pointsPossible: parseGrade(/MaxPoints: *([\d.,]+)/i.exec(column.header)?.[1] ?? ''),
    }));
  return { ...plain, gradeColumns };
}

/** The export may give a name as `<username> <first> <last>`. */
export const withUsernamesSplitOff: NonNullable<SheetRules['asListed']> = (students, { hasId, names, hasNames }) => {
  const spellings = new Set(names.flatMap(spellingsOf));
  return students.map((student): Student => {
    const [, username = '', name = ''] = /^(\S+) (.+)$/.exec(student.name) ?? [];
    if (name === '' || spellingsOf(student.name).some((spelling) => spellings.has(spelling))) return student;
    if (hasId(username) && hasNames) return { ...student, id: username, name };
    // With no name to check it by, "Will" in "Will Smith" must not pass for the username will.
    if (hasId(username) && !/^\p{Lu}\p{Ll}*$/u.test(username) && name.includes(' '))
      return { ...student, id: username, name: username };
    // Without a digit, a dot or a small first letter, the first word may be another person's given name.
    return /^\p{Ll}|[\d.]/u.test(username) && name.includes(' ') ? { ...student, name } : student;
  });
};
