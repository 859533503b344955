/** A program as whole statements, which is how a person reads two side by side. */
import { createHash } from 'node:crypto';
import { type CodeSpan, type CodeToken, OWN_NAME } from './tokens.ts';

export interface CodeStatement extends CodeSpan {
  /** The same for two that differ only in names and layout. */
  key: string;
}

/** A lone `else` or `break` says nothing of its author, and is left out. */
export function wholeStatements(strands: CodeToken[][]): CodeStatement[] {
  const keys = new Map<CodeSpan, string[]>();
  for (const strand of strands)
    for (const { statement, key } of strand) keys.get(statement)?.push(key) ?? keys.set(statement, [key]);
  return [...keys].filter(([, { length }]) => length > 1).map(([span, own]) => ({ ...span, key: own.join(' ') }));
}

/** The same for two programs if renaming, and moving whole functions, turns one into the other. */
export function programShapeOf(strands: CodeToken[][]): string {
  const texts = strands.map((strand) => {
    const numbers = new Map<string, number>();
    const numbered = ({ file, start, end }: CodeToken): string => {
      const name = file.text.slice(start, end);
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      return `${OWN_NAME}${numbers.get(name)}`;
    };
    return strand.map((token) => (token.key === OWN_NAME ? numbered(token) : token.key)).join(' ');
  });
  return createHash('sha256').update(texts.sort().join('\n')).digest('hex');
}
