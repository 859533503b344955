/** Cuts what a program printed in each step into numbers, texts and clauses. It reads the solution and a student alike. */
import { groupBy } from '../core/remember.ts';
import { hasWords } from '../matching/lines.ts';
import type { Commas } from '../matching/numbers.ts';
import { type Label, labelsOf } from '../wording/labels.ts';
import { contentOf, type Line, splitBefore, type Token, tokensOf, valuesAmong } from '../wording/run-text.ts';
import { namingWords, wordStem } from '../wording/words.ts';
import { anyText, endsInPrompt } from './screens.ts';
import { type Leaning, leaningOf } from './senses.ts';
import { fitsCells, speltIn } from './spelling.ts';
import { type GameStep, type Screen, textsTyped } from './steps.ts';

/** A program that prints more in one step has gone wrong. Its start and its end are read. */
const MAX_LINES = 150;
const MAX_LINE_LENGTH = 400;
/** So many words in one gap of a sentence are values, and no messages. */
const OPEN_ENDED = 9;
const VALUE_MARK = '\uE000';

/** Its tokens are those of what is left when the texts are taken out. */
export interface ReplyLine extends Line {
  printed: string;
  isEarly: boolean;
}

export interface ShownNumber {
  token: Token;
  line: ReplyLine;
  /** The same wherever the program prints a number among these words. */
  place: string;
  label: Label;
  isInPrompt: boolean;
  /** The typed text on its line. */
  row?: string;
}

export interface ShownText {
  text: string;
  line: ReplyLine;
}

export interface Clause {
  /** The stems of all its words. */
  words: string[];
  key: string;
  text: string;
  leaning?: Leaning;
  line: ReplyLine;
  isInPrompt: boolean;
}

export interface StepReply {
  lines: ReplyLine[];
  numbers: ShownNumber[];
  /** The typed texts that it repeats, in lower case. */
  texts: ShownText[];
  /** Words with blanks in them. */
  masks: ShownText[];
  /** Words and lists of letters that are values, each with the words around it. */
  words: (ShownText & { place: string })[];
  clauses: Clause[];
}

/** What a program printed in each of a run's steps. It is absent for one that was not reached. */
export interface PrintedSteps {
  steps: GameStep[];
  screens: (Screen[] | undefined)[];
}

export function repliesOf(runs: PrintedSteps[], commas: Commas): (StepReply | undefined)[][] {
  const hasLetters = runs.some(({ steps }) => lettersTyped(steps, steps.length) !== '');
  const isRepeated = repetitionAmong(runs);
  const all = runs.map(({ steps, screens }) =>
    steps.map((_, at) => {
      const [letters, typed] = [hasLetters ? lettersTyped(steps, at) : undefined, textsTyped(steps, at)];
      const textsIn = (line: string): RegExp | undefined => anyText(typed.filter((text) => isRepeated(text, line)));
      return screens[at] && replyOf(screens[at], textsIn, letters, commas);
    }),
  );
  takeOutOpenWords(runs, all, hasLetters);
  // "You lost 1 chip" by itself could be about a life.
  const clauses = all.flat().flatMap((reply) => reply?.clauses ?? []);
  for (const own of groupBy(clauses, ({ key }) => key).values()) {
    const { leaning } = own.find((each) => each.leaning) ?? {};
    for (const clause of own) clause.leaning ??= leaning;
  }
  return all;
}

/** Where nothing is listed, a text beside a number is a player's name, which a student need not repeat. */
export function forgetRows(replies: (StepReply | undefined)[]): void {
  for (const number of replies.flatMap((reply) => reply?.numbers ?? [])) number.row = undefined;
}

/** A task named "go" is not in "Here you go", since that line is also printed where it was never typed. */
function repetitionAmong(runs: PrintedSteps[]): (text: string, line: string) => boolean {
  const typedFor = new Map<string, string[]>();
  for (const { steps, screens } of runs)
    for (const [at, own = []] of screens.entries()) {
      const typed = textsTyped(steps, at).map((text) => text.toLowerCase());
      for (const line of own.flatMap(({ text }) => text.split('\n').map((each) => each.trim())))
        typedFor.set(line, typedFor.get(line)?.filter((text) => typed.includes(text)) ?? typed);
    }
  return (text, line) =>
    line.toLowerCase().includes(text.toLowerCase()) && (typedFor.get(line)?.includes(text.toLowerCase()) ?? true);
}

export function lettersTyped(steps: GameStep[], last: number): string {
  const moves = steps.slice(0, last + 1).flatMap((step) => step.moves);
  return moves
    .flatMap(({ kind, text }) => (kind === 'value' && /^\p{L}$/u.test(text) ? text.toLowerCase() : []))
    .join('');
}

