/** Reads what a message says, as words that are each affirmed or denied: "9 is not prime" says `!prime`. */
import { splitAfter, type Token } from './tokens.ts';
import { meaningOf, NEGATIONS, opposite, spellingOf, YES } from './vocabulary.ts';

const CLAUSE_END = /^[,;:.!?()|=>–—]$/;
const CLAUSE_START = /^(so|because|but|and|since|therefore|thus|hence|which|with|it|they)$/;
const SUPPOSES = /^(if|whether|check(ing)?|test(ing)?)$/;
/** "A triangle is not possible" denies the triangle. */
const OF_BEING = /^(possible|valid|exist)$/;

/** The meanings of each clause that has any. A question or a supposition says nothing until a yes or a no follows it. */
export function clausesOf(tokens: Token[]): string[][] {
  const clauses = splitAfter(
    tokens,
    (token, next) =>
      CLAUSE_END.test(token.text) ||
      (token.text === '-' && next?.at !== token.at + 1) ||
      CLAUSE_START.test(spellingOf(next?.text ?? '')),
  );
  const said: { meanings: string[]; isAsserted: boolean }[] = [];
  for (const clause of clauses) {
    const meanings = meaningsOf(clause);
    const previous = said.at(-1);
    if (previous && isYesOrNo(meanings)) {
      previous.meanings = [
        ...previous.meanings.map((each) => (meanings[0] === YES ? each : opposite(each))),
        ...meanings,
      ];
      previous.isAsserted = true;
    } else if (meanings.length > 0) {
      const isAsserted = clause.at(-1)?.text !== '?' && !clause.some(({ text }) => SUPPOSES.test(text.toLowerCase()));
      said.push({ meanings, isAsserted });
    }
  }
  return said.filter(({ isAsserted }) => isAsserted).map(({ meanings }) => meanings);
}

export function isYesOrNo(meanings: string[]): boolean {
  return meanings.length === 1 && meanings[0]?.replace('!', '') === YES;
}

/** A negation denies the words after it, or those before it where it comes last. */
export function meaningsOf(clause: Token[]): string[] {
  const [before, after]: [string[], string[]] = [[], []];
  let isDenied = false;
  for (const [at, { kind, text }] of clause.entries()) {
    if (kind !== 'word') continue;
    const spelling = spellingOf(text);
    if (NEGATIONS.has(spelling)) isDenied = true;
    const meaning = spelling === 'invalid' ? 'valid' : NEGATIONS.has(spelling) ? undefined : wordAt(clause, at);
    if (meaning) (isDenied ? after : before).push(meaning);
  }
  if (!isDenied) return before;
  if (before.length + after.length === 0) return [opposite(YES)];
  return [...(after.every((word) => OF_BEING.test(word)) ? before.map(opposite) : before), ...after.map(opposite)];
}

/** "A" is a grade in "an A grade" and in "Grade: A", and an article in "A prime". */
function wordAt(clause: Token[], at: number): string | undefined {
  const [previous, { text }, next] = [clause[at - 1], clause[at] as Token, clause[at + 1]];
  if (text.toLowerCase() !== 'a') return meaningOf(text);
  const isShouted = next?.text === next?.text.toUpperCase();
  const isLetter =
    next?.kind !== 'word' ||
    /^(an?|grade)$/i.test(previous?.text ?? '') ||
    (/^(grade|is)$/i.test(next.text) && text === 'A') ||
    (text === 'A' && previous?.kind === 'word' && !isShouted);
  return isLetter ? 'a' : undefined;
}
