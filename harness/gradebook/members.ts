import type { Student } from '../core/submission.ts';
import { type Match, matchStudents, nameIn, withoutSharedRows } from './match-students.ts';
import { spellingsOf, squashed } from './names.ts';
import type { Person, Roster } from './roster.ts';
import type { SheetLayout } from './sheet-layout.ts';
import { valueAt } from './table.ts';

/** `member` names one of the people behind a submission that is not under their own id. */
export type Membership = Match & { member?: string };

/** For each submission, in their order, the rows that get its grade. No row goes to two submissions. */
export function membersOf(sheet: SheetLayout, students: Student[], roster?: Roster): Membership[][] {
  const behind = roster?.peopleBehind(students) ?? [];
  const people = behind.flat();
  const listed = matchPeople(sheet, people);
  const own = matchStudents(sheet, students);
  let next = 0;
  const all = students.map((student, at): Membership[] => {
    const members = (behind[at] ?? []).map((person) => ({ ...(listed[next++] as Match), member: labelOf(person) }));
    if (members.length > 0) return members;
    const match = own[at] as Match;
    const isOwnName = match.row && spellingsOf(nameIn(sheet, match.row)).includes(squashed(student.name));
    const team = sheet.students.filter((row) => !isOwnName && isTeam(valueAt(row, sheet.groupColumn), student));
    return team.length > 0 ? team.map((row) => ({ row, by: 'id', member: nameIn(sheet, row) })) : [match];
  });
  const checked = withoutSharedRows(all.flat());
  return all.map((members) => checked.splice(0, members.length));
}

function isTeam(group: string, { name }: Student): boolean {
  return group !== '' && squashed(group) === squashed(name);
}

function labelOf({ name, ids }: Person): string {
  return name || (ids.find(Boolean) ?? '');
}

/** By whichever of the roster's columns finds the most rows. */
function matchPeople(sheet: SheetLayout, people: Person[]): Match[] {
  const by = (idOf: (person: Person) => string): Match[] =>
    matchStudents(
      sheet,
      people.map((person) => ({ id: idOf(person), name: person.name || idOf(person), late: false })),
    );
  const found = (matches: Match[]): number => matches.filter(({ row }) => row).length;
  const byIds = (people[0]?.ids ?? []).map((_, column) => by(({ ids }) => ids[column] ?? ''));
  const byRealIds = byIds.filter((matches) => matches.some((match) => match.row && match.by === 'id'));
  return byRealIds.sort((a, b) => found(b) - found(a))[0] ?? by(({ name }) => name);
}
