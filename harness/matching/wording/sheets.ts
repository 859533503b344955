import type { Exchange } from '../../core/result.ts';
import { plainText } from '../lines.ts';
import { numbersAmong, type Token, tokensOf } from './tokens.ts';

/** Stands where a program repeats a line of text that was typed, or prints a text that is judged apart. */
export const BLANK = '…';
const MAX_ECHOES = 200;
const MAX_PROMPT_LENGTH = 300;

/** A prompt that is known by its words, for output in which the reads cannot be seen. */
const WORDED_PROMPT =
  /((?:\b(?:please|now) )*\b(?:(?:enter|type|input)\b[^>:?.!]{0,120}[>:?]+|(?:how|what)\b[^>:?.!]{0,120}\?))/i;
const LAST_CLAUSE = /(?<=^|[.!,]\s)(?!.*[.!,]\s+\p{L}).*$/u;

/** One run of a program. */
export interface Printed {
  conversation: Exchange[];
  /** The lines typed and the arguments. */
  given: string[];
}

export interface Line {
  text: string;
  tokens: Token[];
  isPrompt: boolean;
}

/** One run, made ready to read. */
export interface RunSheet {
  given: string[];
  /** The numbers in what was given. */
  inputs: number[];
  lines: Line[];
}

/** Takes the runs of one program, since an echo is known by its being in all of them. */
export function sheetsOf(runs: Printed[]): RunSheet[] {
  const outputs = runs.map(({ conversation }) => conversation.map(({ output }) => plainText(output)));
  const longest = Math.min(MAX_ECHOES, Math.max(0, ...runs.map(({ given }) => given.length)));
  for (let position = 0; position < longest; position++) {
    const echoes = runs.flatMap(({ given }, index) => {
      const typed = given[position]?.trim() ?? '';
      return /\p{L}/u.test(typed) ? [{ pattern: wholeText(typed, 'gu'), turns: outputs[index] ?? [] }] : [];
    });
    const times = Math.min(...echoes.map(({ pattern, turns }) => turns.join('\n').match(pattern)?.length ?? 0));
    for (const { pattern, turns } of echoes) {
      let left = times;
      for (const [at, turn] of turns.entries())
        turns[at] = turn.replace(pattern, (echo) => (left-- > 0 ? BLANK : echo));
    }
  }
  return runs.map(({ given, conversation }, index) => ({
    given,
    inputs: given.flatMap((line) => numbersAmong(tokensOf(line)).map(({ value }) => value)),
    lines: conversation.flatMap(({ input }, at) => linesOf(outputs[index]?.[at] ?? '', input !== undefined)),
  }));
}

export function lineOf(text: string, isPrompt: boolean = false): Line {
  return { text, tokens: tokensOf(text), isPrompt };
}

/** Finds a text where it is not part of a longer word or number. */
export function wholeText(text: string, flags: string): RegExp {
  const escaped = text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/\s+/g, '\\s+');
  return new RegExp(`(?<![\\p{L}\\d]|\\d\\.)${escaped}(?![\\p{L}\\d]|\\.\\d)`, flags);
}

/** Tells the items that stand equally often in every run from those that do not. Only the first are wording. */
export function steadyAmong(keysByRun: string[][]): (key: string) => boolean {
  const counts = keysByRun.map(tally);
  return (key) => counts.every((count) => count.get(key) === counts[0]?.get(key));
}

export function tally<Key>(keys: Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function linesOf(output: string, isBeforeRead: boolean): Line[] {
  const texts = output.split('\n').filter((text) => text.trim() !== '');
  const last = texts.at(-1) ?? '';
  const isAsking = isBeforeRead && (!/\n[ \t]*$/.test(output) || /[:?>]\s*$/.test(last));
  const prompt = isAsking ? (LAST_CLAUSE.exec(last.slice(-MAX_PROMPT_LENGTH))?.[0] ?? '') : '';
  if (prompt) texts[texts.length - 1] = last.slice(0, -prompt.length);
  return [
    ...texts.flatMap((text) => text.split(WORDED_PROMPT).map((piece, at) => lineOf(piece.trimEnd(), at % 2 === 1))),
    lineOf(prompt, true),
  ].filter(({ tokens }) => tokens.length > 0);
}
