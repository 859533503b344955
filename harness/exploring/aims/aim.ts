import type { Picked } from '../values/form.ts';

/** How much each sort of aim counts. A student's bug is often in code that the solution does not have, so boundaries count too. */
export const WEIGHT = {
  message: 1000,
  fault: 300,
  boundary: 12,
  answer: 8,
  pattern: 5,
  mixture: 2,
  detail: 1,
} as const;

export interface Aim {
  id: string;
  weight: number;
  /** Why an input that reaches it is worth having. */
  reason: string;
}

export function aim(weight: number, reason: string, id: string = reason): Aim {
  return { id, weight, reason };
}

export function isData({ slot }: Picked): boolean {
  return slot.kind === 'number' && !slot.isCount;
}

/** It has no list, so each value has a place of its own. */
export function isFixed(picks: Picked[]): boolean {
  return picks.every(({ slot }) => !(slot.kind === 'number' && slot.isCount) && !(slot.kind === 'choice' && slot.gate));
}
