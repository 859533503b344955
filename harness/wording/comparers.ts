import type { Verdict } from '../core/verdict.ts';
import type { FieldProblem } from '../core/yaml-file.ts';
import type { Comparison } from '../matching/comparison.ts';

export function readsAnswers({ wording, nearMiss = 0 }: Comparison): boolean {
  return wording === 'free' || nearMiss > 0;
}

/** Judges by the words, by the answers alone, or by the words with a share kept for right answers. */
export async function byWording(
  { wording, nearMiss = 0 }: Comparison,
  exactly: () => Promise<Verdict>,
  freely: () => Promise<Verdict>,
): Promise<Verdict> {
  if (wording === 'free') return freely();
  const exact = await exactly();
  if (exact.status !== 'failed' || !exact.difference || nearMiss === 0) return exact;
  const free = await freely();
  if (free.status === 'review')
    return { ...exact, ...free, credit: undefined, message: `${exact.message}\n${free.message}` };
  const earned = exact.credit ?? 0;
  const missed = (free.status === 'passed' ? 1 : (free.credit ?? 0)) - earned;
  if (missed <= 0) return exact;
  const where =
    free.status === 'passed' ? 'Only the wording or spacing is off, so' : 'Where only the wording or spacing is off,';
  return {
    ...exact,
    credit: earned + missed * nearMiss,
    message: `${exact.message}\n${where} you keep ${Math.round(nearMiss * 100)}% of the points.`,
  };
}

/** A part of an output does not show which of it is the answer. */
export function wordingProblems(comparison: Comparison): FieldProblem[] {
  return comparison.output === 'included' && readsAnswers(comparison)
    ? [[[], '`output: included` compares exact text. Give this check `compare: { wording: exact, nearMiss: 0 }`.']]
    : [];
}
