import { remembered } from '../../core/remember.ts';
import type { Line, RunSheet } from './sheets.ts';
import type { Figure } from './slots.ts';
import { splitAfter, type Token } from './tokens.ts';
import { abbreviates, isWeak, meaningOf, respelled } from './vocabulary.ts';

const OPERATORS: Record<string, string> = {
  '+': 'sum',
  '-': 'difference',
  '*': 'product',
  '×': 'product',
  '/': 'quotient',
};
const CLAUSE_END = /^([,;|.!?]|and|so|but|while|which|then)$/i;
const RANGE = /\b(?:rang\w{1,3}|between|from)\b\D{1,12}[\d.]{1,20} ?(?:(?:up )?to|and|-) ?[\d.]{1,20}/i;
const MAX_LABEL_TOKENS = 40;

/** A program prints the same few labels in every run, and so does most of its class. */
const likenesses = new WeakMap<string[], (words: string) => number>();

/** The words that say what a number is. */
export interface Label {
  text: string;
  meanings: string[];
}

/** Labels some of a run's numbers. The others are read past, as the 100 is in "The tip on 100 is 15". */
export function labelsOf(figures: Figure[], { lines }: RunSheet): Map<Figure, Label> {
  const byLine = new Map<Line, Figure[][]>();
  for (const figure of figures) {
    const rows = byLine.get(figure.line) ?? [];
    if (rows.at(-1)?.[0]?.row === figure.row) rows.at(-1)?.push(figure);
    else rows.push([figure]);
    byLine.set(figure.line, rows);
  }
  const labels = new Map<Figure, Label>();
  let heading: Line | undefined;
  for (const line of lines) {
    const rows = byLine.get(line) ?? [];
    const hasWords = line.tokens.some(({ kind }) => kind === 'word');
    for (const [at, own] of rowLabels(line, rows).entries()) {
      const row = rows[at] as Figure[];
      const label = own.meanings.length > 0 || hasWords || !heading ? own : labelOf(heading, heading.tokens);
      const columns = columnsOf(label.text, row);
      for (const figure of row) labels.set(figure, columns?.[figure.row.indexOf(figure.token)] ?? label);
    }
    for (const [at, figure] of rangeIn(line, rows.flat()).entries())
      labels.set(figure, { text: line.text, meanings: [at === 0 ? 'minimum' : 'maximum'] });
    if (hasWords) heading = line.isPrompt || line.tokens.some(({ kind }) => kind === 'number') ? undefined : line;
  }
  return labels;
}

/** How much of the reference's words a label has, from 0 to 1. Abbreviations and slips of spelling count. */
export function likeness({ meanings }: Label, telling: string[]): number {
  const shareOf = likenesses.get(telling) ?? remembered((words) => shareOfWords(JSON.parse(words), telling));
  likenesses.set(telling, shareOf);
  return shareOf(JSON.stringify(meanings));
}

function shareOfWords(meanings: string[], telling: string[]): number {
  const has = (word: string): boolean =>
    meanings.some(
      (own) =>
        respelled(own, telling) === word ||
        abbreviates(own, word) ||
        (Math.min(own.length, word.length) !== 2 && (word.startsWith(own) || own.startsWith(word))),
    );
  return telling.filter(has).length / (telling.length || 1);
}

/** The two ends of "they range from 3 to 9". */
function rangeIn({ text }: Line, figures: Figure[]): Figure[] {
  const range = RANGE.exec(text);
  const ends = figures.filter(
    ({ token }) => range && token.at >= range.index && token.at < range.index + range[0].length,
  );
  return ends.length === 2 ? ends : [];
}

function rowLabels(line: Line, rows: Figure[][]): Label[] {
  const { tokens } = line;
  const positions = new Map(rows.length > 0 ? tokens.map((token, at) => [token, at]) : []);
  const positionOf = (figure: Figure | undefined, otherwise: number): number =>
    (figure && positions.get(figure.token)) ?? otherwise;
  const gaps = [...rows, []].map((row, at) =>
    tokens.slice(positionOf(rows[at - 1]?.at(-1), -1) + 1, positionOf(row[0], tokens.length)).slice(-MAX_LABEL_TOKENS),
  );
  const says = (some: Token[]): boolean => meaningsOf(some).length > 0;
  const clauses = gaps.map((gap) =>
    splitAfter(gap, (token, next) => CLAUSE_END.test(token.text) && next?.kind !== 'number'),
  );
  // As in "2 hours 5 minutes", and unlike "low 2 high 5".
  const comeAfter = gaps.slice(1).every((gap) => says(gap) && !gap.some(({ text }) => /^([:=]|is)$/.test(text)));
  const isShared = (at: number): boolean =>
    at < rows.length && !clauses[at]?.some((clause) => CLAUSE_END.test(clause.at(-1)?.text ?? ''));
  const trailing = (at: number): Token[] => (isShared(at) && !comeAfter ? [] : (clauses[at]?.[0] ?? []));
  return rows.map((row, at) => {
    const rest = (clauses[at] ?? []).slice(at > 0 && trailing(at).length > 0 ? 1 : 0);
    const before = rest.slice(Math.max(0, rest.findLastIndex(says))).flat();
    return labelOf(line, [...before, ...row.slice(0, MAX_LABEL_TOKENS).map(({ token }) => token), ...trailing(at + 1)]);
  });
}

function labelOf(line: Line, tokens: Token[]): Label {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return {
    text: first && last ? line.text.slice(first.at, last.at + last.text.length) : '',
    meanings: meaningsOf(tokens),
  };
}

function meaningsOf(tokens: Token[]): string[] {
  const meanings = tokens.flatMap(({ kind, text }, at) => {
    const isBetween = (wanted: Token['kind']): boolean =>
      tokens[at - 1]?.kind === wanted && tokens[at + 1]?.kind === wanted;
    if (isBetween('number')) return text === 'x' ? 'product' : (OPERATORS[text] ?? []);
    if (tokens[at + 1]?.kind === 'word' && /^(with|incl|including)$/i.test(text)) return 'sum';
    if (isBetween('word') && text === '+') return 'sum';
    return kind === 'word' ? (meaningOf(text) ?? []) : [];
  });
  return [...new Set(meanings.filter((meaning) => !isWeak(meaning)))];
}

/** A heading such as "Min, max and mean" gives each number of a row its own part. */
function columnsOf(heading: string, [first]: Figure[]): Label[] | undefined {
  const width = first?.row.length ?? 0;
  if (width < 2) return undefined;
  const labelsBy = (separator: RegExp): Label[] =>
    heading
      .split(separator)
      .map((text) => ({
        text: text.trim(),
        meanings: (text.match(/\p{L}+/gu) ?? [])
          .flatMap((word) => meaningOf(word) ?? [])
          .filter((each) => !isWeak(each)),
      }))
      .filter(({ meanings }) => meanings.length > 0);
  return [/[,/|\t]|\band\b|\s{2,}/, /\s+/].map(labelsBy).find((columns) => columns.length === width);
}
