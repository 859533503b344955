import { distance } from 'fastest-levenshtein';
import type { Exchange } from '../core/result.ts';
import { hasWords } from '../matching/lines.ts';

const NUMBER = /-?\d+(?:\.\d+)?/g;
const NUMBER_MARK = '\0';
const NEGATION = /\b(not?|never)\b|n['’]t\b|\b(un|non|in)(?=\p{L}{4})/giu;
const MAX_SHARE_CHANGED = 0.25;
const MAX_LINE_LENGTH = 300;
const MAX_WORDINGS = 200;

/** Where exact wording is asked for, a line that is nearly one of the reference's was meant to be that line. */
export function slipMender(reference: Exchange[][]): (conversation: Exchange[]) => Exchange[] {
  const lines = reference.flat().flatMap(({ output }) => output.split('\n'));
  const wordings = [...new Set(lines.map(withoutNumbers))].filter(({ length }) => length <= MAX_LINE_LENGTH);
  if (wordings.length === 0 || wordings.length > MAX_WORDINGS) return (conversation) => conversation;
  const meant = new Map<string, string>();
  const mend = (line: string): string => {
    const own = withoutNumbers(line);
    if (!meant.has(own)) meant.set(own, (meant.size < MAX_WORDINGS && nearest(own, wordings)) || own);
    const numbers = line.match(NUMBER) ?? [];
    return (meant.get(own) ?? own).replaceAll(NUMBER_MARK, () => numbers.shift() ?? '');
  };
  return (conversation) =>
    conversation.map(({ output, input }) => ({ output: output.split('\n').map(mend).join('\n'), input }));
}

/** Whether it prints the reference's own words more often than the reference does. That is no slip of wording. */
export function repeatsItself(conversation: Exchange[], expected: Exchange[]): boolean {
  const textOf = (exchanges: Exchange[]): string => withoutNumbers(exchanges.map(({ output }) => output).join('\n'));
  const [own, due] = [textOf(conversation), textOf(expected)];
  const lines = [...new Set(due.split('\n').map((line) => line.trim()))].filter(hasWords).slice(0, MAX_WORDINGS);
  return lines.some((line) => own.split(line).length > due.split(line).length);
}

function withoutNumbers(line: string): string {
  return line.replace(NUMBER, NUMBER_MARK);
}

/** It must be far nearer than any other, or the change may be what tells two answers apart. */
function nearest(own: string, wordings: string[]): string | undefined {
  if (own.length > MAX_LINE_LENGTH || !hasWords(own)) return undefined;
  const ranked = wordings.map((wording) => ({ wording, edits: distance(own.toLowerCase(), wording.toLowerCase()) }));
  const [best, next] = ranked.sort((a, b) => a.edits - b.edits);
  if (!best || best.edits > own.length * MAX_SHARE_CHANGED || (next && next.edits <= 2 * best.edits + 1))
    return undefined;
  const hasAsMany = (pattern: RegExp): boolean => own.match(pattern)?.length === best.wording.match(pattern)?.length;
  return hasAsMany(new RegExp(NUMBER_MARK, 'g')) && hasAsMany(NEGATION) ? best.wording : undefined;
}
