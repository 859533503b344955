/** Answers in words: the reference's messages, and which of them some words are. */
import { kept } from '../core/remember.ts';
import { BLANK, contentOf, countsAmong, isConstant, type Line, type Sheet, splitBefore, type Token } from './sheet.ts';
import { isAlike, isNegation, isSameWord, isYesOrNo, overlap } from './words.ts';

const ENDS_PHRASE = /^[,;:.!?()[\]|=>"–—]$/;

/** Words that no number or punctuation parts. */
export interface Phrase {
  line: Line;
  tokens: Token[];
  words: string[];
  key: string;
  /** The words just before it, as "Size" is before "A" in "Size: A". */
  lead: string[];
  /** A colon follows it, so it only introduces something. */
  isOpening: boolean;
}

export interface Message {
  /** Its text, without numbers. */
  name: string;
  clauses: string[][];
  /** Those of its clauses and of what leads up to them. */
  words: string[];
  /** The run's other answers show it already, so a handout may not ask for it. */
  isImplied: boolean;
  /** It is the only one that turns an input down, so what else the program does shows its meaning. */
  isRefusal: boolean;
}

export interface Said {
  message: Message;
  line: Line;
}

export function phrasesOf({ lines }: Sheet): Phrase[] {
  const phrases: Phrase[] = [];
  for (const line of lines) {
    const pieces = splitBefore(line.tokens, (token, previous) => {
      const isGlued =
        token.kind === 'word' && previous.kind === 'word' && token.at === previous.at + previous.text.length;
      const isDash = token.text === '-' && token.at > previous.at + previous.text.length;
      return isGlued || isDash || previous.kind === 'number' || ENDS_PHRASE.test(previous.text);
    });
    for (const tokens of pieces) {
      const content = contentOf(tokens);
      if (content.length === 0) continue;
      const previous = phrases.at(-1);
      const before = previous && (previous.line === line || (previous.isOpening && !previous.line.isPrompt));
      // A bare "no" says something only with the words before it, as in "Prime: no".
      const isReply = before && content.every(isYesOrNo);
      const words = isReply ? [...previous.words, ...content] : content;
      if (isReply) phrases.pop();
      const isOpening = /^[\s\d#]*[:>?=]/.test(line.text.slice(endOf(tokens.findLast(({ kind }) => kind === 'word'))));
      phrases.push({
        line,
        tokens,
        words,
        key: words.join(' '),
        lead: before && !isReply ? previous.words : [],
        isOpening,
      });
    }
  }
  return phrases;
}

function endOf(token: Token | undefined): number {
  return token ? token.at + token.text.length : 0;
}

/** Whether a phrase is in every run alike, or comes once for each input as a prompt does. */
export function steadinessOf(phrases: Phrase[][], sheets: Sheet[]): (phrase: Phrase) => boolean {
  const countsOf = countsAmong(phrases.map((own) => own.map(({ key }) => key)));
  const sizes = [sheets.map(({ given }) => given.length), sheets.map(({ inputs }) => inputs.length)];
  return ({ key, isOpening }) => {
    const counts = countsOf(key);
    const follows = (size: number[]): boolean =>
      [1, 2, 3].some((step) => isConstant(counts.map((count, run) => count * step - (size[run] as number))));
    return isConstant(counts) || ((isOpening || !counts.includes(0)) && sizes.some(follows));
  };
}

/** Each run's messages. `answers` has, for each other answer, its lines in each run. */
export function messagesOf(sheets: Sheet[], answers: Line[][][]): Said[][] {
  const all = sheets.map(phrasesOf);
  const isSteady = steadinessOf(all, sheets);
  const free = new Set(all.flat().flatMap(({ key, tokens }) => (tokens.some(isFreeWord) ? key : [])));
  const varying = all.map((own) => own.filter((each) => !each.line.isPrompt && !isSteady(each) && !free.has(each.key)));
  const countsOf = countsAmong(varying.map((own) => own.map(({ key }) => key)));
  const presence = (counts: number[]): string => counts.map((count) => Number(count > 0)).join('');
  const others = answers.map((byRun) => presence(byRun.map(({ length }) => length)));
  const answerLines = new Set(answers.flat(2));
  const keys = [...new Set(varying.flat().map(({ key }) => key))];
  const isImplied = ({ key, line }: Phrase, run: number): boolean => {
    const own = countsOf(key);
    const apart = keys.filter((other) => !varying[run]?.some((each) => each.line === line && each.key === other));
    const implying = apart.map(countsOf).filter((counts) => counts.every((count, at) => count === 0 || own[at]));
    const isCovered = own.every((count, at) => count === 0 || implying.some((counts) => counts[at]));
    return others.includes(presence(own)) || isCovered;
  };
  const labelCounts = new Set(answers.map((byRun) => byRun.map((lines) => new Set(lines).size).join()));
  const isLabel = (phrase: Phrase, run: number): boolean =>
    (answerLines.has(phrase.line) && labelCounts.has(countsOf(phrase.key).join())) ||
    (phrase.isOpening && isImplied(phrase, run));
  const messages = new Map<string, Message>();
  const said = varying.map((own, run) => {
    // The phrases of a line that always come together are one message.
    const groups: Phrase[][] = [];
    for (const phrase of own.filter((each) => !isLabel(each, run))) {
      const [first] = groups.at(-1) ?? [];
      const isPart = first?.line === phrase.line && first.key !== phrase.key;
      if (isPart && countsOf(first.key).join() === countsOf(phrase.key).join()) groups.at(-1)?.push(phrase);
      else groups.push([phrase]);
    }
    return groups.map((group): Said => {
      const [first] = group as [Phrase];
      const { line, lead } = first;
      const isWhole = own.every((each) => each.line !== line || group.includes(each));
      const text = isWhole ? line.text : line.text.slice(first.tokens[0]?.at, endOf(group.at(-1)?.tokens.at(-1)));
      const message = kept(messages, group.map(({ key }) => key).join(), () => ({
        name: text.trim().replace(/-?\d+([.,]\d+)*/g, BLANK),
        clauses: group.map(({ words }) => words),
        words: [...new Set([...(isWhole ? lead : []), ...group.flatMap(({ words }) => words)])],
        isImplied: answerLines.has(line) || line.time === 'between' || isImplied(first, run),
        isRefusal: false,
      }));
      return { message, line };
    });
  });
  markRefusal(said, answers);
  return said;
}

function isFreeWord({ kind, marked }: Token): boolean {
  return kind === 'word' && marked === 'free';
}

function markRefusal(said: Said[][], answers: Line[][][]): void {
  const isUnanswered = (run: number): boolean => answers.length > 0 && answers.every((byRun) => !byRun[run]?.length);
  const uses = said.flatMap((own, run) => own.map((each) => ({ ...each, run })));
  const refusing = [...new Set(uses.map(({ message }) => message))].filter((message) =>
    uses.every((each) => each.message !== message || each.line.time === 'between' || isUnanswered(each.run)),
  );
  if (refusing.length === 1) (refusing[0] as Message).isRefusal = true;
}

export interface Recognised {
  messages: Message[];
  /** It has the reference's own words, and no others. Otherwise it only leans that way, and behaviour must agree. */
  isKnown: boolean;
}

/** Leaving words out or adding some keeps a meaning. Changing one may not, as from "too high" to "aim high". */
export function recognise(words: string[], all: Message[]): Recognised | undefined {
  const same = all.filter(({ clauses }) => [...clauses, clauses.flat()].some((each) => each.join() === words.join()));
  if (same.length === 1) return { messages: same, isKnown: true };
  const isDenied = (some: string[]): boolean => some.some(isNegation);
  const hitsOf = (message: Message): string[] => message.words.filter((word) => overlap(words, [word], isAlike));
  const holds = (these: string[], those: string[]): boolean => overlap(these, those, isAlike) === those.length;
  const touched = all.filter((message) => hitsOf(message).some((word) => !isYesOrNo(word) || isBare(message, words)));
  const best = touched.filter((message) =>
    touched.every((other) => {
      const [own, theirs] = [hitsOf(message), hitsOf(other)];
      return other === message || !holds(theirs, own) || (holds(own, theirs) && holds(other.words, message.words));
    }),
  );
  if (best.length === 0) {
    const plain = all.length === 2 && words.every(isYesOrNo) ? all.filter((each) => !isDenied(each.words)) : [];
    return plain.length === 1 && !isDenied(words) ? { messages: plain, isKnown: false } : undefined;
  }
  const known = best.flatMap((message) => message.words);
  const added = words.filter((word) => !overlap(known, [word], isAlike) && !isYesOrNo(word));
  const clauses = best.flatMap((message) => message.clauses.filter((clause) => overlap(words, clause, isAlike)));
  const frame = all.flatMap((message) => (best.includes(message) ? [] : message.clauses.flat()));
  const isChanged = clauses.flat().some((word) => frame.includes(word) && !overlap(words, [word], isAlike));
  if (clauses.length === 0 || (isChanged && added.length > 0)) return undefined;
  if (isDenied(words) === isDenied(clauses.flat()))
    return { messages: best, isKnown: words.every((word) => overlap(known, [word], isSameWord)) };
  // Of two messages, "not even" is the other one.
  const other = all.filter((message) => !best.includes(message));
  return all.length === 2 && other.length === 1 && isDenied(words) ? { messages: other, isKnown: false } : undefined;
}

function isBare({ words }: Message, own: string[]): boolean {
  return words.every(isYesOrNo) || own.every(isYesOrNo);
}

const JUNK =
  /(?<![\p{L}\d])(None|null|undefined|-?NaN|-?nan|-?inf|-?Infinity)(?![\p{L}\d])|\[object |<function |\uFFFD/u;

/** What a language prints in place of a value that is not there, unless the reference says that too. */
export function hasJunk({ text }: Line, referenceWords: Set<string>): boolean {
  const junk = JUNK.exec(text)?.[0];
  return junk !== undefined && !referenceWords.has(junk.replace('-', ''));
}
