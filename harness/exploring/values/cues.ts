/** What the words of a prompt, or the name of a parameter, suggest. They steer the search, and never judge a student. */
import type { Interval } from './form.ts';

const NUMBER = '(-?\\d+(?:\\.\\d+)?)';
const STATED_RANGE = new RegExp(
  `(?:between\\s+${NUMBER}\\s+and|(?<![\\w.])${NUMBER}\\s*(?:-|–|\\.\\.\\.?|to|through))\\s*${NUMBER}`,
  'i',
);

function spaced(cue: string): string {
  return cue.replace(/(?<=\p{Ll})(?=\p{Lu})|_|(?<=\p{L})(?=\d)/gu, ' ');
}

function says(pattern: RegExp): (cue: string) => boolean {
  return (cue) => pattern.test(spaced(cue));
}

/** The calendar and the clock have ranges that go without saying. */
const UNITS: [RegExp, Interval][] = [
  [/\bmonth\b/i, [1, 12]],
  [/\bday\b/i, [1, 31]],
  [/\byear\b/i, [1900, 2100]],
  [/\bhour\b/i, [0, 23]],
  [/\bminute\b/i, [0, 59]],
];

export function statedRange(cue: string): Interval | undefined {
  const [, first, low = first, high] = STATED_RANGE.exec(cue) ?? [];
  return Number(low) < Number(high) ? [Number(low), Number(high)] : unitRange(spaced(cue).split('\n')[0] ?? '');
}

/** In "Pay per hour" or "Sales on day 3", the unit is not what is asked for. */
function unitRange(cue: string): Interval | undefined {
  const [unit, ...others] = UNITS.filter(([name]) => name.test(cue));
  return others.length > 0 || /\b(per|each|on|for|this|in|last)\b|\d|\//i.test(cue) ? undefined : unit?.[1];
}

export const asksForPositive: (cue: string) => boolean = says(/\b(positive|natural)\b/i);
export const asksForNonNegative: (cue: string) => boolean = says(/\bnon-? ?negative\b/i);
export const namesNegative: (cue: string) => boolean = says(/(?<!non-? ?)\bnegative\b/i);
export const asksForWhole: (cue: string) => boolean = says(/\b(whole|integers?)\b/i);
export const asksForCount: (cue: string) => boolean = says(/\b(how many|number of|count|size|length|n)\b|^\W*$/i);
export const asksForLine: (cue: string) => boolean = says(/\b(sentence|line|text|phrase|string|message|paragraph)\b/i);
export const asksForText = (cue: string): boolean => asksForLine(cue) || asksForLetter(cue) || says(/word|name/i)(cue);
export const asksForLetter: (cue: string) => boolean = says(/\b(letter|char|character|ch)\b/i);
export const asksForOwnLines: (cue: string) => boolean = says(
  /\b(per|each|own|separate|new|different) lines?\b|\bone at a time\b/i,
);
export const asksForSizeable: (cue: string) => boolean = says(
  /\b(scores?|grades?|marks?|percent\w*|prices?|amounts?|costs?|weights?|ages?|temperatures?|numbers?(?! of)|integers?|values?)\b|[$%]/i,
);
export const asksForItems: (cue: string) => boolean = says(/\b(non-? ?empty|not empty|at least one)\b/i);
export const asksForOrder: (cue: string) => boolean = says(/\b(sorted|ascending|descending|increasing|decreasing)\b/i);

/** It asks for bare numbers, and not for a quantity such as a score or an age, which cannot be negative. */
export const asksForAnyNumber: (cue: string) => boolean = (cue) =>
  says(
    /\b(numbers?(?! of)|nums?|integers?|ints?|values?|elements?|temperatures?|seq|lst|list|arr|array|xs)\b|^\W*[abcxyz]?[\W\d]*$/i,
  )(cue) &&
  !asksForPositive(cue) &&
  !asksForNonNegative(cue);