function replyOf(
  screens: Screen[],
  textsIn: (line: string) => RegExp | undefined,
  letters: string | undefined,
  commas: Commas,
): StepReply {
  const reply: StepReply = { lines: [], numbers: [], texts: [], masks: [], words: [], clauses: [] };
  const all = screens.flatMap(({ text, isEarly, isWaiting }, screen) => {
    const lines = text.split('\n').filter((line) => line.trim() !== '');
    const isAsking = isWaiting && endsInPrompt(text);
    return lines.map((printed, at) => ({ printed, isEarly, screen, isPrompt: isAsking && at === lines.length - 1 }));
  });
  const kept = all.length > MAX_LINES ? [...all.slice(0, MAX_LINES / 2), ...all.slice(-MAX_LINES / 2)] : all;
  for (const { printed: whole, isEarly, screen, isPrompt } of kept) {
    const printed = whole.slice(0, MAX_LINE_LENGTH).trim();
    const texts = textsIn(printed);
    const above = reply.lines.findLast(({ text }) => /[\p{L}\d]/u.test(text));
    const line: ReplyLine = { printed, isEarly, isPrompt, text: printed, tokens: [], turn: screen, time: 'between' };
    const repeated = isPrompt || !texts ? [] : (printed.match(texts) ?? []);
    reply.texts.push(...repeated.map((text) => ({ text: text.toLowerCase(), line })));
    line.text = texts ? printed.replace(texts, VALUE_MARK) : printed;
    for (const { cells, start, end } of letters === undefined ? [] : speltIn(line.text, letters).reverse()) {
      if (cells.includes('_')) reply.masks.push({ text: cells, line });
      else reply.words.push({ text: cells, line, place: stemsOf(tokensOf(line.text.slice(0, start))).join(' ') });
      line.text = line.text.slice(0, start) + VALUE_MARK + line.text.slice(end);
    }
    line.tokens = tokensOf(line.text, commas);
    if (!hasWords(line.text) && repeated.length === 0 && above && !/\d/.test(above.text)) line.heading = above;
    // One word may stand under its label, as a pick does under "Computer chose:".
    const label =
      above?.turn === screen && above.text.endsWith(':') && /^\p{L}+\W*$/u.test(line.text) ? above.tokens : [];
    reply.lines.push(line);
    const pieces = splitBefore(line.tokens, (token, previous) => startsClause(token, previous, line.text));
    const numbers = valuesAmong(line.tokens).map((token, order, row) => ({
      token,
      line,
      order,
      row: rowOf(token, row, line),
    }));
    const labels = labelsOf(numbers);
    for (const [at, tokens] of pieces.entries()) {
      const isLetter = ({ text }: Token): boolean => letters !== undefined && text.length === 1;
      const words = stemsOf([...label, ...tokens].filter((token) => !isLetter(token)));
      const last = tokens.at(-1) as Token;
      const text = line.text.slice(tokens[0]?.at, last.at + last.text.length).replaceAll(VALUE_MARK, '…');
      // A message may stand before a prompt on its line.
      const isInPrompt =
        isPrompt && (at === pieces.length - 1 || last.text === '?' || /\?/.test(line.text.slice(0, tokens[0]?.at)));
      if (words.length > 0)
        reply.clauses.push({
          words,
          key: keyOfClause({ words, text }),
          text,
          leaning: leaningOf(text),
          line,
          isInPrompt,
        });
      const isAlone = words.length > 0 && valuesAmong(tokens).length === 1 && !line.heading;
      const ownLabel = { text: text.replace(/-?\p{Sc}?\d[\d.,]*\d|\d/u, '…'), words: namingWords(contentOf(tokens)) };
      for (const number of numbers.filter(({ token }) => tokens.includes(token))) {
        const index = tokens.indexOf(number.token);
        const around = [
          stemsOf(tokens.slice(0, index).filter((each) => !isLetter(each))).slice(-4),
          stemsOf(tokens.slice(index)).slice(0, 2),
        ];
        const nth =
          words.length > 0 ? valuesAmong(tokens).indexOf(number.token) : `${number.order} ${stemsOf(line.tokens)[0]}`;
        reply.numbers.push({
          token: number.token,
          line,
          place: JSON.stringify([...around, nth, repeated.length > 0]),
          label: isAlone && numbers.length > 1 ? ownLabel : (labels.get(number) as Label),
          isInPrompt,
          row: ownerOf(number.token, line, repeated),
        });
      }
    }
  }
  return reply;
}

