import type { Arrival } from '../core/arrival.ts';
import { decodeLines } from '../core/decode.ts';
import { printable } from '../core/printable.ts';
import type { GradedWork } from '../core/result.ts';
import type { ReturnFile, Student } from '../core/submission.ts';
import { refuse, type YamlFile } from '../core/yaml-file.ts';
import { type Gradebook, type Listed, openGradebook } from '../gradebook/open-gradebook.ts';
import { type Person, Roster } from '../gradebook/roster.ts';
import type { Lms } from '../lms/adapter.ts';
import { lmsNamed } from '../lms/registry.ts';
import { arrivalsUnder, teamArrival } from '../marks/arrivals.ts';
import { daysLateOf, type Lateness, latenessOf, type Policy, parsePolicy } from '../marks/policy.ts';
import { policyProblems } from '../marks/policy-fit.ts';
import { bytesOf, type ClassRecord } from './class-record.ts';

interface Known {
  student: Student;
  returnFile?: ReturnFile;
  /** Their rows in the gradebook, and in the roster. */
  listed: Listed[];
  people: Person[];
  inSheet?: Arrival;
}

/** What the gradebook, the roster and the policy say of a class. Making one checks that all three can be read. */
export class Course {
  readonly lms: Lms;
  readonly gradebook: Gradebook | undefined;
  readonly warnings: string[];
  readonly #record: Omit<ClassRecord, 'grading'>;
  readonly #roster: Roster | undefined;
  readonly #policy: YamlFile<Policy> | undefined;
  readonly #known = new Map<string, Known>();

  constructor(record: Omit<ClassRecord, 'grading'>) {
    const { assignment, gradebook, policy } = record;
    this.lms = lmsNamed(record.lms);
    const roster = record.roster && new Roster(record.roster.path, bytesOf(record.roster), this.lms);
    const options = { ...gradebook, assignmentNames: [assignment.name, assignment.title], roster };
    this.#record = record;
    this.#roster = roster;
    this.gradebook = gradebook && openGradebook(gradebook.path, options, bytesOf(gradebook));
    this.#policy = policy && parsePolicy(policy.path, decodeLines(bytesOf(policy)));
    const students = record.students.map(({ student }) => student);
    const [listed, behind] = [this.gradebook?.about(students), roster?.peopleBehind(students)];
    const inSheet = arrivalsUnder(
      this.#policy?.value.due,
      (listed ?? []).map((rows) => teamArrival(rows.flatMap(({ arrival }) => arrival ?? []))),
    );
    for (const [at, entry] of record.students.entries()) {
      const known = { ...entry, listed: listed?.[at] ?? [], people: behind?.[at] ?? [], inSheet: inSheet[at] };
      this.#known.set(entry.student.id, known);
    }
    this.warnings = [
      ...this.#policyWarnings(),
      ...(listed?.every((rows) => rows.length === 0)
        ? [`No submission has a row in ${gradebook?.path}. Is it the sheet of this course, from the same LMS?`]
        : []),
      ...(roster && !gradebook ? ['The roster fills no rows without --gradebook.'] : []),
      ...(gradebook && this.lms.feedback?.caution ? [this.lms.feedback.caution] : []),
    ];
  }

