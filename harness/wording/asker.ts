import { type Answers, questionAbout } from '../core/answers.ts';
import type { Question } from '../core/result.ts';
import type { Line } from './run-text.ts';

const MAX_QUOTED = 300;

export const SOMETHING_ELSE = 'something else';
export const A_WRONG_ANSWER = 'a wrong answer';

/** `For 3 the square is 9. Your program printed 6.` has `the square is 9` and `printed 6`. */
export interface Fault {
  expected: string;
  got: string;
}

/** What stands between a run and its pass. */
export type Objection = Fault | Question;

export function isFault(finding: Objection): finding is Fault {
  return 'expected' in finding;
}

/** Puts the questions about one program, and looks up what people have answered. */
export class Asker {
  /** Whether a verdict so far has needed a person, or rests on too few runs. */
  hasDoubt = false;
  readonly #name: string;
  readonly #answers: Answers;
  readonly #assumed: Map<string, string | undefined>;

  /** `accepted` are questions whose suggested answers a person has accepted together. */
  constructor(name: string, answers: Answers, accepted: Question[] = []) {
    [this.#name, this.#answers] = [name, answers];
    this.#assumed = new Map(accepted.map(({ id, suggested }) => [id, suggested]));
  }

  accepting(accepted: Question[]): Asker {
    return new Asker(this.#name, this.#answers, accepted);
  }

  question(wording: string[], text: string, choices: string[], suggested: string): Question {
    return { ...questionAbout([this.#name, ...wording], text, choices), suggested };
  }

  answerTo(question: Question): string | undefined {
    return this.#answers.to(question) ?? this.#assumed.get(question.id);
  }

  /** Nothing if a person allows it, and the fault if they do not. */
  unless(wording: string[], text: string, suggested: 'yes' | 'no', fault: Fault): Objection[] {
    const question = this.question(wording, text, ['yes', 'no'], suggested);
    const choice = this.answerTo(question);
    this.hasDoubt = true;
    return choice === 'yes' ? [] : [choice ? fault : question];
  }
}

/** Whole lines, as the program printed them. Their spacing may be what is wrong. */
export function quoteLines(lines: Pick<Line, 'text'>[]): string {
  const text = [...new Set(lines)].map((line) => line.text).join(' / ');
  return lines.length > 0 ? `"${text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text}"` : 'nothing';
}

/** A quotation may bring its own stop. */
export function sentence(text: string): string {
  return /[.!?]"$/.test(text) ? text : `${text}.`;
}
