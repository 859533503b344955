/** Makes a run ready to read: lines of numbers, words and symbols. */
import { remembered } from '../core/remember.ts';
import type { Exchange } from '../core/result.ts';
import { plainText } from '../matching/lines.ts';
import { type Commas, numberPattern, plainNumber } from '../matching/numbers.ts';
import { isFiller, wordStem } from './words.ts';

const MAX_PROMPT_LENGTH = 300;
/** A letter with a sign is a grade, such as B+. A capital starts a new word, as where two messages have run together. */
const WORD = "(?<!\\p{L})\\p{Lu}[+-](?![\\p{L}\\d+-])|\\p{Lu}?\\p{Ll}{2,}(?=\\p{Lu})|[\\p{L}\\p{M}]+(?:['’]\\p{L}+)?";
const LAST_SENTENCE = /(?<=^|[.!,]\s)(?!.*[.!,]\s+\p{L}).*$/u;

const tokenPattern = remembered((commas) => new RegExp(`(${numberPattern(commas as Commas)})|(${WORD})|\\S`, 'gu'));

export interface Token {
  /** A `text` is made from the input, and is a value as a number is. */
  kind: 'number' | 'text' | 'word' | 'symbol';
  text: string;
  /** Where it starts in its line. */
  at: number;
  /** Empty for a word or a symbol. */
  value: number | string;
  /** The decimal place of a number's last digit: 2 for 1.50, and -2 for 1.5e3. */
  places: number;
  /** What an instructor has marked it as, by hand. */
  marked?: 'answer' | 'free';
}

/** One run of a program. */
export interface Printed {
  conversation: Exchange[];
  /** The arguments and the lines typed. */
  given: string[];
  /** The text of the files that it is given. */
  files?: string[];
  isProbe?: boolean;
}

export interface Line {
  text: string;
  tokens: Token[];
  isPrompt: boolean;
  isDrawn?: boolean;
  /** For a line with no words, the line above that has some. */
  heading?: Line;
  turn: number;
  /** The number that was typed just before it. */
  after?: number;
  /** It comes before any input, after all of it, or between. */
  time: 'early' | 'between' | 'late';
}

export interface RunText {
  given: string[];
  /** The numbers and the texts in what was given. */
  numbers: number[];
  texts: string[];
  /** All that the run can make a text from. */
  source: string;
  isProbe?: boolean;
  lines: Line[];
}

export function tokensOf(line: string, commas: Commas = 'grouping'): Token[] {
  return [...line.matchAll(tokenPattern(commas))].map(({ 0: text, 1: number, 2: word, index: at }): Token => {
    if (!number) return { kind: word ? 'word' : 'symbol', text, at, value: '', places: 0 };
    const plain = plainNumber(text, commas);
    const [digits = '', exponent = '0'] = plain.split(/e/i);
    const places = (digits.split('.')[1]?.length ?? 0) - Number(exponent);
    return { kind: 'number', text, at, value: Number(plain) + 0, places };
  });
}

