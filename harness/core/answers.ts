import { createHash } from 'node:crypto';
import { remembered } from './remember.ts';
import type { AnsweredQuestion, Question } from './result.ts';

const MAX_QUOTED = 200;

const idOf = remembered((text) => createHash('sha256').update(text).digest('hex').slice(0, 12));

export interface Answer {
  /** A question's id. */
  question: string;
  choice: string;
}

/** The id comes from the wording alone, so one answer serves every student who prints the same. */
export function questionAbout(wording: string[], text: string, choices: string[]): Question {
  return { id: idOf(JSON.stringify(wording)), text, choices };
}

/** A program's text, to stand in a question or a message. */
export function quoted(text: string): string {
  const line = text
    .trim()
    .replace(/\s*\n\s*/g, ' / ')
    .replace(/\s+/g, ' ');
  return `"${line.length > MAX_QUOTED ? `${line.slice(0, MAX_QUOTED)}…` : line}"`;
}

/** What people have answered, and which of it the grading of one submission has looked up. */
export class Answers {
  /** The id of every question that was looked up, answered or not. */
  readonly consulted = new Set<string>();
  readonly used = new Map<string, AnsweredQuestion>();
  readonly #choices: Map<string, string>;

  /** Of two answers to one question, the later counts. */
  constructor(answers: Answer[] = []) {
    this.#choices = new Map(answers.map(({ question, choice }) => [question, choice]));
  }

  /** An answer that is not one of the question's choices is no answer. */
  to(question: Question): string | undefined {
    const choice = this.choiceFor(question.id);
    if (choice === undefined || !question.choices.includes(choice)) return undefined;
    if (question.choices.length > (this.used.get(question.id)?.choices.length ?? 0))
      this.used.set(question.id, { ...question, choice });
    return choice;
  }

  choiceFor(id: string): string | undefined {
    this.consulted.add(id);
    return this.#choices.get(id);
  }
}
