import type { Student } from '../core/submission.ts';
import { isSameName } from '../sheets/names.ts';
import { valueAt } from '../sheets/table.ts';
import { groupsNamed } from './group-names.ts';
import { bestOf, idIn, type Match, matchStudents, nameIn, withoutSharedRows } from './match-students.ts';
import type { Sheet } from './read-sheet.ts';
import type { Person, Roster } from './roster.ts';

/** `member` names one of the people behind a submission that is not under their own id. */
export type Membership = Match & { member?: string };

const AMBIGUOUS: Match = { why: 'ambiguous' };

/** For each submission, in their order, the rows that get its grade. No row goes to two submissions. */
export function membersOf(sheet: Sheet, students: Student[], roster?: Roster): Membership[][] {
  const behind = roster?.peopleBehind(students) ?? students.map(() => []);
  const listed = matchPeople(
    sheet,
    behind.flatMap((people) => people ?? []),
  );
  const own = matchStudents(sheet, students);
  const teams = teamsOf(sheet, students, own);
  let next = 0;
  const all = behind.map((people, at): Membership[] => {
    const members = (people ?? []).map((person) => ({ ...(listed[next++] as Match), member: labelOf(person) }));
    const match = own[at] as Match;
    if (teams[at]?.length) return teams[at];
    // The LMS may shorten a group's name, and give a member's id. A group without that member is some other group.
    const { id, name } = students[at] as Student;
    const sender =
      sheet.lms.export.ids === 'member' && id !== name
        ? sheet.students.find((row) => idIn(sheet, row) === id)
        : undefined;
    if (sender) return members.some(({ row }) => row === sender) ? members : [match];
    return members.length > 0 ? members : [people ? match : AMBIGUOUS];
  });
  const checked = withoutSharedRows(all.flat());
  return all.map((members) => checked.splice(0, members.length));
}

/** A worksheet may give each student's group. In a translated one, it is the column that the submissions are named for. */
function teamsOf(sheet: Sheet, students: Student[], own: Match[]): Membership[][] {
  const names = students.map(({ name }, at) => {
    const row = own[at]?.row;
    return row && isSameName(nameIn(sheet, row), name) ? '' : name;
  });
  const byColumn = (sheet.groupColumns ?? []).map((column) => {
    const groups = sheet.students.map((row) => valueAt(row, column));
    // A team may be named after one of its members. Then the others are not named after theirs.
    const isForTeams = groupsNamed(names, groups, sheet.lms).some((found) => found.length > 0);
    const named = isForTeams ? students.map(({ name }) => name) : [];
    return groupsNamed(named, groups, sheet.lms).map((found): Membership[] =>
      found.length > 1
        ? [AMBIGUOUS]
        : sheet.students
            .filter((row) => valueAt(row, column) === found[0])
            .map((row) => ({ row, by: 'id', member: nameIn(sheet, row) || valueAt(row, sheet.idColumns[0]) })),
    );
  });
  const explained = (teams: Membership[][]): number => teams.filter((team) => team.length > 0).length;
  return byColumn.reduce((best, teams) => (explained(teams) >= explained(best) ? teams : best), []);
}

function labelOf({ name, ids }: Person): string {
  return name || (ids.find(Boolean) ?? '');
}

/** By whichever of the roster's columns finds the most rows. */
function matchPeople(sheet: Sheet, people: Person[]): Match[] {
  const by = (idOf: (person: Person) => string): Match[] =>
    matchStudents(
      sheet,
      people.map((person) => ({ id: idOf(person), name: person.name || idOf(person), late: false })),
    );
  const byIds = (people[0]?.ids ?? []).map((_, column) => by(({ ids }) => ids[column] ?? ''));
  const byRealIds = byIds.filter((matches) => matches.some((match) => match.row && match.by === 'id'));
  return byRealIds.length > 0 ? bestOf(byRealIds) : by(({ name }) => name);
}
