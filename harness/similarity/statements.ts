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
  for (const strand of strands) {
    let [open, own]: [CodeSpan | undefined, string[]] = [undefined, []];
    for (const { statement, key } of strand) {
      if (statement !== open) {
        open = statement;
        own = keys.get(statement) ?? [];
        keys.set(statement, own);
      }
      own.push(key);
    }
  }
  const statements: CodeStatement[] = [];
  for (const [{ file, start, end }, own] of keys)
    if (own.length > 1) statements.push({ file, start, end, key: own.join(' ') });
  return statements;
}

/** The same for two programs if renaming, and moving whole functions, turns one into the other. */
export function programShapeOf(strands: CodeToken[][]): string {
  const texts = strands.map((strand) => {
    const aliases = new Map<string, string>();
    const aliasOf = ({ file, start, end }: CodeToken): string => {
      const name = file.text.slice(start, end);
      if (!aliases.has(name)) aliases.set(name, `${OWN_NAME}${aliases.size}`);
      return aliases.get(name) as string;
    };
    return strand.map((token) => (token.key === OWN_NAME ? aliasOf(token) : token.key)).join(' ');
  });
  return createHash('sha256').update(texts.sort().join('\n')).digest('hex');
}
