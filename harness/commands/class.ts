import { join, resolve, sep } from 'node:path';
import { loadAssignment } from '../assignment/load.ts';
import { warningsOf } from '../authoring/goldens.ts';
import { GradewrightError } from '../core/errors.ts';
import { plural } from '../core/printable.ts';
import { roundPoints, sumPoints } from '../core/result.ts';
import { openGradebook } from '../gradebook/open-gradebook.ts';
import { gradeClass } from '../grading/grade-class.ts';
import { openExport } from '../intake/open-export.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { UNPROTECTED, withRunner } from '../languages/with-runner.ts';
import { needsMark } from '../marks/mark.ts';
import type { ClassSummary } from '../publishing/publisher.ts';
import { Publisher } from '../publishing/publisher.ts';
import { progressBar } from './progress.ts';
import { commandLine, onFirstUse, say, tell } from './terminal.ts';

const MAX_LISTED = 15;

interface Options {
  export: string;
  assignment: string;
  out: string;
  gradebook?: string;
  column?: string;
  marks?: string[];
  jobs?: number;
  sandbox: boolean;
}

export async function gradeClassCommand(options: Options): Promise<number> {
  const { out, column, jobs = DEFAULT_JOBS } = options;
  const assignment = loadAssignment(options.assignment);
  if ((resolve(out) + sep).startsWith(resolve(options.export) + sep)) {
    throw new GradewrightError(
      `${out} is inside ${options.export}, where it would be taken for a student. Give --out a folder elsewhere.`,
    );
  }
  const holder = ['results', 'feedback', 'report', '.cache'].find((name) =>
    (resolve(options.export) + sep).startsWith(resolve(out, name) + sep),
  );
  if (holder)
    throw new GradewrightError(
      `${options.export} is in ${join(out, holder)}, where results are written. Give --out a folder elsewhere.`,
    );
  if (
    options.gradebook &&
    ['gradebook.csv', 'grades.csv'].some((name) => resolve(out, name) === resolve(options.gradebook ?? ''))
  ) {
    throw new GradewrightError(
      `${options.gradebook} would be written over. Keep the sheet from your LMS under another name.`,
    );
  }
  const gradebook = options.gradebook
    ? openGradebook(options.gradebook, { assignmentNames: [assignment.name, assignment.title], column })
    : undefined;
  const kept = Object.entries({
    '-a': options.assignment,
    '--out': out,
    '--gradebook': options.gradebook,
    '--column': column,
  });
  const command = commandLine([
    'class',
    options.export,
    ...kept.flatMap(([name, value]) => (value ? [name, value] : [])),
    ...(options.sandbox ? [] : ['--no-sandbox']),
  ]);

  const source = await openExport(options.export);
  try {
    let unchanged = 0;
    const summary = await withRunner(
      { sandbox: options.sandbox ? 'required' : 'none', jobs, onFirstUse },
      async (runner) => {
        runner.hide([options.export, out, options.gradebook ?? out]);
        if (!options.sandbox) tell(UNPROTECTED);
        tell(`Grading ${plural(source.entries.length, 'submission')} to ${assignment.title} (${source.lms} layout).`);
        const onProgress = progressBar(source.entries.length);
        const publisher = new Publisher({
          out,
          assignment,
          gradebook,
          studentIds: source.entries.map(({ student }) => student.id),
          markFiles: options.marks ?? [],
          command,
        });
        await gradeClass({ assignment, source, runner, out, jobs, answers: publisher.answers }, (work, wasCached) => {
          publisher.add(work);
          if (wasCached) unchanged++;
          onProgress(wasCached);
        });
        const ignored = source.ignored.map(({ path, reason }) => `Not graded: ${path}: ${reason}`);
        return publisher.finish([...warningsOf(assignment), ...ignored]);
      },
    );
    say(
      ...describe(summary, unchanged),
      '',
      'Next:',
      ...nextSteps(summary, out, command, gradebook?.column).map((step, index) => `  ${index + 1}. ${step}`),
    );
    return 0;
  } finally {
    source.close();
  }
}

function describe({ rows, warnings, questions }: ClassSummary, cached: number): string[] {
  const mean = roundPoints(sumPoints(rows.map(({ result }) => result.score)) / rows.length);
  const problems = rows.flatMap(({ student, result: { problem } }) =>
    problem ? [`${student.name} (${student.id}): ${problem.split('\n')[0]}`] : [],
  );
  const listed = (title: string, lines: string[]): string[] => {
    const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more, in the report.`] : [];
    return lines.length === 0
      ? []
      : ['', title, ...[...lines.slice(0, MAX_LISTED), ...more].map((line) => `  ${line.replaceAll('\n', ' ')}`)];
  };
  return [
    `Graded ${plural(rows.length, 'submission')}${cached > 0 ? ` (${cached} unchanged since the last run)` : ''}. The mean is ${mean} of ${rows[0]?.result.maxScore ?? 0}.`,
    ...listed('Could not be run:', problems),
    ...listed('Please check:', warnings),
    ...listed(
      'Questions, those that free the most points first:',
      questions.map(
        ({ id, text, choices, points, students }) =>
          `${id} (${plural(points, 'point')}, ${plural(students.length, 'student')}): ${text} [${choices.join(' | ')}]`,
      ),
    ),
  ];
}

function nextSteps(
  { rows, filled, questions }: ClassSummary,
  out: string,
  command: string,
  column: string | undefined,
): string[] {
  const undecided = rows.map(({ result }) => result.checks.filter((check) => needsMark(check, result)));
  const [students, errors] = [
    undecided.filter((checks) => checks.length > 0).length,
    undecided.flat().filter(({ status }) => status === 'error').length,
  ];
  return [
    `Open ${join(out, 'index.html')} to see the class.`,
    ...(questions.length > 0
      ? [
          `Answer ${plural(questions.length, 'question')} there, save the marks, and run:\n     ${command} --marks path/to/marks.json`,
        ]
      : []),
    ...(errors > 0
      ? [`The grader itself failed on ${plural(errors, 'check')}. Run the same command again to retry.`]
      : []),
    ...(students > 0
      ? [
          `Settle the reviews of ${plural(students, 'student')} in ${join(out, 'review.html')}, save the marks, and run:\n     ${command} --marks path/to/marks.json`,
        ]
      : []),
    filled === undefined
      ? `The scores are in ${join(out, 'grades.csv')}. For a sheet that your LMS can import, add --gradebook with its export.`
      : `Upload ${join(out, 'gradebook.csv')}. It has ${plural(filled, 'mark')} in the column "${column}".`,
    `Hand back the files in ${join(out, 'feedback')}.`,
  ];
}
