import { decodeLines } from '../core/decode.ts';
import type { GradedWork } from '../core/result.ts';
import type { ReturnFile, Student } from '../core/submission.ts';
import { type Gradebook, type Listed, openGradebook } from '../gradebook/open-gradebook.ts';
import { Roster } from '../gradebook/roster.ts';
import { type Lateness, latenessOf, type Policy, parsePolicy } from '../marks/policy.ts';
import { bytesOf, type ClassRecord } from './class-record.ts';

const TEAM_NAME = /\b(group|team|grupp[eo]|groupe|grupo|groep|[eé]quip[eo])\b|\d$/iu;

/** What the gradebook, the roster and the policy say of a class. Making one checks all three. */
export class Course {
  readonly gradebook: Gradebook | undefined;
  readonly warnings: string[];
  readonly #record: Omit<ClassRecord, 'grading'>;
  readonly #policy: Policy | undefined;
  readonly #known = new Map<string, { listed?: Listed; isGroup: boolean; returnFile?: ReturnFile }>();

  constructor(record: Omit<ClassRecord, 'grading'>) {
    const { assignment, gradebook, policy } = record;
    const roster = record.roster && new Roster(record.roster.path, bytesOf(record.roster));
    const options = { ...gradebook, assignmentNames: [assignment.name, assignment.title], roster };
    this.#record = record;
    this.gradebook = gradebook && openGradebook(gradebook.path, options, bytesOf(gradebook));
    this.#policy = policy && parsePolicy(policy.path, decodeLines(bytesOf(policy)));
    const students = record.students.map(({ student }) => student);
    const [listed, behind] = [this.gradebook?.about(students), roster?.peopleBehind(students)];
    for (const [at, { student, returnFile }] of record.students.entries())
      this.#known.set(student.id, { listed: listed?.[at], isGroup: !!behind?.[at]?.[0]?.group, returnFile });
    const strangers = Object.keys({ ...this.#policy?.extensions, ...this.#policy?.daysLate }).filter(
      (id) => !this.#known.has(id),
    );
    this.warnings = [
      ...(strangers.length > 0
        ? [
            `${policy?.path} names ids that no submission has: ${strangers.join(', ')}. Use the ids of grades.csv, where a group has one.`,
          ]
        : []),
      ...(listed?.every(({ people }) => people.length === 0)
        ? [`No submission has a row in ${gradebook?.path}. Is it the sheet of this course, from the same LMS?`]
        : []),
      ...(roster && !gradebook ? ['The roster fills no rows without --gradebook.'] : []),
    ];
  }

  /** As in the gradebook, where an export may have only a slug. */
  nameOf({ id, name }: Student): string {
    const names = (this.#known.get(id)?.listed?.people ?? []).map((person) => person.name).filter(Boolean);
    return names.length > 1 ? `${name} (${names.join('; ')})` : (names[0] ?? name);
  }

  latenessOf({ student, submission, result }: GradedWork): Lateness {
    const inSheet = this.#known.get(student.id)?.listed?.arrival;
    const arrival = {
      isFlagged: student.late || (inSheet?.isFlagged ?? false),
      at: submission.submittedAt ?? inSheet?.at,
      lateBy: inSheet?.lateBy,
    };
    return latenessOf(this.#policy, student.id, arrival, result.maxScore);
  }

  /** Whether the policy needs a time for this work, and nothing gives one. Canvas at least says who is late. */
  lacksTime({ student, submission }: GradedWork): boolean {
    const { at, lateBy } = this.#known.get(student.id)?.listed?.arrival ?? {};
    const isKnown =
      (submission.submittedAt ?? at ?? lateBy) !== undefined || student.id in (this.#policy?.daysLate ?? {});
    return this.#policy?.due !== undefined && this.#record.lms !== 'canvas' && !isKnown;
  }

  get takesFeedback(): boolean {
    return ['canvas', 'moodle', 'brightspace'].includes(this.#record.lms);
  }

  returnFilesOf(student: Student): ReturnFile[] {
    const { listed, isGroup, returnFile } = this.#known.get(student.id) ?? {};
    if (this.#record.lms !== 'moodle') return returnFile ? [returnFile] : [];
    // Moodle takes any id for a participant's, so a group's folder would reach a stranger.
    const fromSheet = listed?.arrival && listed.people;
    const mayBeGroup = isGroup || TEAM_NAME.test(student.name.replace(/^Participant[ _]\d+$/, ''));
    const people = fromSheet ?? (mayBeGroup || listed?.people.length === 0 ? [] : [student]);
    return people
      .filter(({ id }) => /^\d+$/.test(id))
      .map(({ name, id }) => ({
        path: `${name.replace(/[_/\\\p{C}]/gu, ' ').trim() || 'Participant'}_${id}_assignsubmission_file_/feedback.txt`,
        form: 'text',
      }));
  }
}
