import { GradewrightError, reasonOf } from '../core/errors.ts';
import { printable } from '../core/printable.ts';
import type { Student } from '../core/submission.ts';
import type { Lms } from '../lms/adapter.ts';
import { holdsName, squashed, tidyName } from '../sheets/names.ts';
import { sheetText } from '../sheets/sheet-text.ts';
import { parseRows, possibleDelimiters, type Row, valueAt } from '../sheets/table.ts';
import { groupsNamed } from './group-names.ts';

const GROUP = /^(group|team)(name)?$|^submission(id)?$/;
const NAME = /^(first|last|full|student|sur|given|family)?name$|^student$/;
const NO_ID = /group|team|submission|section|role|^github(id)?id$|^(first|last|sur|given|family)name$/;

export interface Person {
  /** One for each of the roster's columns that may identify a person. */
  ids: string[];
  name: string;
  group: string;
  section: string;
}

/** Who is behind each submission. */
export class Roster {
  readonly #people: Person[];
  readonly #lms: Lms;
  /** Whether a group may be named by its submission's id. An LMS's number says nothing of the group of that number. */
  readonly #hasSubmissionIds: boolean;

  /** `lms` made the export. */
  constructor(path: string, csv: Buffer, lms: Lms) {
    this.#lms = lms;
    try {
      const text = sheetText(csv);
      const width = (rows: Row[]): number => rows.slice(0, 2).at(-1)?.cells.length ?? 0;
      const [rows = []] = possibleDelimiters(text)
        .map((delimiter) => parseRows(text, delimiter).filter((row) => !/^sep=/i.test(valueAt(row, 0))))
        .sort((a, b) => width(b) - width(a));
      const isById = rows[0]?.cells.some(({ value }) => /^submission(id)?$/.test(squashed(value)));
      this.#hasSubmissionIds = isById || lms.export.ids === 'name';
      this.#people = [...new Map(peopleIn(rows).map((person) => [JSON.stringify(person), person])).values()];
    } catch (error) {
      throw new GradewrightError(printable(`Cannot use the roster ${path}: ${reasonOf(error)}.`));
    }
  }

  /** Those who have this id, or are in a group of this name. */
  peopleCalled(id: string): Person[] {
    return this.#people.filter(({ ids, group }) => [...ids, group].includes(id));
  }

  /** For each submission, in their order. It is empty for one that the roster does not explain, and undefined if it could be several people's. */
  peopleBehind(students: Student[]): (Person[] | undefined)[] {
    const prefix = this.#prefixOf(students);
    const shortened = (text: string): string => (text.startsWith(prefix) ? text.slice(prefix.length) : text);
    const groups = this.#people.map(({ group }) => group).filter((group) => group !== '');
    const titles = students.map(({ id, name }) => (this.#hasSubmissionIds ? id : name));
    const [byName, byShortName] = [students.map(({ name }) => name), titles.map(shortened)].map((names) =>
      groupsNamed(names, groups, this.#lms),
    ) as [string[][], string[][]];
    const named = byName.map((found, at) => (found.length > 0 ? found : (byShortName[at] ?? [])));
    const explained = (found: unknown[][]): number => found.filter((each) => each.length > 0).length;
    const { ids } = this.#lms.export;
    // Where the folders are named for teams, their numbers are no people's.
    const called = ids === 'person or team' && explained(named) > 0 ? [] : this.#sendersOf(students, shortened);
    const lead = ids === 'member' ? 0 : explained(named) - explained(called);

    const owners = students.map((_, at) => ownerOf(named[at] ?? [], called[at] ?? [], lead));
    const senders = owners.map((owner) => owner?.sender);
    return owners.map((owner) => {
      if (!owner) return undefined;
      const { group, sender } = owner;
      const members = group ? this.#people.filter((person) => person.group === group) : sender ? [sender] : [];
      // A member who handed in work of their own is graded on that.
      return members.filter((member) => member === sender || !senders.includes(member));
    });
  }

  /** Those who have each submission's id. One column serves the whole class, so that a number from one id system is never looked up in another. */
  #sendersOf(students: Student[], shortened: (id: string) => string): Person[][] {
    // A roster's id may be the same as one of the LMS's own numbers by chance.
    const needsName = this.#lms.export.ids === 'number' || this.#lms.export.ids === 'person or team';
    const byColumn = (this.#people[0]?.ids ?? []).map((_, column) => {
      const ids = this.#people.map((person) => tidyName(person.ids[column] ?? ''));
      const lowered = ids.map((id) => id.toLowerCase());
      return students.map((student) => {
        const id = tidyName(shortened(student.id));
        const [among, wanted] = ids.includes(id) ? [ids, id] : [lowered, id.toLowerCase()];
        return this.#people.filter(
          ({ name }, at) => among[at] === wanted && !(needsName && name !== '' && !holdsName(student.name, name)),
        );
      });
    });
    const hits = byColumn.map((found) => found.filter((people) => people.length > 0).length);
    const best = byColumn.filter((_, column) => hits[column] === Math.max(...hits));
    return students.map((_, at) => [...new Set(best.flatMap((found) => found[at] ?? []))]);
  }

