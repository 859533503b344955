import { printable } from '../core/printable.ts';
import { type GradedWork, type Question, type RunRecord, sumPoints, totalsOf } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import type { GivenAnswer } from './mark.ts';

export interface ClassQuestion extends Question {
  /** Set once it is answered. */
  choice?: string;
  students: Student[];
  /** The points that wait for it, over the whole class. */
  points: number;
  /** The first student's run. */
  evidence?: RunRecord;
}

/** Gathers the questions of a class, each once. */
export class ClassQuestions {
  readonly #questions = new Map<string, ClassQuestion>();

  add({ student, result }: GradedWork): void {
    for (const { checks, runs, ...question } of result.questions ?? []) {
      const points = totalsOf(result.checks.filter(({ id }) => checks.includes(id))).pending;
      this.#count({ ...question, students: [student], points, evidence: result.runs[runs[0] ?? -1] });
    }
    for (const question of result.answered ?? []) this.#count({ ...question, students: [student], points: 0 });
  }

  /** Those that free the most points come first, and the answered ones last. */
  list(): ClassQuestion[] {
    return [...this.#questions.values()].sort(
      (a, b) => Number(!!a.choice) - Number(!!b.choice) || b.points - a.points || (a.id < b.id ? -1 : 1),
    );
  }

  /** One for each answer that is not one of its question's choices. */
  warningsAbout(answers: GivenAnswer[] = []): string[] {
    return answers.flatMap(({ question, choice }) => {
      const choices = this.#questions.get(question)?.choices;
      if (!choices || choices.includes(choice)) return [];
      const listed = choices.map((each) => JSON.stringify(each)).join(', ');
      return [printable(`The answer "${choice}" to question ${question} is not applied. The choices are ${listed}.`)];
    });
  }

  /** Students finish in any order, so the first by id gives the example. */
  #count(added: ClassQuestion): void {
    const known = this.#questions.get(added.id);
    const students = [...(known?.students ?? []), ...added.students].sort((a, b) => (a.id < b.id ? -1 : 1));
    const example = known && students[0] !== added.students[0] ? known : added;
    this.#questions.set(added.id, { ...example, students, points: sumPoints([known?.points ?? 0, added.points]) });
  }
}
