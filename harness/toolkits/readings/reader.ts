import type { Answers } from '../../core/answers.ts';
import { type Attempt, attempt } from '../../core/outcome.ts';
import type { Question } from '../../core/result.ts';
import { type Reading, Trial } from './trial.ts';

const MAX_TRIES_OF_A_STEP = 200;
const MAX_TRIES_OF_A_SUBMISSION = 1000;

/** What is settled about one submission's wording, and what has been tried in vain. */
export class Readings {
  readonly answers: Answers;
  readonly confirmed = new Map<string, string>();
  /** The ids of the questions whose readings were tried and not borne out. */
  readonly open = new Set<string>();
  /** The ids of those that were borne out. */
  readonly closed = new Set<string>();
  /** The starting points from which no reading was borne out. */
  readonly deadEnds = new Set<string>();
  triesLeft: number = MAX_TRIES_OF_A_SUBMISSION;

  constructor(answers: Answers) {
    this.answers = answers;
  }

  confirm(readings: Reading[]): void {
    for (const { question, facts } of readings) {
      this.open.delete(question);
      this.closed.add(question);
      for (const [about, meaning] of facts) this.confirmed.set(about, meaning);
    }
  }
}

/** A moment of a run that it can be taken back to. */
export interface Bookmark {
  /** The same for two moments that the same files and input led to. */
  name: string;
  goBack(): Promise<void>;
}

/** Reads the wording of one run. It takes an unconfirmed reading only in a trial, which is then undone. */
export class Reader {
  readonly #readings: Readings;
  /** The innermost is last. An empty place means that nothing may be tried. */
  readonly #trials: (Trial | undefined)[] = [];

  constructor(readings: Readings) {
    this.#readings = readings;
  }

  get mayTry(): boolean {
    return this.#trials.at(-1) !== undefined;
  }

  /** What a person has answered. */
  answerTo(question: Question): string | undefined {
    return this.#readings.answers.to(question);
  }

  meaningOf(about: string): string | undefined {
    let onTrial: string | undefined;
    for (const trial of this.#trials) onTrial = trial?.facts.get(about) ?? onTrial;
    return onTrial ?? this.#readings.confirmed.get(about);
  }

  isOpen({ id }: Question): boolean {
    return this.#readings.open.has(id);
  }

  /** One of the candidates, if a trial is under way. */
  take<Candidate extends Reading>(candidates: Candidate[]): Candidate | undefined {
    return candidates.length > 0 ? this.#trials.at(-1)?.take(candidates) : undefined;
  }

  /** A person's answer, or the choice that play has borne out. */
  choiceFor(question: Question): string | undefined {
    return this.answerTo(question) ?? this.meaningOf(question.id);
  }

  /** The same, or in a trial one of the likely choices. */
  tryChoice(question: Question, likely: string[]): string | undefined {
    const { id } = question;
    if (this.choiceFor(question) === undefined)
      this.take(likely.map((choice) => ({ question: id, facts: [[id, choice]] })));
    return this.choiceFor(question);
  }

  /** See `Player.confirming`. */
  async confirming<Value>(
    start: Bookmark,
    step: () => Promise<Value>,
    isBorneOut: (value: Value) => boolean | Promise<boolean>,
  ): Promise<Value> {
    const readings = this.#readings;
    const trial = new Trial();
    let outcome = await this.#within(trial, step);
    const firstTaken = [...trial.taken];
    if (firstTaken.length > 0) {
      const deadEnd = `${firstTaken[0]?.question} ${start.name}`;
      for (let tries = 1; ; tries++) {
        const { value, problem } = outcome;
        const holds = !problem && (await this.#within(trial, async () => isBorneOut(value))).value;
        await start.goBack();
        if (holds) {
          readings.confirm(trial.taken);
          break;
        }
        const mayGoOn = !readings.deadEnds.has(deadEnd) && tries < MAX_TRIES_OF_A_STEP && readings.triesLeft-- > 0;
        if (!mayGoOn || !trial.next()) {
          readings.deadEnds.add(deadEnd);
          for (const { question } of firstTaken) readings.open.add(question);
          break;
        }
        outcome = await this.#within(trial, step);
      }
      outcome = await this.#within(undefined, step);
    }
    if (outcome.problem) throw outcome.problem;
    return outcome.value;
  }

  async #within<Value>(trial: Trial | undefined, step: () => Promise<Value>): Promise<Attempt<Value>> {
    this.#trials.push(trial);
    try {
      return await attempt(step);
    } finally {
      this.#trials.pop();
    }
  }
}
