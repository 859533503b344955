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
const JOINS: Record<string, string> = { '&&': '||', '||': '&&', and: 'or', or: 'and' };
const OPERATION = /^(binary_expression|comparison_operator|boolean_operator)$/;
const BRANCH = /^(if_statement|elif_clause|(conditional|ternary)_expression)$/;
/** Calls that make unlike values alike. A program works without them on most inputs. */
const LEVELLING = /^(l?[lf]?abs|lower|upper|casefold|to(lower|upper)(case)?)$/i;

/** A file with one small fault made in it. */
export interface SmallFault {
  text: string;
  place: SourceLine;
  /** Its line before and after, for a person. */
  change: string;
  /** The same in a few words. */
  summary: string;
  /** It only takes code away, so an input that shows it is one that the code was written for. */
  isOmission: boolean;
  /** The function that it lies in. */
  within?: string;
}

type Edit = Pick<SmallFault, 'summary' | 'isOmission'> & { other: string };

/** A flipped operator, a constant off by one, or a test, call or statement left out, at every place in a file. */
export function smallFaultsIn(grammar: Grammar, file: SourceText): Promise<SmallFault[]> {
  return faultsBy(editsOf, grammar, file);
}

/** A yes or no that a function returns, made always the one or the other. */
export function fixedAnswersIn(grammar: Grammar, file: SourceText): Promise<SmallFault[]> {
  return faultsBy(fixedAnswersOf, grammar, file);
}

function fixedAnswersOf(node: SyntaxNode): Edit[] {
  const compares = OPERATION.test(node.type) && node.children.some(({ type }) => type in FLIPS || type in JOINS);
  if (node.parent?.type !== 'return_statement' || !(compares || /^(true|false)$/.test(node.type))) return [];
  return Object.entries({ true: '(1 == 1)', false: '(1 == 0)' })
    .filter(([answer]) => answer !== node.type)
    .map(([answer, other]) => ({
      other,
      summary: `\`${node.text.split('\n')[0]}\` written as ${answer}`,
      isOmission: false,
    }));
}

async function faultsBy(edits: typeof editsOf, grammar: Grammar, file: SourceText): Promise<SmallFault[]> {
  const code = await Code.read(grammar, [file]);
  return code.nodes.flatMap((node) =>
    edits(node, grammar).map(({ other, ...edit }) => {
      const text = file.text.slice(0, node.start) + other + file.text.slice(node.end);
      const { line } = node;
      const change =
        other === grammar.emptyStatement
          ? `dropped ${node.text.split('\n')[0]}`
          : `${line.text.trim()}  →  ${text.split('\n')[line.line - 1]?.trim()}`;
      return { ...edit, text, place: line, change, within: code.functionAround(node)?.name.text };
    }),
  );
}

function editsOf(node: SyntaxNode, grammar: Grammar): Edit[] {
  const shown = `\`${node.text.split('\n')[0]}\``;
  const miswritten = (other: string): Edit => ({
    other,
    summary: `${shown} written as \`${other.replace(/^\((.*)\)$/, '$1')}\``,
    isOmission: false,
  });
  const omitted = (other: string, summary: string): Edit[] => [{ other, summary, isOmission: true }];
  if (OPERATION.test(node.parent?.type ?? '') && !node.isNamed)
    return (FLIPS[node.type] ?? [JOINS[node.type] ?? []].flat()).map(miswritten);
  if (/integer|number/.test(node.type) && /^(0|[1-9]\d{0,14})$/.test(node.text))
    return [1, -1]
      .map((step) => Number(node.text) + step)
      .map((value) => miswritten(value < 0 ? `(${value})` : `${value}`));
  const call = grammar.callOf(node);
  const levelled = call && LEVELLING.test(call.name) && (call.arguments?.[0] ?? call.receiver);
  if (levelled) return omitted(`(${levelled.text})`, `\`${call.name}\` left out`);
  if (isTest(node)) return omitted('(1 == 0)', `the test ${shown} left out`);
  const isDroppable =
    /^(expression|break|continue)_statement$/.test(node.type) ||
    (node.type === 'return_statement' && node.parts.length === 0);
  return isDroppable && !grammar.isDocstring?.(node) ? omitted(grammar.emptyStatement, `${shown} left out`) : [];
}

/** The condition of a branch, or one of its alternatives. */
function isTest(node: SyntaxNode): boolean {
  const isFrame = ({ type, children }: SyntaxNode): boolean =>
    /^(parenthesized_expression|condition_clause)$/.test(type) ||
    (OPERATION.test(type) && children.some((child) => /^(\|\||or)$/.test(child.type)));
  if (!node.isNamed || node.isComment || isFrame(node)) return false;
  let whole = node;
  while (whole.parent && isFrame(whole.parent)) whole = whole.parent;
  return whole.field === 'condition' && BRANCH.test(whole.parent?.type ?? '');
}
