/** Finds the words that say what a number is. */

import { groupBy } from '../core/remember.ts';
import type { Figure } from './places.ts';
import { contentOf, type Line, splitBefore, type Token, valuesAmong, withoutValues } from './run-text.ts';
import { isFiller, isJoining, namingWords, wordStem } from './words.ts';

const MAX_LABEL_TOKENS = 24;
const MAX_NAME_WORDS = 3;

type Standing = Pick<Figure, 'token' | 'line' | 'row' | 'order'>;

export interface Label {
  text: string;
  words: string[];
}

/** Labels some of a run's numbers. The others are read past, as the 100 is in "The tip on 100 is 15". */
export function labelsOf<Own extends Standing>(figures: Own[]): Map<Own, Label> {
  const byLine = groupBy(
    figures.toSorted((a, b) => a.order - b.order),
    ({ line }) => line,
  );
  const labels = new Map<Own, Label>();
  for (const [line, own] of byLine) {
    const numbers = valuesAmong(line.tokens);

    const parts = own.length > MAX_LABEL_TOKENS ? own.map(() => line.tokens.slice(0, MAX_LABEL_TOKENS)) : partsOf(own);
    const shared = line.heading ?? line;
    // "Min, max and mean" gives each number of a row its own part.
    const isRow = own.every(({ row }) => row === own[0]?.row);
    const words = shared.tokens.filter(
      ({ value, at }) => value === '' && (shared !== line || at < (own[0]?.token.at ?? 0)),
    );
    const columns = isRow && own.length > 1 ? columnsOf(words, [numbers.length, own.length]) : undefined;
    for (const [at, figure] of own.entries()) {
      const column = columns?.[columns.length === own.length ? at : numbers.indexOf(figure.token)];
      const isWhole = shared !== line || (isRow && own.length > 1);
      labels.set(figure, labelOf(shared, column ?? (isWhole ? shared.tokens : (parts[at] ?? []))));
    }
  }
  return labels;
}

/** Shares out a line among its numbers, at the ends of clauses where there are any. */
function partsOf(figures: Standing[]): Token[][] {
  const tokens = figures[0]?.line.tokens ?? [];
  const positions = figures.map(({ token }) => tokens.indexOf(token));
  // As in "2 hours 5 minutes", and unlike "low 2 high 5".
  const comeAfter = contentOf(tokens.slice(positions.at(-1))).length > 0;
  const cuts = positions.slice(1).map((end, at) => {
    const start = (positions[at] as number) + 1;
    const gap = tokens.slice(start, end);
    const mark = gap.findIndex(({ text }, index) => endsClause(text) && gap[index + 1]?.text !== ':');
    const last = gap.findLast(({ text }) => !/\p{Sc}/u.test(text))?.text ?? '';
    if (mark >= 0) return start + mark;
    return !comeAfter || /[:=]/.test(last) ? start : isFiller(wordStem(last)) ? Math.min(start + 1, end) : end;
  });
  return figures.map((_, at) => tokens.slice(cuts[at - 1] ?? 0, cuts[at]).slice(-MAX_LABEL_TOKENS));
}

function endsClause(text: string): boolean {
  return /^[,;|.!(]$/.test(text) || isJoining(wordStem(text));
}

function columnsOf(heading: Token[], widths: number[]): Token[][] | undefined {
  const gapBefore = (token: Token, previous: Token): number => token.at - previous.at - previous.text.length;
  const ways: Parameters<typeof splitBefore>[1][] = [
    (token, previous) => endsClause(token.text) || token.text === '/' || gapBefore(token, previous) > 1,
    (token, previous) => gapBefore(token, previous) > 0,
  ];
  return ways
    .map((starts) =>
      splitBefore(heading, starts).filter((part) =>
        part.some(({ kind, text }) => kind === 'word' && !isJoining(wordStem(text))),
      ),
    )
    .find(({ length }, way) => widths.includes(length) && (way === 0 || !heading.some(({ text }) => text === ':')));
}

function labelOf(line: Line, tokens: Token[]): Label {
  const [first, last] = [tokens[0], tokens.at(-1)];
  const signs = tokens.flatMap(({ text }, at) => {
    const isBetween = [at - 1, at + 1].every((beside) => tokens[beside] && tokens[beside].kind !== 'symbol');
    return (isBetween && /^[+*×/÷]$/.test(text)) || /^[%\p{Sc}]$/u.test(text) ? text : [];
  });
  return {
    text: first && last ? withoutValues(line, first.at, last.at + last.text.length) : '',
    words: [...new Set([...namingWords(contentOf(tokens)), ...signs])],
  };
}

/** How feedback calls a number, as `the total`, where its label allows that. */
export function nameOf({ text, words }: Label): string | undefined {
  if (!words.some((word) => /\p{L}/u.test(word))) return 'the answer';
  const name = `((?:\\p{L}+ ){0,${MAX_NAME_WORDS - 1}}?\\p{L}+)`;
  const patterns = [
    `^(?:the|your) ${name}(?= (?:is|are|was|of|for|on)\\b|\\s*[:=])`,
    `\\bis the ${name}\\W*$`,
    `^(?!each|every|you|per\\b)${name}(?= (?:is|are)\\b|\\s*[:=])`,
  ];
  const plain = text.replace(/^[^\p{L}\d]+/u, '').toLowerCase();
  const found = patterns
    .flatMap((pattern) => new RegExp(pattern, 'u').exec(plain)?.[1] ?? [])
    .find((each) => !isFiller(wordStem(each.replace(/ .*/, ''))));
  return (
    found &&
    `the ${/^\p{Lu}{2,4}$/u.test(text.split(/\P{L}/u).find((word) => word.toLowerCase() === found) ?? '') ? found.toUpperCase() : found}`
  );
}

export function inQuotes({ text }: Label): string {
  return `"${text.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, '').replace(/\s+/g, ' ')}"`;
}
