import { isDeepStrictEqual } from 'node:util';
import type { Consulted, GradedWork } from '../core/result.ts';
import { settledAmong } from '../grading/grade-class.ts';
import type { Marks } from '../marks/mark.ts';
import { fixGiven, scoresGiven } from '../marks/standing.ts';

/** What a result rests on, which says when it must be graded again. */
export interface Basis {
  consulted: Consulted;
  /** Whether its fix, and the marks on the checks that others need, are still those that it was graded with. */
  isSettled: boolean;
}

export function basisOf(
  { student, fingerprint, result, settled = {}, consulted = [], fix }: GradedWork,
  marks: Marks,
  needed: string[],
): Basis {
  const scores = needed.length > 0 ? scoresGiven(marks, student.id, fingerprint, result) : {};
  return {
    consulted,
    isSettled:
      isDeepStrictEqual(settledAmong(scores, needed), settled) &&
      isDeepStrictEqual(fixGiven(marks, student.id, fingerprint), fix),
  };
}

/** The students whose results rest on an answer or a mark that has changed. */
export function toRegrade(bases: Map<string, Basis>, marks: Marks): string[] {
  const answers = new Map(marks.answers?.map(({ question, choice }) => [question, choice]));
  const isCurrent = ({ consulted, isSettled }: Basis): boolean =>
    isSettled && consulted.every(([id, choice]) => (answers.get(id) ?? choice ?? '') === (choice ?? ''));
  return [...bases].flatMap(([id, basis]) => (isCurrent(basis) ? [] : [id]));
}
