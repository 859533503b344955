/** Answers in words: the reference's messages, and which of them some words are. */
import { groupBy, kept } from '../core/remember.ts';
import {
  contentOf,
  countsAmong,
  isConstant,
  type Line,
  type RunSheet,
  splitBefore,
  type Token,
  withoutValues,
} from './sheet.ts';
import { isAlike, isFiller, isJoining, isNegation, isSameWord, isYesOrNo, overlap, wordStem } from './words.ts';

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

export interface Saying {
  /** Its text, without numbers. */
  name: string;
  clauses: string[][];
  /** Those of its clauses and of what leads up to them. */
  words: string[];
  /** Its first word, where a filler follows: "water" in "Water is solid". Another may take its place. */
  subject: string[];
  /** The run's other answers show it already, so a handout may not ask for it. */
  isImplied: boolean;
  /** It is the only one that turns an input down, so what else the program does shows its meaning. */
  isRefusal: boolean;
}

export interface Said {
  message: Saying;
  line: Line;
}

export function phrasesOf({ lines }: RunSheet): Phrase[] {
  const phrases: Phrase[] = [];
  for (const line of lines.filter(({ isDrawn }) => !isDrawn)) {
    const pieces = splitBefore(line.tokens, (token, previous) => {
      const isGlued =
        token.kind === 'word' && previous.kind === 'word' && token.at === previous.at + previous.text.length;
      const isDash = token.text === '-' && token.at > previous.at + previous.text.length;
      const isJoined = token.text.length > 1 && isJoining(wordStem(token.text));
      return isGlued || isDash || isJoined || previous.value !== '' || ENDS_PHRASE.test(previous.text);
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
        tokens: isReply && previous.line === line ? [...previous.tokens, ...tokens] : tokens,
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
export function steadinessOf(phrases: Phrase[][], sheets: RunSheet[]): (phrase: Phrase) => boolean {
  const countsOf = countsAmong(phrases.map((own) => own.map(({ key }) => key)));
  const sizes = [sheets.map(({ given }) => given.length), sheets.map(({ numbers }) => numbers.length)];
  return ({ key, isOpening }) => {
    const counts = countsOf(key);
    const follows = (size: number[]): boolean =>
      [1, 2, 3].some((step) => isConstant(counts.map((count, run) => count * step - (size[run] as number))));
    return isConstant(counts) || ((isOpening || !counts.includes(0)) && sizes.some(follows));
  };
}

/** Each run's messages. `answers` has, for each other answer, its lines in each run. */
export function messagesOf(sheets: RunSheet[], answers: Line[][][]): Said[][] {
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
    const isPart = (other: string): boolean =>
      String(countsOf(other)) === String(own) &&
      !!varying[run]?.some((each) => each.line === line && each.key === other);
    const implying = keys
      .filter((other) => !isPart(other))
      .map(countsOf)
      .filter((counts) => counts.every((count, at) => count === 0 || own[at]));
    return (
      others.includes(presence(own)) || own.every((count, at) => count === 0 || implying.some((counts) => counts[at]))
    );
  };
  // Words that stand beside an answer wherever it is printed are its label or its unit.
  const keysIn = groupBy(varying.flat(), ({ line }) => line);
  const labels = new Map<Line, string[]>();
  for (const lines of answers.map((byRun) => byRun.flat())) {
    const own = lines.map((line) => keysIn.get(line)?.map(({ key }) => key) ?? []);
    const common = own[0]?.filter((key) => own.every((each) => each.includes(key))) ?? [];
    for (const line of lines) labels.set(line, [...(labels.get(line) ?? []).slice(0, 9), ...common]);
  }
  const isLabel = (phrase: Phrase, run: number): boolean =>
    labels.get(phrase.line)?.includes(phrase.key) || (phrase.isOpening && isImplied(phrase, run));
  const messages = new Map<string, Saying>();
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
      const isWhole = keysIn.get(line)?.every((each) => group.includes(each) || isLabel(each, run));
      const isSubject = ({ kind }: Token, at: number, tokens: Token[]): boolean =>
        kind === 'word' && isFiller(wordStem(tokens[at + 1]?.text ?? ''));
      const message = kept(messages, group.map(({ key }) => key).join(), () => ({
        name: isWhole
          ? withoutValues(line)
          : withoutValues(line, first.tokens[0]?.at, endOf(group.at(-1)?.tokens.at(-1))),
        subject: contentOf(first.tokens.filter(isSubject)).filter((word) => word === first.words[0]),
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
  if (refusing.length === 1) (refusing[0] as Saying).isRefusal = true;
}

export interface Recognised {
  messages: Saying[];
  /** It has the reference's own words, and no others. Otherwise it only leans that way, and behaviour must agree. */
  isKnown: boolean;
}

/** Leaving words out or adding some keeps a meaning. Changing one may not, as from "too high" to "aim high". */
export function recognise(
  words: string[],
  { messages: all, together, isOrdered }: { messages: Saying[]; together: Saying[][]; isOrdered: boolean },
): Recognised | undefined {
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
    all.length === 2 && some.length === 1 && together.every(({ length }) => length === 1)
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
    !together.some((own) => best.every((each) => own.includes(each)))
  )
    return undefined;
  if (isDenied(words) !== isDenied(clause)) return isDenied(words) ? theOther(rest) : undefined;
  return { messages: best, isKnown: words.every((word) => overlap(known, [word], isSameWord)) };
}

const JUNK = /(?<!\p{L})(None|null|undefined|-?NaN|-?nan|-?inf|-?Infinity)(?![\p{L}\d])|\[object |<function |\uFFFD/u;

/** What a language prints in place of a value that is not there, unless the reference says that too. */
export function junkLines(sheets: RunSheet[], referenceWords: Set<string>): Set<Line> {
  const hasJunk = ({ text }: Line): boolean => {
    const junk = JUNK.exec(text.replace(/^None (?=\p{L})/u, ''))?.[0];
    return junk !== undefined && !referenceWords.has(junk.replace('-', ''));
  };
  return new Set(sheets.flatMap(({ lines }) => lines.filter(hasJunk)));
}
