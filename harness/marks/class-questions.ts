import { printable } from '../core/printable.ts';
import { type GradedWork, type Question, type Result, type RunRecord, sumPoints, totalsOf } from '../core/result.ts';
import type { Student } from '../core/submission.ts';
import type { GivenAnswer } from './mark.ts';

export interface ClassQuestion extends Question {
  /** Set once it is answered. */
  choice?: string;
  students: Student[];
  /** The points that wait for it, over the whole class. */
  points: number;
  /** A run of the first student's, and the line of it that prints what the question quotes. */
  evidence?: { run: RunRecord; line?: string };
}

/** Gathers the questions of a class, each once. */
export class ClassQuestions {
  readonly #byStudent = new Map<string, ClassQuestion[]>();

  /** The answers that each student's grading looked up. */
  readonly #used = new Map<string, string[]>();

  /** It takes the place of what was added for that student before. */
  add({ student, result, consulted = [] }: GradedWork): void {
    this.#used.set(
      student.id,
      consulted.flatMap(([id, choice]) => (choice === null ? [] : id)),
    );
    const open = (result.questions ?? []).map(({ checks, runs, ...question }) => {
      const points = totalsOf(result.checks.filter(({ id }) => checks.includes(id))).pending;
      return { ...question, students: [student], points, evidence: evidenceOf(question, result, runs) };
    });
    const answered = (result.answered ?? []).map((question) => ({
      ...question,
      students: [student],
      points: 0,
      evidence: evidenceOf(question, result, []),
    }));
    this.#byStudent.set(student.id, [...open, ...answered]);
  }

  /** Those that free the most points come first, and the answered ones last. */
  list(): ClassQuestion[] {
    return [...this.#gathered().values()].sort(
      (a, b) => Number(!!a.choice) - Number(!!b.choice) || b.points - a.points || (a.id < b.id ? -1 : 1),
    );
  }

  /** One for each answer that is not one of its question's choices, and one for those that no grading has looked up. */
  warningsAbout(answers: GivenAnswer[], inAssignment: string[] = []): string[] {
    const questions = this.#gathered();
    const used = new Set([...questions.keys(), ...[...this.#used.values()].flat()]);
    const unused = [...new Set([...inAssignment, ...answers.map(({ question }) => question)])].filter(
      (id) => !used.has(id),
    );
    const refused = answers.flatMap(({ question, choice }) => {
      const choices = questions.get(question)?.choices;
      if (!choices || choices.includes(choice)) return [];
      const listed = choices.map((each) => JSON.stringify(each)).join(', ');
      return [printable(`The answer "${choice}" to question ${question} is not applied. The choices are ${listed}.`)];
    });
    return unused.length > 0
      ? [
          ...refused,
          printable(
            `These answers are no longer needed, since no program here raises their questions: ${unused.join(', ')}.`,
          ),
        ]
      : refused;
  }

  /** Students finish in any order, so the first by id gives the example. */
  #gathered(): Map<string, ClassQuestion> {
    const questions = new Map<string, ClassQuestion>();
    for (const added of [...this.#byStudent.keys()].sort().flatMap((id) => this.#byStudent.get(id) ?? [])) {
      const known = questions.get(added.id) ?? { ...added, students: [], points: 0 };
      known.students.push(...added.students);
      questions.set(added.id, {
        ...known,
        evidence: known.evidence ?? added.evidence,
        points: sumPoints([known.points, added.points]),
      });
    }
    return questions;
  }
}

/** `cited` are the runs that the question itself names. One that is answered names none. */
function evidenceOf({ text }: Question, { runs }: Result, cited: number[]): ClassQuestion['evidence'] {
  const quoted = /"(.+?)(?: \/ |…|"(?!\w))/.exec(text)?.[1];
  const own = cited.flatMap((index) => runs[index] ?? []);
  for (const run of quoted === undefined ? [] : [...own, ...runs]) {
    const lines = run.conversation.flatMap(({ output }) => output.split('\n'));
    const line = lines.find((each) => each.replace(/\s+/g, ' ').includes(quoted as string));
    if (line !== undefined) return { run, line: line.trim() };
  }
  return own[0] && { run: own[0] };
}