/** With several texts on a line, each number goes with the one before it, or with the one after if a number comes first. */
function ownerOf(token: Token, { tokens }: Line, repeated: string[]): string | undefined {
  const overrides = tokens.filter(({ text }) => text === VALUE_MARK);
  const leads = (valuesAmong(tokens)[0]?.at ?? 0) < (overrides[0]?.at ?? 0);
  const before = overrides.filter(({ at }) => at < token.at).length;
  return repeated[Math.min(repeated.length - 1, Math.max(0, leads ? before : before - 1))]?.toLowerCase();
}

/** "Tie" is a message, and "Ties 1" is not. */
export function keyOfClause({ words, text }: Pick<Clause, 'words' | 'text'>): string {
  return words.join(' ') + (words.length === 1 && /\d/.test(text) ? ' #' : '');
}

function stemsOf(tokens: Token[]): string[] {
  return tokens.flatMap(({ kind, text }) => (kind === 'word' ? wordStem(text) : []));
}

function startsClause(token: Token, previous: Token, line: string): boolean {
  const gap = token.at - previous.at - previous.text.length;
  // As in "You: rock Computer: paper".
  const isNextLabel =
    token.kind === 'word' && line[token.at + token.text.length] === ':' && /: ?\w+ $/.test(line.slice(0, token.at));
  return isNextLabel || gap > 2 || (gap > 0 && (/^[.!?;,|]$/.test(previous.text) || /^[-–—|]$/.test(token.text)));
}

/** Numbers with no word between them are a row, which shares a heading. */
function rowOf(token: Token, numbers: Token[], { tokens }: Line): Token[] {
  const between = tokens.slice(tokens.indexOf(numbers[0] as Token), tokens.indexOf(numbers.at(-1) as Token));
  return between.some(({ kind }) => kind === 'word') ? [token] : numbers;
}

/** A gap that many words fill, as in "The word was …", holds a value. In a game of letters, their spelling shows it sooner. */
function takeOutOpenWords(runs: PrintedSteps[], all: (StepReply | undefined)[][], hasLetters: boolean): void {
  const fillers = all.flatMap((replies, run) => {
    let masks: string[] = [];
    return replies.flatMap((reply, at) => {
      masks = reply?.masks.length ? reply.masks.map(({ text }) => text) : masks;
      const typed = lettersTyped(runs[run]?.steps ?? [], at);
      return (reply?.clauses ?? []).flatMap((clause) =>
        (clause.text.match(/\p{L}+(?:['’]\p{L}+)?/gu) ?? []).flatMap((spelt) => {
          const [text, index] = [spelt.toLowerCase(), clause.words.lastIndexOf(wordStem(spelt))];
          const used = [...text].filter((letter) => typed.includes(letter)).length;
          const isSpelt =
            masks.some((cells) => fitsCells(text, cells)) || used === text.length || (!used && text.length > 7);
          const isCandidate = index >= 0 && clause.words.length > 1 && !leaningOf(text) && (isSpelt || !hasLetters);
          return isCandidate ? { reply, clause, text, index, place: clause.words.with(index, '…').join(' ') } : [];
        }),
      );
    });
  });
  const taken = new Set<Clause>();
  // A word that most runs have is wording, unless it is the alphabet.
  const byText = groupBy(fillers, ({ text }) => text);
  const isRare = ({ text }: (typeof fillers)[0]): boolean =>
    [...text].sort().join('') === text ||
    !hasLetters ||
    all.filter((replies) =>
      replies.some((reply) => reply?.lines.some(({ printed }) => printed.toLowerCase().includes(wordStem(text)))),
    ).length <=
      all.length / 2;
  const rare = [...byText].flatMap(([text, [first]]) => (first && isRare(first) ? text : []));
  for (const [place, own] of groupBy(fillers, (each) => each.place)) {
    if (rare.filter((word) => own.some(({ text }) => text === word)).length < (hasLetters ? 2 : OPEN_ENDED)) continue;
    for (const { reply, clause, text, index } of own.filter((each) => !taken.has(each.clause))) {
      taken.add(clause);
      reply?.words.push({ text, line: clause.line, place });
      clause.words = clause.words.toSpliced(index, 1);
      clause.key = keyOfClause(clause);
      clause.text = clause.text.replace(new RegExp(`\\b${text}\\b`, 'i'), '…');
    }
  }
}

/** Whole lines, as they were printed. */
export function printedLines(lines: ReplyLine[]): Pick<Line, 'text'>[] {
  return [...new Set(lines.map(({ printed }) => printed))].map((text) => ({ text }));
}
