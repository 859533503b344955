/** Reads meaning out of console text whose wording is not known. */

/** Patterns for one thing that a program may offer or ask for, the surest first. */
export type Meaning = RegExp | RegExp[];
export type Meanings<Name extends string = string> = Record<Name, Meaning>;

const NUMBER = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?/g;
const PAUSE =
  /\b(press|hit|push|tap|smash)\s+(the\s+)?[[<("'*]*\s*(enter|return|any\s*(key|thing))|(^|[[<(])\s*enter[\]>)]?\s*(to|=|for)\s|\benter\W? to \w|^\W*enter\W*$|\bany (key|thing)\b|^\W*(type|enter) anything/i;
const NOT_ONLY_A_PAUSE =
  /\b(type|enter|input|choose|select)\b.*(\b(and|then|or)|,)\s*(then\s+|just\s+)?(press|hit)\b|\benter\b.*\bto (go back|cancel|skip|keep)/i;
const YES_OR_NO = /\b(y|yes)\s*(\/|or|\|)\s*(n|no)\b|\[y\].*\[n\]|\(y\).*\(n\)|['"]y(es)?['"].*['"]no?['"]/i;

/** The numbers in a text, without their signs. `$1,045.00` is 1045. */
export function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => Number(number.replaceAll(',', '')));
}

export function hasWords(line: string): boolean {
  return /\p{L}/u.test(line);
}

/** A line with its numbers and spacing taken out, so that it is known again with other values in it. */
export function shapeOf(line: string): string {
  return line
    .replace(/\d[\d,.]*/g, '#')
    .replace(/\s+/g, '')
    .toLowerCase();
}

/** The lines of a text that have words and are in none of the other texts, numbers aside. */
export function newLines(text: string, ...others: string[]): string[] {
  const familiar = new Set(others.flatMap((other) => other.split('\n').map(shapeOf)));
  return text.split('\n').filter((line) => hasWords(line) && !familiar.has(shapeOf(line)));
}

/** The last line with words in it: what a waiting program is asking. */
export function questionOf(screen: string): string {
  return (screen.split('\n').findLast(hasWords) ?? '').trim().slice(-300);
}

/** The meaning that fits a text best: by the surest pattern, then by the earliest match. */
export function bestMeaning<Name extends string>(
  text: string,
  meanings: Meanings<Name>,
): { name: Name; cost: number } | undefined {
  const fits = (Object.keys(meanings) as Name[]).flatMap((name) =>
    [meanings[name]].flat().flatMap((pattern, rank) => {
      const at = text.search(pattern as RegExp);
      return at < 0 ? [] : [{ name, cost: rank * 1000 + at }];
    }),
  );
  return fits.sort((a, b) => a.cost - b.cost)[0];
}

export function isPause(question: string): boolean {
  return PAUSE.test(question) && !NOT_ONLY_A_PAUSE.test(question);
}

/** The words that a yes-or-no question takes. */
export function yesOrNo(question: string): { yes: string; no: string } | undefined {
  const match = YES_OR_NO.exec(question)?.[0];
  if (!match) return undefined;
  return { yes: /yes|y/i.exec(match)?.[0] ?? 'y', no: /\b(no|n)\b/i.exec(match)?.[0] ?? 'n' };
}