  /** Classroom 50 names each folder `<class>-<assignment>-<username>`. */
  #prefixOf(students: Student[]): string {
    const known = new Set(this.#people.flatMap(({ ids, group }) => [...ids, group]).map((id) => id.toLowerCase()));
    const counts = new Map<string, number>();
    for (const { id } of students) {
      const starts = [0, ...[...id.matchAll(/-/g)].map(({ index }) => index + 1)];
      for (const start of starts.filter((at) => at < id.length && known.has(id.slice(at).toLowerCase())))
        counts.set(id.slice(0, start), (counts.get(id.slice(0, start)) ?? 0) + 1);
    }
    // Neither "mary-" in "mary-ann" nor "1-" in "1-12" is a start that the class shares.
    const isShared = (start: string): boolean => {
      const sharers = students.filter(({ id }) => id.startsWith(start)).length;
      const isLongEnough = sharers > 1 || /-.*-/.test(start);
      return start === '' || (/\p{L}/u.test(start) && isLongEnough && sharers * 2 > students.length);
    };
    const shared = [...counts].filter(([start]) => isShared(start));
    return shared.sort(([a, many], [b, more]) => more - many || a.length - b.length)[0]?.[0] ?? '';
  }
}

/**
 * Weighs the groups that a submission may be named for against the people who have its id. `lead` is how many more of
 * the class's submissions are explained by groups than by people.
 */
function ownerOf(groups: string[], people: Person[], lead: number): { group?: string; sender?: Person } | undefined {
  const agreed = new Set(people.map(({ group }) => group).filter((group) => groups.includes(group)));
  if (agreed.size === 1) return { group: [...agreed][0] };
  if (groups.length > 0 && (people.length === 0 || lead > 0))
    return groups.length > 1 ? undefined : { group: groups[0] };
  if (people.length > 1 || (groups.length > 0 && lead === 0)) return undefined;
  return { group: people[0]?.group, sender: people[0] };
}

function peopleIn([header, ...rows]: Row[]): Person[] {
  const keys = header?.cells.map(({ value }) => squashed(value)) ?? [];
  const columns = (fits: (key: string) => boolean): number[] => [...keys.keys()].filter((at) => fits(keys[at] ?? ''));
  const [group] = columns((key) => GROUP.test(key));
  const [section] = columns((key) => key.startsWith('section'));
  const [names, ids] = [columns((key) => NAME.test(key)), columns((key) => key !== '' && !NO_ID.test(key))];
  if (ids.length + names.length === 0 || (group === undefined && ids.length + names.length < 2))
    throw new Error('its first row must name a "group" or "username" column, and one of ids, emails or names');
  if (group === undefined && !keys.some((key) => /id$|user|login|email/.test(key)))
    throw new Error('its first row names no "group" column, and none of ids or usernames');
  if (rows.length === 0) throw new Error('it lists nobody');
  return rows.map((row) => {
    const name = names
      .map((column) => valueAt(row, column))
      .join(' ')
      .trim();
    return {
      ids: ids.map((column) => valueAt(row, column)),
      name: /\p{L}\p{M}*[\s,]+\p{L}/u.test(name) ? name : '',
      group: tidyName(valueAt(row, group)),
      section: valueAt(row, section),
    };
  });
}
