/** Makes a run ready to read: lines of numbers, words and symbols. */
import { remembered } from '../core/remember.ts';
import type { Exchange } from '../core/result.ts';
import { plainText } from '../matching/lines.ts';
import { type Commas, numberPattern, plainNumber } from '../matching/numbers.ts';
import { isFiller, stemOf } from './words.ts';

/** Stands where a program repeats a text that was typed, or prints a text that is judged apart. */
export const BLANK = '…';
const MAX_ECHOES = 200;
const MAX_PROMPT_LENGTH = 300;
/** A letter with a sign is a grade, such as B+. A capital starts a new word, as where two messages have run together. */
const WORD = "(?<!\\p{L})\\p{Lu}[+-](?![\\p{L}\\d+-])|\\p{Lu}?\\p{Ll}{2,}(?=\\p{Lu})|[\\p{L}\\p{M}]+(?:['’]\\p{L}+)?";
const LAST_SENTENCE = /(?<=^|[.!,]\s)(?!.*[.!,]\s+\p{L}).*$/u;

const tokenPattern = remembered((commas) => new RegExp(`(${numberPattern(commas as Commas)})|(${WORD})|\\S`, 'gu'));

export interface Token {
  kind: 'number' | 'word' | 'symbol';
  text: string;
  /** Where it starts in its line. */
  at: number;
  value: number;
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
}

export interface Line {
  /** As the program printed it. Only this is ever quoted. */
  printed: string;
  /** With its echoes and texts blanked. */
  text: string;
  tokens: Token[];
  isPrompt: boolean;
  /** It comes before any input, after all of it, or between. */
  time: 'early' | 'between' | 'late';
}

export interface Sheet {
  given: string[];
  /** The numbers in what was given. */
  inputs: number[];
  lines: Line[];
  commas: Commas;
}

export function tokensOf(line: string, commas: Commas = 'grouping'): Token[] {
  return [...line.matchAll(tokenPattern(commas))].map(({ 0: text, 1: number, 2: word, index: at }): Token => {
    if (!number) return { kind: word ? 'word' : 'symbol', text, at, value: Number.NaN, places: 0 };
    const plain = plainNumber(text, commas);
    const [digits = '', exponent = '0'] = plain.split(/e/i);
    const places = (digits.split('.')[1]?.length ?? 0) - Number(exponent);
    return { kind: 'number', text, at, value: Number(plain) + 0, places };
  });
}

export function sheetOf({ conversation, given }: Printed, commas: Commas): Sheet {
  const last = conversation.findLastIndex(({ input }) => input !== undefined && input !== '') + 1;
  const lines = conversation.flatMap(({ output, input }, turn) => {
    const screen = plainText(output);
    const texts = screen.split('\n').filter((text) => text.trim() !== '');
    const end = texts.at(-1) ?? '';
    const isAsking = input !== undefined && (!/\n[ \t]*$/.test(screen) || /[:?>]\s*$/.test(end));
    const prompt = isAsking ? (LAST_SENTENCE.exec(end.slice(-MAX_PROMPT_LENGTH))?.[0] ?? '') : '';
    const time: Line['time'] = turn >= last ? 'late' : turn === 0 ? 'early' : 'between';
    return [...texts.slice(0, -1), end.slice(0, end.length - prompt.length), prompt].map((printed, at, all) => {
      const text = printed.trimEnd();
      return { printed: text, text, tokens: tokensOf(text, commas), isPrompt: at === all.length - 1, time };
    });
  });
  const inputs = given.flatMap((line) => numbersAmong(tokensOf(line, commas)).map(({ value }) => value));
  return { given, inputs, commas, lines: lines.filter(({ tokens }) => tokens.length > 0) };
}

export function rewrite(line: Line, text: string, { commas }: Sheet): void {
  if (text !== line.text) Object.assign(line, { text, tokens: tokensOf(text, commas) });
}

/** Blanks each typed text as often as every run repeats it. Once more than that, it may be an answer. */
export function blankEchoes(sheets: Sheet[], flags: string): void {
  const longest = Math.min(MAX_ECHOES, Math.max(0, ...sheets.map(({ given }) => given.length)));
  for (const isWhole of [true, false])
    for (let position = 0; position < longest; position++) {
      const echoes = sheets.flatMap((sheet) => {
        const line = sheet.given[position]?.trim() ?? '';
        const typed = isWhole ? line : /\d/.test(line) ? line.replace(/[-\d.,]+/g, ' ').trim() : '';
        const lines = sheet.lines.filter(({ time }) => time !== 'early');
        return /\p{L}/u.test(typed) ? [{ pattern: wholeText(typed, `gu${flags}`), sheet, lines }] : [];
      });
      const countIn = ({ pattern, lines }: (typeof echoes)[number]): number =>
        lines.flatMap(({ text }) => text.match(pattern) ?? []).length;
      const times = Math.min(...echoes.map(countIn));
      for (const { pattern, sheet, lines } of times > 0 ? echoes : []) {
        let left = times;
        for (const line of lines)
          rewrite(
            line,
            line.text.replace(pattern, (echo) => (left-- > 0 ? BLANK : echo)),
            sheet,
          );
      }
    }
}

export function numbersAmong(tokens: Token[]): Token[] {
  return tokens.filter(({ kind }) => kind === 'number');
}

/** The words of some tokens, with each run of numbers as `#`. The ids of questions are made from it. */
export function wordingOf(tokens: Token[]): string {
  const words: string[] = [];
  for (const { kind, text } of tokens) {
    if (kind === 'word') words.push(text.toLowerCase());
    else if (kind === 'number' && words.at(-1) !== '#') words.push('#');
  }
  return words.join(' ');
}

/** The stems of the words that say something. A lone letter is a grade or a name, unless it leads up to a word. */
export function contentOf(tokens: Token[]): string[] {
  return tokens.flatMap(({ kind, text }, at) => {
    const [stem, next] = [stemOf(text), tokens[at + 1]];
    if (kind !== 'word') return [];
    if (text.length > 1) return isFiller(stem) ? [] : [stem];
    const isCapital = text !== stem && at > 0 && next?.text !== next?.text.toUpperCase();
    const leadsUp = next?.kind === 'word' && (stem === 'a' ? !isFiller(stemOf(next.text)) : isFiller(stem));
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
