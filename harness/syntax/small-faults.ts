import type { SourceLine } from '../core/result.ts';
import { Code } from './code.ts';
import type { Grammar } from './grammar.ts';
import type { SourceText, SyntaxNode } from './node.ts';

const FLIPS: Record<string, string[]> = {
  '<': ['<=', '>='],
  '<=': ['<', '>'],
  '>': ['>=', '<='],
  '>=': ['>', '<'],
  '==': ['!='],
  '!=': ['=='],
  '===': ['!=='],
  '!==': ['==='],
};

/** A file with one small fault made in it. */
export interface SmallFault {
  text: string;
  place: SourceLine;
  /** What was done there, for a person. */
  change: string;
}

/** A flipped comparison, a constant off by one or a dropped statement, at every place in a file. */
export async function smallFaultsIn(grammar: Grammar, file: SourceText): Promise<SmallFault[]> {
  const { nodes } = await Code.read(grammar, [file]);
  return nodes.flatMap((node) =>
    othersFor(node, grammar).map((other) => {
      const text = file.text.slice(0, node.start) + other + file.text.slice(node.end);
      const { line } = node;
      const change =
        other === grammar.emptyStatement
          ? `dropped ${node.text.split('\n')[0]}`
          : `${line.text.trim()}  →  ${text.split('\n')[line.line - 1]?.trim()}`;
      return { text, place: line, change };
    }),
  );
}

function othersFor(node: SyntaxNode, grammar: Grammar): string[] {
  if (/^(binary_expression|comparison_operator)$/.test(node.parent?.type ?? '') && !node.isNamed)
    return FLIPS[node.type] ?? [];
  if (/integer|number/.test(node.type) && /^(0|[1-9]\d{0,14})$/.test(node.text))
    return [1, -1].map((step) => Number(node.text) + step).map((value) => (value < 0 ? `(${value})` : String(value)));
  const isDroppable =
    /^(expression|break|continue)_statement$/.test(node.type) ||
    (node.type === 'return_statement' && node.parts.length === 0);
  return isDroppable && !grammar.isDocstring?.(node) ? [grammar.emptyStatement] : [];
}
