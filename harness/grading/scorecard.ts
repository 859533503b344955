import type { CommonFields } from '../checks/fields.ts';
import {
  type AnsweredQuestion,
  type CheckResult,
  failureKey,
  groupOf,
  type Isolation,
  type OpenQuestion,
  type Question,
  type Result,
  type RunRecord,
  roundPoints,
  type Status,
  totalsOf,
} from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Deviation } from '../languages/program.ts';

const PENALTY_TITLES: Record<Deviation, string> = {
  package: 'A package line',
  misnamed: 'The name of the file or class',
};

/** Turns verdicts into points, and keeps each run once however many checks cite it. */
export class Scorecard {
  readonly checks: CheckResult[] = [];
  readonly notes: string[];
  /** Whether only hidden checks gave it, by note. */
  readonly #isHidden = new Map<string, boolean>();
  readonly #assignment: string;
  readonly #isolation: Isolation;
  readonly #runs: RunRecord[] = [];
  readonly #questions = new Map<string, OpenQuestion>();
  /** By the index of the check that failed. */
  readonly #authorsHints = new Map<number, string>();

  constructor(assignment: string, isolation: Isolation, notes: string[]) {
    this.#assignment = assignment;
    this.#isolation = isolation;
    this.notes = [...notes];
  }

  add(
    check: CommonFields & Pick<CheckResult, 'gradescope'>,
    {
      status,
      score,
      credit,
      message,
      hint,
      runs = [],
      source,
      questions = [],
      ...evidence
    }: Omit<Verdict, 'status'> & { status: Status },
  ): void {
    const share = (fraction: number): number => roundPoints(check.points * Math.min(1, Math.max(0, fraction)));
    for (const run of runs) if (!this.#runs.includes(run)) this.#runs.push(run);
    for (const { id, text, choices, suggested } of status === 'review' ? questions : []) {
      const evidence = runs.slice(0, 1).map((run) => this.#runs.indexOf(run));
      const question = this.#questions.get(id) ?? { id, text, choices, suggested, checks: [], runs: evidence };
      this.#questions.set(id, { ...question, checks: [...question.checks, check.id] });
    }
    if (status === 'failed' && !hint && check.hint) this.#authorsHints.set(this.checks.length, check.hint);
    this.checks.push({
      id: check.id,
      title: check.title ?? check.id,
      status,
      score: score ?? (status === 'passed' ? check.points : share(status === 'failed' ? (credit ?? 0) : 0)),
      maxScore: check.extraCredit ? 0 : check.points,
      extraCredit: check.extraCredit ? check.points : undefined,
      message,
      hint,
      hidden: check.hidden,
      gradescope: check.gradescope,
      suggested: status === 'review' && credit !== undefined ? Math.round(share(credit) * 2) / 2 : undefined,
      ...evidence,
      source: source?.length ? source : undefined,
      runs: runs.length > 0 ? runs.map((run) => this.#runs.indexOf(run)) : undefined,
    });
  }

  /** Students do not read a note that only hidden checks gave. */
  note(notes: string[], isHidden: boolean = false): void {
    this.notes.push(...notes);
    for (const note of notes) this.#isHidden.set(note, isHidden && (this.#isHidden.get(note) ?? true));
  }

  questionsOf(checkId: string): Question[] {
    return [...this.#questions.values()].filter(({ checks }) => checks.includes(checkId));
  }

  penalise(deviations: Deviation[], penalties: Partial<Record<Deviation, number>> = {}): void {
    for (const deviation of deviations) {
      const points = penalties[deviation];
      if (!points) continue;
      const message = `The assignment takes off ${points} for this. See the notes.`;
      this.checks.push({
        id: `penalty.${deviation}`,
        title: PENALTY_TITLES[deviation],
        status: 'failed',
        score: -points,
        maxScore: 0,
        message,
      });
    }
  }

  /** The result when one cause keeps every check from running. */
  withProblem(checks: CommonFields[], status: Status, problem: string): Result {
    for (const check of checks)
      this.add({ ...check, hint: undefined }, { status, message: problem, cause: 'submission' });
    return this.result(problem);
  }

  result(problem: string | undefined, answered: AnsweredQuestion[] = []): Result {
    const checks = this.checks.map((check, index) => ({
      ...check,
      hint: check.hint ?? this.#authorsHint(check, index),
    }));
    const notes = [...new Set(this.notes)];
    const hiddenNotes = notes.filter((note) => this.#isHidden.get(note));
    return {
      format: 1,
      assignment: this.#assignment,
      ...totalsOf(checks),
      checks,
      notes,
      hiddenNotes: hiddenNotes.length > 0 ? hiddenNotes : undefined,
      problem,
      isolation: this.#isolation,
      runs: this.#runs,
      questions: this.#questions.size > 0 ? [...this.#questions.values()] : undefined,
      answered: answered.length > 0 ? answered : undefined,
    };
  }

  /** An author's hint is about what its own check tests. A cause that also fails checks without that hint is another matter. */
  #authorsHint(check: CheckResult, index: number): string | undefined {
    const hint = this.#authorsHints.get(index);
    const causeOfFailure = (each: CheckResult): string => failureKey(each.difference ? { ...each, message: '' } : each);
    const sharing = this.checks.flatMap((other, at) =>
      hint && causeOfFailure(other) === causeOfFailure(check) ? [at] : [],
    );
    const isSharedInGroup = sharing.some(
      (at) => groupOf(this.checks[at]?.id ?? '') === groupOf(check.id) && this.#authorsHints.get(at) !== hint,
    );
    return isSharedInGroup ? undefined : hint;
  }
}
