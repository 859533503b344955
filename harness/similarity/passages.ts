/** What a person is shown of one pair: the statements that they share, and the rarest of them as quotes. */
import type { SourceText } from '../syntax/node.ts';
import { type SharedStatement, separateRare } from './evidence.ts';
import type { ReadWork } from './reading.ts';
import { type CodeStatement, wholeStatements } from './statements.ts';

const MAX_QUOTES = 5;
const MAX_QUOTE_LENGTH = 160;
/** A third of the others, at most. Marking all that has some weight would hide the statements that matter. */
const MARKED_RARE_FROM_BITS = Math.log2(3);

export interface Passage {
  start: number;
  end: number;
  /** Few others in the class have it. */
  isRare: boolean;
}

export interface MarkedFile extends SourceText {
  /** In order, and none overlaps another. */
  passages: Passage[];
}

export interface Quote {
  code: string;
  /** How many programs have it, besides the two. */
  others: number;
}

export function markedFiles({ files, strands }: ReadWork, shared: SharedStatement[]): MarkedFile[] {
  const byKey = new Map(shared.map((each) => [each.key, each]));
  const passages = new Map(files.map((file): [SourceText, Passage[]] => [file, []]));
  for (const { key, file, start, end } of wholeStatements(strands)) {
    const { bits, others } = byKey.get(key) ?? {};
    if (bits === undefined) continue;
    passages.get(file)?.push({ start, end, isRare: others === 0 || bits >= MARKED_RARE_FROM_BITS });
  }
  return [...passages].map(([file, own]) => ({ ...file, passages: own.sort((a, b) => a.start - b.start) }));
}

/** It quotes one of the two, as the other may have other names. */
export function quotesOf({ strands }: ReadWork, shared: SharedStatement[]): Quote[] {
  const byKey = new Map(
    wholeStatements(strands)
      .reverse()
      .map((each) => [each.key, each]),
  );
  const quotes: Quote[] = [];
  for (const { key, others } of separateRare(shared)) {
    const statement = byKey.get(key);
    if (statement && quotes.push({ code: onOneLine(statement), others }) === MAX_QUOTES) break;
  }
  return quotes;
}

/** An ellipsis stands for the body of a function that is written inside the statement. */
function onOneLine({ file, start, end }: CodeStatement): string {
  const code = file.text
    .slice(start, end)
    .split('\n')
    .map((line) => line.trim())
    .join(' ')
    .replace(/^[),.\]]/, '… $&')
    .replace(/[=-]>$/, '$& …');
  return code.length > MAX_QUOTE_LENGTH ? `${code.slice(0, MAX_QUOTE_LENGTH)}…` : code;
}
