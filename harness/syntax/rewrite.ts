import type { SyntaxNode } from './node.ts';

/** Gives a node's new text, or nothing to leave it. `textOf` gives that of a node below it, with its own changes. */
export type Rewriter = (node: SyntaxNode, textOf: (inner: SyntaxNode) => string) => string | undefined;

/** A file's text with some of its nodes written another way. */
export function rewritten(root: SyntaxNode, rewriter: Rewriter): string {
  const { text } = root.file;
  const textOf = (node: SyntaxNode): string => rewriter(node, textOf) ?? joined(node, node.start, node.end);
  const joined = ({ children }: SyntaxNode, start: number, end: number): string =>
    children.map((child, at) => text.slice(children[at - 1]?.end ?? start, child.start) + textOf(child)).join('') +
    text.slice(children.at(-1)?.end ?? start, end);
  return joined(root, 0, text.length);
}
