/** What `grade class` prints when it is done. */
import { join } from 'node:path';
import { plural } from '../core/printable.ts';
import { hasScore, type Result, roundPoints, sumPoints } from '../core/result.ts';
import { needsMark } from '../marks/mark.ts';
import { howLate } from '../marks/policy.ts';
import { type ClassSummary, FEEDBACK_ZIP, type PublishedRow } from '../publishing/publisher.ts';

const MAX_LISTED = 15;

interface AboutRun {
  cached: number;
  /** The remembered options that were used. */
  recalled: string;
  out: string;
  /** The command that opens the desk. */
  review: string;
  /** For whoever runs the command. The pages do not have them. */
  advice: string[];
}

export function describeClass(summary: ClassSummary, { cached, recalled, out, review, advice }: AboutRun): string[] {
  const { rows, warnings, questions } = summary;
  const label = ({ name, student }: PublishedRow): string => (name === student.id ? name : `${name} (${student.id})`);
  return [
    `Graded ${plural(rows.length, 'submission')}${cached > 0 ? ` (${cached} unchanged since the last run)` : ''}. ${describeMean(rows.map(({ result }) => result))}`,
    ...(recalled ? [`Remembered from the last run: ${recalled}`] : []),
    ...section(
      'Could not be run:',
      rows.flatMap((row) => (row.result.problem ? [`${label(row)}: ${row.result.problem.split('\n')[0]}`] : [])),
    ),
    ...section(
      'Late:',
      rows
        .filter(({ student }) => student.late)
        .map((row) => [label(row), howLate(row.lateness)].filter(Boolean).join(': ')),
    ),
    ...section(
      'Marks that are back in the queue:',
      rows.flatMap(({ returned }) => returned),
    ),
    ...section('Please check:', [...advice, ...warnings]),
    ...section(
      'Questions, those that free the most points first:',
      questions.map(
        ({ id, text, choices, suggested, points, students }) =>
          `${id} (${plural(points, 'point')}, ${plural(students.length, 'student')}): ${text} [${choices.join(' | ')}]${suggested ? ` Suggested: ${suggested}` : ''}`,
      ),
    ),
    '',
    'Next:',
    ...nextSteps(summary, out, review).map((step, index) => `  ${index + 1}. ${step}`),
  ];
}

function describeMean(results: Pick<Result, 'score' | 'maxScore' | 'pending'>[]): string {
  const scored = results.filter(hasScore);
  if (scored.length === 0) return 'No score is decided yet.';
  const mean = roundPoints(sumPoints(scored.map(({ score }) => score)) / scored.length);
  const whose = scored.length < results.length ? ` of the ${scored.length} with a score` : '';
  const soFar = scored.some(({ pending }) => pending > 0) ? ', before the points that are pending' : '';
  return `The mean${whose} is ${mean} of ${scored[0]?.maxScore}${soFar}.`;
}

function section(title: string, lines: string[]): string[] {
  const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more, in the report.`] : [];
  const shown = [...lines.slice(0, MAX_LISTED), ...more].map((line) => `  ${line.replaceAll('\n', ' ')}`);
  return lines.length === 0 ? [] : ['', title, ...shown];
}

function nextSteps(
  { rows, gradebook, questions, hasFeedbackZip }: ClassSummary,
  out: string,
  command: string,
): string[] {
  const undecided = rows.map(({ result }) => result.checks.filter((check) => needsMark(check, result)));
  const students = undecided.filter((checks) => checks.length > 0).length;
  const errors = undecided.flat().filter(({ status }) => status === 'error').length;
  const returned = rows.flatMap((row) => row.returned).length;
  const jobs = [
    ...(questions.length > 0 ? [`Answer ${plural(questions.length, 'question')}.`] : []),
    ...(students > 0 ? [`Settle the reviews of ${plural(students, 'student')}.`] : []),
    ...(returned > 0 ? [`Look again at ${plural(returned, 'mark')}.`] : []),
  ];
  return [
    ...(errors > 0
      ? [`The grader itself failed on ${plural(errors, 'check')}. Run the same command again to retry.`]
      : []),
    `${jobs.join(' ') || 'Look over the class.'} Run:\n       ${command}\n     or open ${join(out, 'index.html')}.`,
    // Brightspace publishes the feedback when the grades are imported, so the feedback has to be there first.
    ...(hasFeedbackZip ? [`Upload ${join(out, FEEDBACK_ZIP)} to hand back the feedback.`] : []),
    gradebook
      ? `Upload ${join(out, 'gradebook.csv')}. It has ${plural(gradebook.filled, 'grade')} in the column "${gradebook.column}".`
      : `The scores are in ${join(out, 'grades.csv')}. For a sheet that your LMS can import, add --gradebook with its export.`,
    ...(hasFeedbackZip ? [] : [`Hand back the files in ${join(out, 'feedback')}.`]),
  ];
}
