import { resolve } from 'node:path';
import { inferAssignment } from '../assignment/infer.ts';
import { type Assignment, loadAssignment } from '../assignment/load.ts';
import { readReference, referencePath } from '../assignment/reference.ts';
import { inputsOf } from '../checks/conversation.ts';
import type { Replay } from '../checks/kind.ts';
import { GradewrightError } from '../core/errors.ts';
import { groupOf, type Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { didYouMean } from '../core/suggest.ts';
import type { GradeOptions } from '../grading/grader.ts';
import { Grader } from '../grading/grader.ts';
import type { RubricLine } from '../grading/rubric.ts';
import type { Runner } from '../languages/runner.ts';
import { renderGradescope } from '../report/gradescope.ts';
import { renderJson } from '../report/json.ts';
import { renderJunit } from '../report/junit.ts';
import { renderText } from '../report/text.ts';
import { gradeInTime } from './gradescope-run.ts';
import { commandLine, isKit, say, tell, usesColour } from './terminal.ts';

const MACHINE_FORMATS = { json: renderJson, junit: renderJunit, gradescope: renderGradescope };

export interface GradeCommandOptions {
  path?: string;
  assignment?: string;
  format: 'text' | keyof typeof MACHINE_FORMATS;
  check?: string;
  input?: boolean;
  watch?: boolean;
  plain?: boolean;
  sandbox: boolean;
}

/** Returns the exit status. */
export async function gradeAndPrint(
  runner: Runner,
  submission: Submission,
  path: string,
  options: GradeCommandOptions,
): Promise<number> {
  if (submission.problem && !options.assignment && !isKit()) throw new GradewrightError(submission.problem);
  const assignment =
    options.assignment === undefined ? inferAssignment(submission, path) : loadAssignment(options.assignment);
  const reference = referencePath(assignment) === resolve(path) ? await readReference(assignment) : undefined;
  const grader = await Grader.create(assignment, runner);
  const only = options.check === undefined ? undefined : selectChecks(assignment.name, grader.rubric, options.check);
  const grade = (onProgress?: GradeOptions['onProgress']): Promise<Result> =>
    grader.grade(reference?.submission ?? submission, { only, language: reference?.language, onProgress });
  const graded = await (options.format === 'gradescope' ? gradeInTime(assignment, grade) : grade());
  // A question suggests an answer, and is not for the student.
  const result = isKit() ? { ...graded, questions: undefined, answered: undefined } : graded;

  const isUnreadable =
    submission.files.length === 0 || (result.problem !== undefined && result.pending === result.maxScore);
  if (isUnreadable) tell([result.problem, ...result.notes.map((note) => `Note: ${note}`)].join('\n'));
  if (!isUnreadable || options.format !== 'text')
    print(
      result,
      assignment,
      grader.rubric.find(({ id }) => id === options.check),
      options,
    );
  if (isUnreadable || result.checks.some(({ status }) => status === 'error')) return 2;
  return result.checks.some(({ status, extraCredit }) => status === 'failed' && extraCredit === undefined) ? 1 : 0;
}

/** A check or a group, with the checks that they need. */
function selectChecks(name: string, checks: RubricLine[], wanted: string): Set<string> {
  const only = new Set(checks.filter(({ id, check }) => [id, check, groupOf(id)].includes(wanted)).map(({ id }) => id));
  const known = checks.flatMap(({ id }) => [groupOf(id), id]);
  if (only.size === 0)
    throw new GradewrightError(
      `${name} has no check "${wanted}".${didYouMean(wanted, known) || ' Run it without --check to see their names.'}`,
    );
  for (const { id, check, needs = [] } of checks.toReversed())
    if (only.has(id) || only.has(check)) for (const needed of needs) only.add(needed);
  return only;
}

function print(
  result: Result,
  assignment: Assignment,
  line: RubricLine | undefined,
  options: GradeCommandOptions,
): void {
  if (options.input) {
    const { lines } = replayOf(result, line);
    if (lines.length > 0) say(...lines);
    else tell(`${options.check} typed nothing, or kept no record because it passed or was skipped.`);
  } else if (options.format === 'text') printText(result, assignment, line, options);
  else process.stdout.write(MACHINE_FORMATS[options.format](result));
}

function printText(
  result: Result,
  assignment: Assignment,
  line: RubricLine | undefined,
  { check, path, assignment: named }: GradeCommandOptions,
): void {
  const command = commandLine([...(path ? [path] : []), ...(named ? ['-a', named] : [])]);
  const withheldPoints = check ? 0 : assignment.definition.withheldPoints;
  process.stdout.write(
    renderText(result, {
      title: assignment.title,
      colour: usesColour(),
      command,
      full: check !== undefined,
      withheldPoints,
    }),
  );
  if (result.questions)
    say(
      '',
      'Questions for the marker, to answer in `grade review`:',
      ...result.questions.map(({ text }) => `  ${text}`),
    );
  const { lines, files } = replayOf(result, line);
  if (lines.length === 0 || line?.isCall) return;
  const indented = (text: string): string[] =>
    text
      .trimEnd()
      .split('\n')
      .map((line) => `  ${line}`);
  for (const [name, text] of Object.entries(files)) say('', `The run starts with this in ${name}:`, ...indented(text));
  say(
    '',
    'To try it yourself, run your program and type these lines:',
    ...lines.map((line) => `  ${line || '(just Enter)'}`),
  );
}

/** What a check plants and types. For a transcript that is all its input, even past the point where the run stopped. */
function replayOf(result: Result, line: RubricLine | undefined): Replay {
  const run = result.runs[result.checks.find(({ id }) => id === line?.id)?.runs?.[0] ?? -1];
  return line?.replay ?? { lines: inputsOf(run?.conversation ?? []), files: run?.filesBefore ?? {} };
}