export function runTextOf({ conversation, given, files = [], isProbe }: Printed, commas: Commas): RunText {
  const last = conversation.findLastIndex(({ input }) => input !== undefined && input !== '') + 1;
  const all = conversation.flatMap(({ output, input }, turn) => {
    const screen = plainText(output);
    const texts = screen.split('\n').filter((text) => text.trim() !== '');
    const end = texts.at(-1) ?? '';
    const isAsking = input !== undefined && (!/\n[ \t]*$/.test(screen) || /[:?>]\s*$/.test(end));
    const prompt = isAsking ? (LAST_SENTENCE.exec(end.slice(-MAX_PROMPT_LENGTH))?.[0] ?? '') : '';
    const time: Line['time'] = turn >= last ? 'late' : turn === 0 ? 'early' : 'between';
    return [...texts.slice(0, -1), end.slice(0, end.length - prompt.length), prompt].map((printed, at, { length }) => {
      const text = printed.trimEnd();
      return {
        text,
        turn,
        after: Number(conversation[turn - 1]?.input || Number.NaN),
        tokens: tokensOf(text, commas),
        isPrompt: at === length - 1,
        time,
      };
    });
  });
  const lines: Line[] = all.filter(({ tokens }) => tokens.length > 0);
  let heading: Line | undefined;
  for (const line of lines)
    if (!/\p{L}/u.test(line.text)) line.heading = heading;
    else heading = line.isPrompt || line.time === 'early' || /\d\W*$/.test(line.text) ? undefined : line;
  const numbers = given.flatMap((line) => valuesAmong(tokensOf(line, commas)).map(({ value }) => Number(value)));
  const texts = given
    .map((line) => line.replace(/(^|[\s,])[-\d.,]+$|^[-\d.,]+\s/g, '').trim())
    .filter((text) => /\p{L}/u.test(text));
  return {
    given,
    isProbe,
    numbers,
    texts,
    source: [...given, ...files].join('\n'),
    lines,
  };
}

/** What a run prints after its last input. */
export function lastWords({ lines }: RunText): Line[] {
  return lines.filter(({ time, isPrompt }) => time === 'late' && !isPrompt);
}

export function valuesAmong(tokens: Token[]): Token[] {
  return tokens.filter(({ value }) => value !== '');
}

/** The words of some tokens, with each run of numbers as `#`. The ids of questions are made from it. */
export function wordingOf(tokens: Token[]): string {
  const words: string[] = [];
  for (const { kind, text } of tokens) {
    if (kind === 'word') words.push(text.toLowerCase());
    else if (kind !== 'symbol' && words.at(-1) !== '#') words.push('#');
  }
  return words.join(' ');
}

/** The stems of the words that say something. A lone letter is a grade or a name, unless it leads up to a word. */
export function contentOf(tokens: Token[]): string[] {
  return tokens.flatMap(({ kind, text }, at) => {
    const [stem, next] = [wordStem(text), tokens[at + 1]];
    if (kind !== 'word') return [];
    if (text.length > 1) return isFiller(stem) ? [] : [stem];
    const isCapital = text !== stem && at > 0 && next?.text !== next?.text.toUpperCase();
    const leadsUp =
      next?.kind === 'word' && (text === 'A' ? !isFiller(wordStem(next.text)) : text === 'a' || isFiller(stem));
    return leadsUp && !isCapital ? [] : [stem];
  });
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Finds a text where it is not part of a longer word or number. */
export function wholeText(text: string, flags: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\d]|\\d\\.)${escaped(text)}(?![\\p{L}\\d]|\\.\\d)`, flags);
}

export function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** How often each run has an item. */
export function countsAmong(keysByRun: string[][]): (key: string) => number[] {
  const tallies = keysByRun.map(tally);
  return remembered((key) => tallies.map((each) => each.get(key) ?? 0));
}

export function isConstant<Item>(items: Item[]): boolean {
  return items.every((item) => item === items[0]);
}

/** Splits tokens before each one that starts a piece. */
export function splitBefore(tokens: Token[], starts: (token: Token, previous: Token) => boolean): Token[][] {
  const pieces: Token[][] = [];
  for (const [at, token] of tokens.entries())
    if (at === 0 || starts(token, tokens[at - 1] as Token)) pieces.push([token]);
    else pieces.at(-1)?.push(token);
  return pieces;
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

/** A part of a line, with … for each value. */
export function withoutValues({ text, tokens }: Line, start: number = 0, end: number = text.length): string {
  const values = valuesAmong(tokens).filter(({ at }) => at >= start && at < end);
  const ends = [start, ...values.map(({ at, text: own }) => at + own.length)];
  return ends
    .map((from, index) => text.slice(from, values[index]?.at ?? end))
    .join('…')
    .trim();
}
