/** Which of the reference's messages some words point to. */
import type { AnswerKey } from './key.ts';
import type { Saying } from './messages.ts';
import { isAlike, isNegation, isSameWord, isYesOrNo, overlap } from './words.ts';

export interface Recognised {
  messages: Saying[];
  /** It has the words that tell the message from the rest, and only the reference's own. Otherwise it only leans that way, and behaviour must agree. */
  isKnown: boolean;
}

/** Leaving words out or adding some keeps a meaning. Changing one may not, as from "too high" to "aim high". */
export function recognise(words: string[], { messages: all, sets, isOrdered }: AnswerKey): Recognised | undefined {
  const same = all.filter(({ clauses }) => [...clauses, clauses.flat()].some((each) => String(each) === String(words)));
  if (same.length === 1) return { messages: same, isKnown: true };
  // "Buzz Fizz" is two messages, in that order.
  const singles = words.flatMap((word) => all.filter(({ clauses }) => String(clauses) === word));
  if (isOrdered && singles.length === words.length) return { messages: singles, isKnown: true };
  const has = (some: string[], word: string): boolean => overlap(some, [word], isAlike) > 0;
  const holds = (these: string[], those: string[]): boolean => those.every((word) => has(these, word));
  const isDenied = (some: string[]): boolean => some.some(isNegation);
  const hitsOf = (message: Saying): string[] => message.words.filter((word) => has(words, word));
  const isBare = words.every(isYesOrNo);
  const touched = all.filter((each) =>
    hitsOf(each).some((word) => !isYesOrNo(word) || isBare || each.words.every(isYesOrNo)),
  );
  const yields = (one: Saying, other: Saying): boolean =>
    other !== one &&
    holds(hitsOf(other), hitsOf(one)) &&
    !(holds(hitsOf(one), hitsOf(other)) && holds(other.words, one.words));
  const likely = touched.filter((one) => !touched.some((other) => yields(one, other)));
  // "An equilateral triangle" is not "Not a triangle".
  const agreeing = likely.filter((each) => isDenied(each.words) === isDenied(words));
  const best = likely.length > 1 && agreeing.length > 0 && !isDenied(words) ? agreeing : likely;
  const rest = all.filter((message) => !best.includes(message));
  // Of two messages, a bare yes is the one that denies nothing, and "not even" is the one that is not "even".
  const theOther = (some: Saying[]): Recognised | undefined =>
    all.length === 2 && some.length === 1 && !isOrdered && sets.every(({ length }) => length === 1)
      ? { messages: some, isKnown: false }
      : undefined;
  if (best.length === 0)
    return isBare && !isDenied(words) ? theOther(all.filter((each) => !isDenied(each.words))) : undefined;
  const [known, hits, frame] = [
    best.flatMap((each) => each.words),
    best.flatMap(hitsOf),
    rest.flatMap((each) => each.words),
  ];
  const clause = best.flatMap(({ clauses }) => clauses.filter((each) => each.some((word) => has(words, word)))).flat();
  const dropped = clause.filter((word) => !has(words, word));
  const isChanged = dropped.some((word) => frame.includes(word) && !best.some(({ subject }) => subject.includes(word)));
  const isCode = hits.some((word) => word.length === 1 && !frame.includes(word));
  const hasAdded = words.some((word) => !has(known, word) && !isYesOrNo(word));
  // "Bag" alone is not "The bag is allowed", though it lacks the "not" of the other message.
  const isTelling =
    hits.some((word) => !frame.includes(word)) ||
    dropped.every((word) => best.some(({ subject }) => subject.includes(word))) ||
    2 * dropped.length < clause.length ||
    rest.some(
      (each) => hits.includes(each.words[each.words.findLastIndex(isNegation) + 1] ?? '') && isDenied(each.words),
    );
  if (
    clause.length === 0 ||
    !isTelling ||
    (isChanged && hasAdded && !isCode) ||
    !sets.some((own) => best.every((each) => own.includes(each)))
  )
    return undefined;
  if (isDenied(words) !== isDenied(clause)) return isDenied(words) ? theOther(rest) : undefined;
  const lost = dropped.filter((word) => !best.some(({ subject }) => subject.includes(word)));
  const isWhole = lost.every((word) => frame.includes(word)) && (isCode || 2 * lost.length <= clause.length);
  return { messages: best, isKnown: isWhole && words.every((word) => overlap(known, [word], isSameWord)) };
}
