/** What a prompt says of the line that it wants. These are first guesses: only typing at it gives proof. */

const PAUSE =
  /\b(press|hit|push|tap|smash)\s+(the\s+)?[[<("'*]*\s*(enter|return|any\s*(key|thing))|(^|[[<(])\s*enter[\]>)]?\s*(to|=|for)\s|\benter\W? to \w|^\W*enter\W*$|\bany (key|thing)\b|^\W*(type|enter) anything/i;
const NOT_ONLY_A_PAUSE =
  /\b(type|enter|input|choose|select)\b.*(\b(and|then|or)|,)\s*(then\s+|just\s+)?(press|hit)\b|\benter\b.*\bto (go back|cancel|skip|keep)/i;
const YES_OR_NO = /\b(y|yes)\s*(\/|or|\|)\s*(n|no)\b|\[y\].*\[n\]|\(y\).*\(n\)|['"]y(es)?['"].*['"]no?['"]/i;
const TWO_KEYS = /(?<![\p{L}\d])(\p{L}{1,4}|\d) ?[/|] ?(\p{L}{1,5}|\d)(?![\p{L}\d])/u;
const MARKED_KEY = /(?<=['"[(])(\p{L}+|\d)(?=['"\])])|(?<![\p{L}\d'])(\p{L}|\d)(?![\p{L}\d'])/gu;

export function isPause(question: string): boolean {
  return PAUSE.test(question) && !NOT_ONLY_A_PAUSE.test(question);
}

/** The words that a yes-or-no question takes. */
export function yesOrNo(question: string): { yes: string; no: string } | undefined {
  const match = YES_OR_NO.exec(question)?.[0];
  if (!match) return undefined;
  return { yes: /yes|y/i.exec(match)?.[0] ?? 'y', no: /\b(no|n)\b/i.exec(match)?.[0] ?? 'n' };
}

/** The keys that a prompt offers, in any language. Of two, yes comes first. */
export function keysOffered(question: string): string[] {
  const english = yesOrNo(question);
  const keys = english ? [english.yes, english.no] : TWO_KEYS.exec(question)?.slice(1);
  return keys ?? [...new Set(question.match(MARKED_KEY) ?? [])];
}
