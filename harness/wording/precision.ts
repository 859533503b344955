import { isWithin } from '../matching/numbers.ts';
import type { Figure } from './places.ts';
import { isConstant } from './run-text.ts';

/** C++ prints six digits unless told otherwise, and a float holds little more. */
const RELIABLE_DIGITS = 6;
const SLACK = 1 + 1e-6;

/**
 * A person decides all but the first and the last. `rounded` lacks decimals that the handout may ask for, and `last digit`
 * is off by one, as two right ways to round can be. `form` is 5 for 05, 25% for 0.25, or a hyphen that may be a dash.
 */
export type Fit = 'same' | 'rounded' | 'last digit' | 'form' | 'different';

export function fitOf(expected: Figure, got: Figure, tolerance: number | undefined): Fit {
  const [wanted, shown] = [expected.token, got.token];
  if (typeof wanted.value === 'string' || typeof shown.value === 'string') return textFit(wanted.text, got);
  const hyphens = dashBefore(got);
  const value = hyphens ? Math.abs(shown.value) * (hyphens.endsWith('--') ? -1 : 1) : shown.value;
  if (hyphens && wanted.value === value && wanted.value !== shown.value) return hyphens[0] === ':' ? 'form' : 'same';
  if (wanted.value === shown.value) {
    const digitsOf = (text: string): string => text.replace(/\D/g, '');
    const isExact = Number.isSafeInteger(Math.trunc(wanted.value)) || /[.e]/i.test(wanted.text + shown.text);
    if (!isExact && digitsOf(wanted.text) !== digitsOf(shown.text)) return 'different';
    const zerosOf = (text: string): number => /^-?(0*)\d/.exec(text)?.[1]?.length ?? 0;
    return zerosOf(wanted.text) === zerosOf(shown.text) ? 'same' : 'form';
  }
  if (tolerance !== undefined && expected.place.places > 0 && isWithin(wanted.value, shown.value, tolerance))
    return 'same';
  const [theirs, ours] = [placesOf(expected), placesOf(got)];
  const places = Math.min(theirs, ours);
  if (places >= 4 && Math.abs(1 - shown.value / wanted.value) < 10 ** -RELIABLE_DIGITS) return 'same';
  const units = Math.abs(wanted.value - shown.value) * 10 ** places;
  if (theirs === ours && places > 0 && units <= SLACK) return 'last digit';
  if (theirs !== ours && units <= SLACK / 2) return places <= 0 || ours < Math.min(theirs, 2) ? 'rounded' : 'same';
  // 94.000 may be a fraction, or have its thousands marked.
  if (
    [wanted, shown].some(({ text }) => /^[1-9]\d{0,2}\.\d{3}$/.test(text)) &&
    isConstant([wanted, shown].map(({ text }) => text.replace('.', '')))
  )
    return 'form';
  const shift = 2 * (Number(isPercentage(expected)) - Number(isPercentage(got)));
  const apart = Math.abs(wanted.value - shown.value * 10 ** shift) * 10 ** Math.min(theirs, ours - shift);
  return shift !== 0 && apart <= SLACK / 2 ? 'form' : 'different';
}

function textFit(wanted: string, { token: { text, kind }, place }: Figure): Fit {
  // Indentation is layout, unless the program is seen to leave spaces inside its texts too.
  if (
    text === wanted ||
    (text.trim() === wanted.trim() && !place.byRun.flat().some(({ token }) => /\S {2}/.test(token.text)))
  )
    return 'same';
  const [squeezed, letters] = [/ /g, /[^\p{L}\d]/gu].map(
    (pattern) => text.replace(pattern, '').toLowerCase() === wanted.replace(pattern, '').toLowerCase(),
  );
  const isRespaced = squeezed && text.replace(/ /g, '') === wanted.replace(/ /g, '');
  return letters && !isRespaced && kind === 'text' && place.role !== 'echo' ? 'form' : 'different';
}

/** A 2.5 beside a 3.25 has only dropped a zero. A number with many digits has used all that it has. */
export function placesOf({ token, place }: Figure): number {
  const digits = token.text.replace(/e.*/i, '').replace(/^\D*[0.,]+|\D/g, '').length;
  return digits >= RELIABLE_DIGITS && token.places !== 0 ? token.places : Math.max(place.places, token.places);
}

function isPercentage({ line, token }: Figure): boolean {
  return /^\s?%/.test(line.text.slice(token.at + token.text.length, token.at + token.text.length + 2));
}

/** In "Total-5", a hyphen that is there in every run may be punctuation. Gives it with what stands before it. */
function dashBefore(figure: Figure): string | undefined {
  const dashOf = ({ line, token }: Figure): string | undefined =>
    /[\p{L}:]--?$/u.exec(line.text.slice(Math.max(0, token.at - 3), token.at + Number(token.text[0] === '-')))?.[0];
  return dashOf(figure) && figure.place.byRun.flat().every(dashOf) ? dashOf(figure) : undefined;
}
