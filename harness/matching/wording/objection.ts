import type { Question } from '../../core/result.ts';

/** What one way of reading has against one run. */
export type Objection =
  /** With `isUnclear`, the answer may be there in a form that the grader cannot read. */
  { expected: string; got: string; isUnclear?: boolean; questions?: undefined } | { questions: Question[] };

/** Looks up a person's answer. The wording is what the question's id comes from. */
export type Ask = (wording: string[], text: string, choices: string[]) => { question: Question; choice?: string };

export const SOMETHING_ELSE = 'something else';

const MAX_LISTED = 12;

/** `3, 1 and 2`. */
export function listed(items: string[]): string {
  if (items.length > MAX_LISTED)
    return `${items.slice(0, MAX_LISTED).join(', ')} and ${items.length - MAX_LISTED} more`;
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} and ${items.at(-1)}`;
}

/** The wanted items in order among those offered, or nothing. */
export function inOrder<Wanted, Offered>(
  wanted: Wanted[],
  offered: Offered[],
  fits: (wanted: Wanted, offered: Offered) => boolean,
): Offered[] | undefined {
  const found: Offered[] = [];
  for (const each of offered)
    if (found.length < wanted.length && fits(wanted[found.length] as Wanted, each)) found.push(each);
  return found.length === wanted.length ? found : undefined;
}
