import { GradewrightError, reasonOf } from '../core/errors.ts';
import { printable } from '../core/printable.ts';
import type { Student } from '../core/submission.ts';
import { squashed } from './names.ts';
import { sheetText } from './sheet-text.ts';
import { parseRows, possibleDelimiters, type Row, valueAt } from './table.ts';

const GROUP = /^(group|team)(name)?$|^submission(id)?$/;
const NAME = /^(first|last|full|student|sur|given|family)?name$|^student$/;
const NO_ID = /group|team|submission|section|role|^github(id)?id$|^(first|last|sur|given|family)name$/;

export interface Person {
  /** One for each of the roster's columns that may identify a person. */
  ids: string[];
  name: string;
  group: string;
}

/** Who is behind each submission. */
export class Roster {
  readonly #people: Person[];

  constructor(path: string, csv: Buffer) {
    try {
      const text = sheetText(csv);
      const width = (rows: Row[]): number => rows.slice(0, 2).at(-1)?.cells.length ?? 0;
      const [rows = []] = possibleDelimiters(text)
        .map((delimiter) => parseRows(text, delimiter).filter((row) => !/^sep=/i.test(valueAt(row, 0))))
        .sort((a, b) => width(b) - width(a));
      this.#people = peopleIn(rows);
    } catch (error) {
      throw new GradewrightError(printable(`Cannot use the roster ${path}: ${reasonOf(error)}.`));
    }
  }

  /** For each submission, in their order. It is empty for one that the roster does not explain. */
  peopleBehind(students: Student[]): Person[][] {
    const prefix = this.#prefixOf(students);
    const keyOf = ({ id }: Student): string => (id.startsWith(prefix) ? id.slice(prefix.length) : id).toLowerCase();
    const keys = new Set(students.map(keyOf));
    // One column serves the whole class, so that a number from one id system is never looked up in another.
    const hits = (this.#people[0]?.ids ?? []).map(
      (_, column) => this.#people.filter(({ ids }) => keys.has(ids[column]?.toLowerCase() ?? '')).length,
    );
    const column = hits.indexOf(Math.max(...hits));
    const byId = new Map(this.#people.map((person) => [person.ids[column]?.toLowerCase(), person]));
    const groups = new Map<string, Person[]>();
    for (const person of this.#people.filter(({ group }) => squashed(group) !== ''))
      groups.set(squashed(person.group), [...(groups.get(squashed(person.group)) ?? []), person]);

    const named = students.map((student) => groups.get(squashed(student.name)) ?? groups.get(squashed(keyOf(student))));
    const senders = students.map((student, at) => (named[at] ? undefined : byId.get(keyOf(student))));
    return students.map((_, at) => {
      const sender = senders[at];
      const members = named[at] ?? (sender ? (groups.get(squashed(sender.group)) ?? [sender]) : []);
      // A member who handed in work of their own is graded on that.
      return members.filter((member) => member === sender || !senders.includes(member));
    });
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
    return [...counts].sort(([a, many], [b, more]) => more - many || a.length - b.length)[0]?.[0] ?? '';
  }
}

function peopleIn([header, ...rows]: Row[]): Person[] {
  const keys = header?.cells.map(({ value }) => squashed(value)) ?? [];
  const columns = (fits: (key: string) => boolean): number[] => [...keys.keys()].filter((at) => fits(keys[at] ?? ''));
  const [group] = columns((key) => GROUP.test(key));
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
      name: /\p{L}[\s,]+\p{L}/u.test(name) ? name : '',
      group: valueAt(row, group),
    };
  });
}
