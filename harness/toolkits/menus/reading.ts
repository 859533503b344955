/** Reads meaning out of console text whose wording is not known. */

/** Patterns for one thing that a program may offer or ask for, the surest first. */
export type Meaning = RegExp | RegExp[];
export type Meanings<Name extends string = string> = Record<Name, Meaning>;

const PAUSE =
  /\b(press|hit|push|tap|smash)\s+(the\s+)?[[<("'*]*\s*(enter|return|any\s*(key|thing))|(^|[[<(])\s*enter[\]>)]?\s*(to|=|for)\s|\benter\W? to \w|^\W*enter\W*$|\bany (key|thing)\b|^\W*(type|enter) anything/i;
const NOT_ONLY_A_PAUSE =
  /\b(type|enter|input|choose|select)\b.*(\b(and|then|or)|,)\s*(then\s+|just\s+)?(press|hit)\b|\benter\b.*\bto (go back|cancel|skip|keep)/i;
const YES_OR_NO = /\b(y|yes)\s*(\/|or|\|)\s*(n|no)\b|\[y\].*\[n\]|\(y\).*\(n\)|['"]y(es)?['"].*['"]no?['"]/i;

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
