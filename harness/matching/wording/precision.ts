import { isWithin } from '../numbers.ts';
import type { Figure } from './slots.ts';
import { plainNumber } from './tokens.ts';

/** C++ prints six digits unless told otherwise, and a float holds little more. */
const RELIABLE_DIGITS = 6;
const SLACK = 1 + 1e-6;

/**
 * `rounded` is the same but for a precision that the handout may have set, and `last digit` is off by one there, as
 * two right ways to round can be. A person decides both.
 */
export type Fit = 'same' | 'rounded' | 'last digit' | 'different';

export function fitOf(expected: Figure, got: Figure, tolerance: number | undefined): Fit {
  const [wanted, shown] = [expected.token, got.token];
  if (wanted.value === shown.value) {
    const isExact = Number.isSafeInteger(Math.trunc(wanted.value)) || /[.e]/i.test(wanted.text + shown.text);
    return isExact || plainNumber(wanted.text) === plainNumber(shown.text) ? 'same' : 'different';
  }
  if (tolerance !== undefined && expected.slot.places > 0 && isWithin(wanted.value, shown.value, tolerance))
    return 'same';
  const [theirs, ours] = [placesOf(expected), placesOf(got)];
  const places = Math.min(theirs, ours);
  if (places >= 4 && Math.abs(1 - shown.value / wanted.value) < 10 ** -RELIABLE_DIGITS) return 'same';
  const units = Math.abs(wanted.value - shown.value) * 10 ** places;
  if (theirs === ours) return places > 0 && units <= SLACK ? 'last digit' : 'different';
  if (units > SLACK / 2) return 'different';
  const isMoney = /\p{Sc}\s*$/u.test(expected.line.text.slice(0, wanted.at + (wanted.text.startsWith('-') ? 2 : 0)));
  return places <= 0 || (isMoney && ours < Math.min(theirs, 2)) ? 'rounded' : 'same';
}

/** A 2.5 beside a 3.25 has only dropped a zero. A number with many digits has used all that it has. */
export function placesOf({ token, slot }: Figure): number {
  const digits = plainNumber(token.text)
    .replace(/e.*/i, '')
    .replace(/^[-0.]+|\./g, '').length;
  return digits >= RELIABLE_DIGITS && token.places !== 0 ? token.places : Math.max(slot.places, token.places);
}
