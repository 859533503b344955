import type { Attempt } from '../surface.ts';
import type { Aim } from './aims.ts';
import { sizeOf } from './search.ts';

/** An input of twice this size must do half as much again to be worth the same. */
const USUAL_SIZE = 40;

/** An input, with the aims that no input before it reaches. */
export interface Cover {
  attempt: Attempt;
  job: Aim[];
}

/** Inputs in the order of what each adds to those before it. When all is reached, it starts again with the rest. */
export function* covering(
  attempts: Attempt[],
  aimsOf: (attempt: Attempt) => Aim[],
  reached: Iterable<string> = [],
  isRefused: (attempt: Attempt) => boolean = () => false,
): Generator<Cover> {
  let covered = new Set(reached);
  let left = attempts.map((attempt) => ({
    attempt,
    aims: aimsOf(attempt),
    cost: 1 + sizeOf(attempt) / USUAL_SIZE / 2,
  }));
  while (left.length > 0) {
    let [best, most] = [left[0] as (typeof left)[number], 0];
    for (const each of left) {
      const gain = each.aims.reduce((sum, { id, weight }) => sum + (covered.has(id) ? 0 : weight), 0) / each.cost;
      if (gain > most) [best, most] = [each, gain];
    }
    if (most === 0) {
      if (covered.size === 0) return;
      covered = new Set();
      continue;
    }
    left = left.filter((each) => each !== best);
    yield { attempt: best.attempt, job: best.aims.filter(({ id }) => !covered.has(id)) };
    if (!isRefused(best.attempt)) for (const { id } of best.aims) covered.add(id);
  }
}

export function firstOf<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) >= count) break;
  return taken.slice(0, count);
}
