import stripAnsi from 'strip-ansi';
import { type Cut, cutsIn } from './boundaries.ts';
import type { Comparison } from './comparison.ts';
import { comparedText, INPUT_MARK, matcherOf } from './text.ts';

const BEST_FIRST: Cut[] = ['between', 'unsure', 'inside'];

/** A place where the expected text stands. */
export interface Inclusion {
  /** What the worse of its two ends goes through. */
  cut: Cut;
  /** The printed lines that hold it. */
  lines: string;
}

/** The best place where the expected lines stand in a text, if there is any. */
export function inclusionOf(expected: string, actual: string, rules: Comparison): Inclusion | undefined {
  const wanted = comparedText(expected.replaceAll(INPUT_MARK, ''), rules).trim();
  if (wanted === '') return { cut: 'between', lines: '' };
  // A colour code ends in a letter, which is no part of the word after it.
  const visible = stripAnsi(wanted) === wanted ? stripAnsi(actual) : actual;
  const searched = comparedText(visible, rules);
  // Spaces that are not compared still show where words end.
  const spaced = rules.spacing === 'ignore' ? comparedText(visible, { ...rules, spacing: 'exact' }) : searched;
  const places = spaced === searched ? undefined : Array.from(spaced.matchAll(/[^ \t]/g), ({ index }) => index);
  const [cutAt, endOfMatch] = [cutsIn(spaced), matcherOf(wanted, rules.tolerance)];

  let best: { rank: number; start: number; end: number } | undefined;
  for (let at = 0; at < searched.length && best?.rank !== 0; at++) {
    const past = endOfMatch(searched, at);
    if (past === undefined) continue;
    const [start, end] = [places?.[at] ?? at, (places?.[past - 1] ?? past - 1) + 1];
    const rank = Math.max(BEST_FIRST.indexOf(cutAt(start)), BEST_FIRST.indexOf(cutAt(end)));
    if (!best || rank < best.rank) best = { rank, start, end };
  }
  if (!best) return undefined;
  const lineEnd = spaced.indexOf('\n', best.end);
  return {
    cut: BEST_FIRST[best.rank] as Cut,
    lines: spaced.slice(spaced.lastIndexOf('\n', best.start) + 1, lineEnd < 0 ? undefined : lineEnd),
  };
}
