import { type Aim, WEIGHT } from '../aims/aim.ts';
import { hasSteps } from '../aims/all.ts';
import type { TriedInput } from '../surface.ts';
import { type InputSearch, sizeOf } from './search.ts';

/** An input of twice this size must do half as much again to be worth the same. */
const USUAL_SIZE = 40;

/** An input, with the aims that no input before it reaches. */
export interface Cover {
  attempt: TriedInput;
  job: Aim[];
}

/**
 * How common an input's answer is among these, from 0 to 1. A fee of nothing, or a count of none, is what many a wrong
 * program gives too.
 */
export function dullnessAmong(attempts: TriedInput[]): (attempt: TriedInput) => number {
  const linesOf = ({ outcome }: TriedInput): string[] => [
    ...new Set(
      (outcome.steps
        ? outcome.replies
        : outcome.replies.map((reply, at) => (at < outcome.replies.length - 1 ? reply.replace(/[^\n]*$/, '') : reply))
      )
        .flatMap((reply) => reply.split('\n'))
        .filter(Boolean),
    ),
  ];
  const counts = new Map<string, number>();
  for (const line of attempts.flatMap(linesOf)) counts.set(line, (counts.get(line) ?? 0) + 1);
  return (attempt) => {
    const lines = linesOf(attempt);
    const shares = lines.map((line) => (counts.get(line) ?? 0) / attempts.length).filter((share) => share < 1);
    return hasSteps(attempt) ? 0 : shares.reduce((sum, share) => sum + share / shares.length, 0);
  };
}

/**
 * Inputs in the order of what each adds to those before it. When little is left to add it starts again, and then size
 * counts less against an input, as a longer one catches more by accident.
 */
export function* covering(
  attempts: TriedInput[],
  aimsOf: (attempt: TriedInput) => Aim[],
  reached: Iterable<string> = [],
  isRefused: (attempt: TriedInput) => boolean = () => false,
): Generator<Cover> {
  const dullnessOf = dullnessAmong(attempts);
  let covered = new Set(reached);
  let left = attempts.map((attempt) => ({
    attempt,
    aims: aimsOf(attempt),
    dullness: 1 + 4 * dullnessOf(attempt),
    bulk: 1 + sizeOf(attempt) / USUAL_SIZE / 2,
  }));
  for (let isFirstRound = true; left.length > 0; ) {
    let [best, most, bestGain] = [left[0] as (typeof left)[number], 0, 0];
    for (const each of left) {
      const gain = each.aims.reduce((sum, { id, weight }) => sum + (covered.has(id) ? 0 : weight), 0);
      const worth = gain / each.dullness / (isFirstRound ? each.bulk : Math.sqrt(each.bulk));
      if (worth > most) [best, most, bestGain] = [each, worth, gain];
    }
    if (bestGain < WEIGHT.pattern && covered.size > 0) {
      [covered, isFirstRound] = [new Set(), false];
      continue;
    }
    left = left.filter((each) => each !== best);
    yield { attempt: best.attempt, job: best.aims.filter(({ id }) => !covered.has(id)) };
    if (!isRefused(best.attempt)) for (const { id } of best.aims) covered.add(id);
  }
}

/** So many of these inputs, as unlike each other as they can be. */
export function mostVaried(search: InputSearch, attempts: TriedInput[], count: number): TriedInput[] {
  const taken: TriedInput[] = [];
  for (const { attempt } of covering(attempts, (each) => search.aimsOf(each))) if (taken.push(attempt) >= count) break;
  return taken.slice(0, count);
}
