/** What the class page shows. */
import { plural } from '../../core/printable.ts';
import type { ClassQuestion } from '../../marks/class-questions.ts';
import { howLate } from '../../marks/policy.ts';
import { clip } from './markup.ts';
import type { ClassFinding, OverviewData, RosterRow, SharedCause, ShownQuestion } from './page-data.ts';
import { studentLink } from './report-files.ts';
import { shownRun } from './shown-run.ts';
import type { StudentSummary } from './summary.ts';

const MOST_FAILED = 8;
const MAX_CAUSES = 50;
const MAX_PROBLEM_CHARACTERS = 200;

export interface Overview {
  warnings: string[];
  questions: ClassQuestion[];
  findings: ClassFinding[];
  /** The files that go back to the LMS. */
  downloads: string[];
}

export function overviewData(students: StudentSummary[], overview: Overview): OverviewData {
  const { warnings, questions, findings, downloads } = overview;
  const items = students.flatMap(({ queue }) => queue.filter(({ state }) => state !== 'marked'));
  return {
    kind: 'index',
    downloads,
    waiting: items.length + questions.filter(({ choice }) => !choice).length,
    rows: students.map(rosterRow),
    mostFailed: tally(students, ({ failed }) => failed.map((check) => [check.id, check]))
      .slice(0, MOST_FAILED)
      .map(({ example, failing }) => ({ ...example, count: failing.length })),
    questions: questions.map(shownQuestion),
    attention: attentionOf(students),
    findings: findingsAmong(students, findings),
    causes: sharedCauses(students),
    // Sorted, because they are gathered in the order in which students happen to finish.
    warnings: [...new Set(warnings)].sort(),
  };
}

export function shownQuestion({ students, evidence, ...question }: ClassQuestion): ShownQuestion {
  return {
    ...question,
    students: students.map(studentLink),
    run: evidence && shownRun(evidence.run),
    quotedLine: evidence?.line,
  };
}

function rosterRow({ student, score, maxScore, pending, groups, queue }: StudentSummary): RosterRow {
  const hasStaleMark = queue.some(({ state }) => state === 'stale');
  return { ...studentLink(student), score, maxScore, pending, groups, isLate: student.late, hasStaleMark };
}

/** Ordinary reviews are no reason, as the queue has them. */
function attentionOf(students: StudentSummary[]): OverviewData['attention'] {
  return students
    .map((summary) => ({ student: summary.student, reasons: reasonsFor(summary) }))
    .filter(({ reasons }) => reasons.some(Boolean))
    .sort((a, b) => a.reasons.findIndex(Boolean) - b.reasons.findIndex(Boolean))
    .map(({ student, reasons }) => ({ ...studentLink(student), reasons: reasons.filter(Boolean).join(' ') }));
}

/** The gravest first. */
function reasonsFor(summary: StudentSummary): (string | false | undefined)[] {
  const { student, problem, errors, queue, score, pending, lateness } = summary;
  const stale = queue.filter(({ state }) => state === 'stale').length;
  const late = lateness && howLate(lateness);
  return [
    problem && clip(problem, MAX_PROBLEM_CHARACTERS).replace(/(?<![.?!…])$/, '.'),
    errors > 0 && !problem && `The grader failed on ${plural(errors, 'check')}.`,
    stale > 0 && `${plural(stale, 'mark')} to confirm: the work, the points or the verdict has changed since.`,
    lateness?.doubt && `This work ${lateness.doubt}.`,
    score === 0 && pending === 0 && !problem && 'Scores 0.',
    student.late && !lateness?.doubt && `Late${late ? `: ${late}` : ''}.`,
  ];
}

/** A student who has handed in other work since is left out. */
function findingsAmong(students: StudentSummary[], findings: ClassFinding[]): OverviewData['findings'] {
  const byId = new Map(students.map((summary) => [summary.student.id, summary]));
  return findings
    .map((finding) => ({
      ...finding,
      students: finding.students.flatMap(({ id, fingerprint, way }) => {
        const summary = byId.get(id);
        return summary?.whole.fingerprint === fingerprint ? { ...studentLink(summary.student), way } : [];
      }),
    }))
    .filter((finding) => finding.students.length > 0);
}

function sharedCauses(students: StudentSummary[]): SharedCause[] {
  return tally(students, ({ causes }) => causes.map(({ cause }) => [cause.key, cause]))
    .filter(({ failing }) => failing.length > 1)
    .slice(0, MAX_CAUSES)
    .map(({ example, failing }) => ({
      ...example,
      students: failing.map(({ student }) => studentLink(student)),
      targets: failing.flatMap(({ student, whole, causes }) =>
        (causes.find(({ cause }) => cause.key === example.key)?.checks ?? []).map((check) => ({
          ...check,
          ...{ student: student.id, fingerprint: whole.fingerprint, whole },
        })),
      ),
    }));
}

/** The commonest first. The example and any tie follow the order of `students`. */
function tally<Value>(
  students: StudentSummary[],
  valuesOf: (student: StudentSummary) => [key: string, value: Value][],
): { example: Value; failing: StudentSummary[] }[] {
  const tallies = new Map<string, { example: Value; failing: StudentSummary[] }>();
  for (const student of students) {
    for (const [key, example] of valuesOf(student)) {
      if (!tallies.has(key)) tallies.set(key, { example, failing: [] });
      tallies.get(key)?.failing.push(student);
    }
  }
  return [...tallies.values()].sort((a, b) => b.failing.length - a.failing.length);
}
