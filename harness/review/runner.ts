import { randomUUID } from 'node:crypto';
import { type Assignment, builtInNames, loadAssignment } from '../assignment/load.ts';
import { GradewrightError } from '../core/errors.ts';
import { changedCopy } from '../core/fix.ts';
import type { GradedWork } from '../core/result.ts';
import { ClassGrader, type Decisions } from '../grading/grade-class.ts';
import { Grader } from '../grading/grader.ts';
import { LiveRun, type LiveTurn } from '../grading/live-run.ts';
import { DEFAULT_JOBS, type Runner } from '../languages/runner.ts';
import { openRunner, type RunnerSettings } from '../languages/with-runner.ts';
import { plainText } from '../matching/lines.ts';
import { type ClassRecord, keptWork } from '../publishing/class-record.ts';
import { recallOptions, whereabouts } from '../publishing/remembered.ts';

const MAX_PLAYED_AT_ONCE = 3;

/** The assignment that a folder was graded for. It may have moved along with the folder. */
export function assignmentOfFolder(out: string, { assignment }: ClassRecord): Assignment {
  const last = recallOptions(out);
  if (last && builtInNames().includes(last.assignment.named)) return loadAssignment(last.assignment.named);
  return loadAssignment((last && whereabouts(out, last, last.assignment).paths[0]) ?? assignment.file);
}

/** Runs programs for the desk. It needs the assignment and a sandbox only when it is first used, and marking needs neither. */
export class DeskRunner {
  readonly #out: string;
  readonly #sandbox: RunnerSettings['sandbox'];
  /** The oldest is first. */
  readonly #played = new Map<string, LiveRun>();
  readonly #entries = new WeakMap<ClassRecord, Map<string, string | undefined>>();
  #runner: Promise<Runner> | undefined;

  constructor(out: string, sandbox: RunnerSettings['sandbox']) {
    [this.#out, this.#sandbox] = [out, sandbox];
  }

  async regrade(
    record: ClassRecord,
    ids: string[],
    decisions: Decisions,
    onGraded: (work: GradedWork) => void,
  ): Promise<void> {
    const grader = await ClassGrader.create(assignmentOfFolder(this.#out, record), await this.#openRunner(), this.#out);
    if (grader.digest !== record.grading.setting)
      throw new GradewrightError(
        `The assignment, the grader or its sandbox has changed since the class was graded. To grade everyone alike, run: ${record.command}`,
      );
    const entries = record.students
      .filter(({ student }) => ids.includes(student.id))
      .map(({ student }) => ({ student, load: async () => keptWork(this.#out, record, student.id) }));
    await grader.gradeAll(entries, { decisions, jobs: DEFAULT_JOBS }, onGraded);
  }

  /** The program starts with the files that this check's first run had. */
  async play(record: ClassRecord, studentId: string, checkId: string): Promise<LiveTurn & { session: string }> {
    const assignment = assignmentOfFolder(this.#out, record);
    const { submission, result } = keptWork(this.#out, record, studentId);
    const graded = changedCopy(submission, result.fix?.changes ?? []) ?? submission;
    const [first = -1] = result.checks.find(({ id }) => id === checkId)?.runs ?? [];
    const entry = await this.#entryOf(checkId, record, assignment);
    for (const session of [...this.#played.keys()].slice(0, 1 - MAX_PLAYED_AT_ONCE)) await this.stop(session);
    const run = await LiveRun.start(assignment, await this.#openRunner(), graded, {
      entry,
      files: result.runs[first]?.filesBefore,
    });
    const session = randomUUID();
    this.#played.set(session, run);
    return { session, ...(await this.#shown(session, run.turn)) };
  }

  async type(session: string, line: string | undefined): Promise<LiveTurn> {
    const run = this.#played.get(session);
    return run ? this.#shown(session, await run.type(line)) : { output: '', ending: 'The program was stopped.' };
  }

  async stop(session: string): Promise<void> {
    const run = this.#played.get(session);
    this.#played.delete(session);
    await run?.close();
  }

  /** A check of cases or tests has a line in the result for each, and only the rubric knows whose line is whose. */
  async #entryOf(checkId: string, record: ClassRecord, assignment: Assignment): Promise<string | undefined> {
    if (assignment.definition.checks.every(({ entry }) => entry === undefined)) return undefined;
    if (!this.#entries.has(record)) {
      const { rubric } = await Grader.create(assignment, await this.#openRunner());
      this.#entries.set(record, new Map(rubric.map(({ id, entry }) => [id, entry])));
    }
    return this.#entries.get(record)?.get(checkId);
  }

  async #shown(session: string, { output, ending }: LiveTurn): Promise<LiveTurn> {
    if (ending) await this.stop(session);
    return { output: plainText(output), ending };
  }

  #openRunner(): Promise<Runner> {
    this.#runner ??= openRunner({ sandbox: this.#sandbox }).then((runner) => {
      runner.hide([this.#out]);
      return runner;
    });
    return this.#runner;
  }
}
