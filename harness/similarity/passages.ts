/** What a person is shown of one pair: the passages that they share, and the rarest of them in words. */
import { plural } from '../core/printable.ts';
import type { SourceText } from '../syntax/node.ts';
import type { ReadWork } from './reading.ts';
import type { CodeToken } from './tokens.ts';

/** A shorter run of tokens is the same in any two programs. */
const PASSAGE_TOKENS = 8;
const MAX_QUOTES = 3;
const MAX_QUOTE_LENGTH = 60;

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

/** One of a pair. `rarities` has, for each token that the other shares, how many programs have it. */
export interface Side extends ReadWork {
  rarities: Map<CodeToken, number>;
}

export function markedFiles(side: Side, other: Side, given: CodeToken[][], rareUpTo: number): MarkedFile[] {
  const [theirs, givenRuns] = [new Set(other.strands.flatMap(runsOf)), new Set(given.flatMap(runsOf))];
  const files = new Map(side.files.map((file): [SourceText, Passage[]] => [file, []]));
  for (const strand of side.strands) {
    const runs = runsOf(strand);
    const coveredBy = (known: Set<string>, at: number): boolean =>
      runs.slice(Math.max(0, at - PASSAGE_TOKENS + 1), at + 1).some((run) => known.has(run));
    let open: Passage | undefined;
    for (const [at, token] of strand.entries()) {
      const isRare = (side.rarities.get(token) ?? Number.POSITIVE_INFINITY) <= rareUpTo;
      const isShared = isRare || (coveredBy(theirs, at) && !coveredBy(givenRuns, at));
      const touches = open?.isRare === isRare && isLayout(token.file.text.slice(open.end, token.start));
      if (!isShared) open = undefined;
      else if (open && touches) open.end = token.end;
      else {
        open = { start: token.start, end: token.end, isRare };
        files.get(token.file)?.push(open);
      }
    }
  }
  return [...files].map(([file, passages]) => ({ ...file, passages: passages.sort((a, b) => a.start - b.start) }));
}

/** It quotes the first of the two, as the other may have other names. */
export function sentenceOn(side: Side, rareUpTo: number): string {
  const fewest = [...side.rarities.values()].reduce((least, count) => Math.min(least, count), Number.POSITIVE_INFINITY);
  if (side.rarities.size === 0) return 'They share nothing but what was handed out.';
  const others = fewest - 2;
  if (fewest > rareUpTo) return `All that they share is also in ${plural(others, 'other submission')} or more.`;
  const rarest = side.strands.flatMap((strand) => stretchesOf(strand, (token) => side.rarities.get(token) === fewest));
  const all = [...new Set(rarest)].sort((a, b) => b.length - a.length);
  const quotes = all
    .slice(0, MAX_QUOTES)
    .map((text) => `\`${text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text}\``);
  const more = all.length > MAX_QUOTES ? [`${all.length - MAX_QUOTES} more`] : [];
  const who = others === 0 ? 'no other submission' : `only ${plural(others, 'other submission')}`;
  return `Names aside, they share code that is in ${who}: ${new Intl.ListFormat('en-GB').format([...quotes, ...more])}.`;
}

/** What lies between two tokens may also be a comment, or a function with a strand of its own. */
function isLayout(between: string): boolean {
  return /^[\s{}();,]*$/.test(between);
}

function runsOf(strand: CodeToken[]): string[] {
  const keys = strand.map(({ key }) => key);
  return keys.slice(PASSAGE_TOKENS - 1).map((_, at) => keys.slice(at, at + PASSAGE_TOKENS).join('\n'));
}

/** The text of each run of tokens that fit. */
function stretchesOf(strand: CodeToken[], fits: (token: CodeToken) => boolean): string[] {
  const stretches: CodeToken[] = [];
  let open: CodeToken | undefined;
  for (const token of strand) {
    if (!fits(token)) open = undefined;
    else if (open && isLayout(token.file.text.slice(open.end, token.start))) open.end = token.end;
    else {
      open = { ...token };
      stretches.push(open);
    }
  }
  return stretches.map(({ file, start, end }) => file.text.slice(start, end).replace(/\s+/g, ' '));
}