  /** For a class that is about to be graded. A folder that has been graded opens whatever its policy. */
  refuseUnfitPolicy(entries: { student: Student; claims: { attempt?: { time?: number } }[] }[]): void {
    if (!this.#policy) return;
    const { value, problem } = this.#policy;
    const arrivals = new Map(
      entries.map(({ student, claims }) => [student.id, this.#arrivalOf(student, claims[0]?.attempt?.time)]),
    );
    const submissionsOf = (id: string): string[] | undefined => this.#submissionsOf(id);
    const problems = policyProblems(value, { rules: this.lms.lateness, arrivals, submissionsOf });
    if (problems.length > 0) refuse(problems.map(([path, message]) => printable(problem(path, message))));
  }

  /** As in the gradebook, where an export may have only a slug. */
  nameOf({ id, name }: Student): string {
    const names = (this.#known.get(id)?.listed ?? []).map((person) => person.name).filter(Boolean);
    return names.length > 1 ? `${name} (${names.join('; ')})` : (names[0] ?? name);
  }

  /** From the gradebook, or else the roster. A team is in its first member's. */
  sectionOf({ id }: Student): string | undefined {
    const { listed = [], people = [] } = this.#known.get(id) ?? {};
    return [...listed, ...people].map(({ section }) => section.trim()).find(Boolean);
  }

  latenessOf({ student, submission, result }: GradedWork): Lateness {
    const arrival = this.#arrivalOf(student, submission.submittedAt) ?? { isFlagged: false };
    return latenessOf(this.#policy?.value, student.id, arrival, result.maxScore);
  }

  /** Whether the policy needs a time for this work, and nothing gives one. A flag at least says who is late. */
  lacksTime({ student, submission }: GradedWork): boolean {
    const { due, daysLate = {} } = this.#policy?.value ?? {};
    const { at, lateBy } = this.#arrivalOf(student, submission.submittedAt) ?? {};
    const isKnown = (at ?? lateBy) !== undefined || Object.hasOwn(daysLate, student.id);
    return due !== undefined && this.lms.lateness.source !== 'flags' && !isKnown;
  }

  returnFilesOf(student: Student): ReturnFile[] {
    const file = this.#known.get(student.id)?.returnFile ?? this.lms.feedback?.fileForStudent?.(student);
    return file ? [file] : [];
  }

  #arrivalOf({ id, late }: Student, at: number | undefined): Arrival | undefined {
    if (at !== undefined || this.lms.lateness.source === 'flags') return { isFlagged: late, at };
    return this.#known.get(id)?.inSheet;
  }

  /** The submissions of somebody whom the gradebook or the roster knows by this id. */
  #submissionsOf(id: string): string[] | undefined {
    const inRoster = this.#roster?.peopleCalled(id) ?? [];
    const theirs = [...this.#known.values()].filter(
      ({ listed, people }) =>
        listed.some(({ ids }) => ids.includes(id)) || people.some((one) => inRoster.includes(one)),
    );
    return inRoster.length > 0 || this.gradebook?.lists(id) ? theirs.map(({ student }) => student.id) : undefined;
  }

  #policyWarnings(): string[] {
    if (!this.#policy) return [];
    const { policy } = this.#record;
    const { title, lateness } = this.lms;
    const { value } = this.#policy;
    const { due, extensions, daysLate } = value;
    const ids = Object.keys({ ...extensions, ...daysLate });
    const about = (opening: string, names: string[]): string[] =>
      names.length > 0 ? [`${opening}: ${names.join('; ')}.`] : [];
    const known = [...this.#known.values()];
    const hasSeveralDues = ({ listed }: Known): boolean => new Set(listed.map(({ arrival }) => arrival?.due)).size > 1;
    const isAlsoAPerson = ({ student, listed }: Known): boolean =>
      this.lms.export.ids === 'person or team' &&
      ids.includes(student.id) &&
      !listed.some((person) => person.ids.includes(student.id)) &&
      this.gradebook?.lists(student.id) === true;
    const isLateOnlyHere = ({ student: { id }, inSheet }: Known): boolean =>
      inSheet?.isFlagged === false && !ids.includes(id) && Boolean(daysLateOf(value, id, inSheet));
    const label = ({ student }: Known): string => `${student.name} (${student.id})`;
    return [
      ...about(
        `${policy?.path} names students who have no submission`,
        ids.filter((id) => !this.#known.has(id)),
      ),
      ...about(
        `In ${policy?.path}, these ids stand for teams, and not for the participants who have the same numbers`,
        known.filter(isAlsoAPerson).map(label),
      ),
      ...about(
        'The members of these teams have different due times, and the latest counts for all of them',
        known.filter(hasSeveralDues).map(label),
      ),
      ...about(
        `Late by ${policy?.path}, though ${title} does not call them late`,
        known.filter(isLateOnlyHere).map(label),
      ),
      ...(due !== undefined && lateness.source === 'flags'
        ? [`${title} gives no times, so its own due date says who is late, and not the one in ${policy?.path}.`]
        : []),
      ...(due === undefined && lateness.source === 'times'
        ? [`${policy?.path} has no \`due\`, so only the students in its \`daysLate\` are late.`]
        : []),
    ];
  }
}
