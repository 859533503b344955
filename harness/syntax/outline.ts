import type { SourceLine } from '../core/result.ts';
import type { Code, OwnFunction } from './code.ts';
import type { SyntaxNode } from './node.ts';

/** What the syntax tree says about one method. */
export interface MethodOutline {
  /** `<init>` for a constructor. */
  name: string;
  header: SourceLine;
  parameters: string[];
  returnsValue: boolean;
  statements: number;
  /** Its branches, loops and calculations. */
  logic: SyntaxNode[];
  calls: string[];
  /** The comments just before it, or at the very top of its body. */
  description: string;
  innerComments: string[];
  isEntryPoint: boolean;
}

/** The outermost functions. In a script, the code outside them counts as part of main, or as main where there is none. */
export function outlineOf(code: Code): MethodOutline[] {
  const outermost = [...code.functions.values()].filter(({ node }) => !code.functionAround(node));
  const main = outermost.find(({ name }) => name.text === 'main');
  const [root] = code.roots;
  const isDefinition = (node: SyntaxNode): boolean => code.functions.has(node) || code.classes.has(node);
  const loose = code.grammar.isScript ? (root?.all((node) => !isDefinition(node)) ?? []) : [];
  const outlines = outermost.map((own) => ({
    ...contentOf(code, [...own.body.all(), ...(own === main ? loose : [])]),
    name: own.isConstructor ? '<init>' : own.name.text,
    header: own.name.line,
    parameters: own.parameters,
    returnsValue: own.returnsValue,
    description: descriptionOf(code, own),
    innerComments: own.node
      .all()
      .filter(({ isComment }) => isComment)
      .map(wordingOf),
    isEntryPoint: own === main,
  }));
  const first = loose.find((node) => code.grammar.callOf(node));
  if (main || !first) return outlines;
  const innerComments = loose.filter(({ isComment }) => isComment).map(wordingOf);
  const script = { name: 'main', header: first.line, parameters: [], returnsValue: false, description: '' };
  return [{ ...script, ...contentOf(code, loose), innerComments, isEntryPoint: true }, ...outlines];
}

function contentOf({ grammar }: Code, nodes: SyntaxNode[]): Pick<MethodOutline, 'statements' | 'logic' | 'calls'> {
  const named = nodes.filter(({ isNamed }) => isNamed);
  const handedOver = grammar.isScript
    ? named.filter(({ isName, parent }) => isName && parent?.field === 'arguments')
    : [];
  return {
    statements: named.filter((node) => grammar.isStatement(node)).length,
    logic: named.filter((node) => node.type in grammar.loops || grammar.isLogic(node)),
    calls: [...named.flatMap((node) => grammar.callOf(node)?.name ?? []), ...handedOver.map(({ text }) => text)],
  };
}

function descriptionOf({ grammar, nodes }: Code, { node, body, statement = node }: OwnFunction): string {
  const comments = nodes.filter((each) => each.isComment && each.file === node.file);
  const above = adjoining(comments.filter(({ end }) => end <= statement.start).reverse(), statement.start).reverse();
  // Where a body has no brace, a comment at its top stands before it.
  const opening = node.children.findLast((child) => child.end <= body.start && !child.isComment)?.end ?? body.start;
  const atTop = adjoining(
    comments.filter(({ start }) => start >= opening && start < node.end),
    opening,
  );
  const docstring = body.parts.slice(0, 1).filter((first) => grammar.isDocstring?.(first));
  return [...(above.length > 0 ? above : atTop), ...docstring].map(wordingOf).join('\n').trim();
}

/** The run of comments that touch a position, with only whitespace or a brace between them. */
function adjoining(nearestFirst: SyntaxNode[], position: number): SyntaxNode[] {
  const run: SyntaxNode[] = [];
  let edge = position;
  for (const comment of nearestFirst) {
    const { start, end, file } = comment;
    const isBefore = end <= edge;
    const gap = isBefore ? file.text.slice(end, edge) : file.text.slice(edge, start);
    // "} // end of main" belongs to the line that it is on.
    const trailsCode = /[^\s/{]\s*$/.test(file.text.slice(file.text.lastIndexOf('\n', start) + 1, start));
    if (!/^[\s{]*$/.test(gap) || (isBefore && trailsCode)) break;
    run.push(comment);
    edge = isBefore ? start : end;
  }
  return run;
}

function wordingOf({ text }: SyntaxNode): string {
  return text
    .replace(/^(\/[/*]+|#+|\w?["']+)|\*+\/$|["']{3}$/g, '')
    .replace(/^[ \t]*\*+/gm, '')
    .trim();
}
