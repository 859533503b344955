/** What is left of a program once its layout, its comments and its author's own names are taken away. */
import { Code } from '../syntax/code.ts';
import type { Grammar } from '../syntax/grammar.ts';
import type { SourceText, SyntaxNode } from '../syntax/node.ts';

export const OWN_NAME = '\0';
/** Layout, as a rule: most of these can be added or left out at will. */
const LAYOUT = new Set(['{', '}', ';', '(', ')', ',', '', '\n']);
const TEXT = /^(string|(raw_)?string_literal|char(acter)?_literal|template_string)$/;
const DEFINING = /declarat|definition|_def$|specifier|enum|parameter|params|lambda|pattern|label|alias|catch|arrow/;
const DEFINED_FIELDS = ['name', 'declarator', 'label', 'alias', 'parameter', 'parameters'];
const MEMBER_OF = ['.', '->', '?.'];
const BLOCK = /(block|_body|compound_statement|declaration_list)$/;
const STATEMENT = /(statement|declaration|definition|switch_label|(else|elif|catch|except|finally|case)_clause)$/;

export interface CodeSpan {
  file: SourceText;
  start: number;
  end: number;
}

export interface CodeToken extends CodeSpan {
  key: string;
  /** The statement around it, or the head of one that has a body. Its tokens share this object. */
  statement: CodeSpan;
}

/** A strand for each function, each class and the rest of each file, so that their order does not matter. */
export async function strandsOf(grammar: Grammar | undefined, files: SourceText[]): Promise<CodeToken[][]> {
  if (!grammar) return files.map(wordsOf);
  const code = await Code.read(grammar, files);
  const functions = [...code.functions.values()];
  const units = new Set([...code.roots, ...code.classes.keys(), ...functions.map((own) => own.statement ?? own.node)]);
  const isOwn = ownNames(code);
  const strands: CodeToken[][] = [];
  const waiting = code.roots.map((node): [SyntaxNode, CodeToken[], SyntaxNode] => [node, [], node]).reverse();
  let previous = '';
  let open: { owner: SyntaxNode; statement: CodeSpan } | undefined;
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, outer, outerOwner] = next;
    const { type, children, file, start, end } = node;
    // Editors write the imports and the package.
    if (node.isComment || type === 'package_declaration' || (children.length > 0 && grammar.importsOf(node).length > 0))
      continue;
    if (children.length > 0 && grammar.isDocstring?.(node)) continue;
    const strand = units.has(node) ? [] : outer;
    if (strand !== outer) strands.push(strand);
    const owner = children.length > 0 && isStatement(node) ? node : outerOwner;
    const isText = node.isNamed && TEXT.test(type);
    if (children.length > 0 && !isText) {
      for (let at = children.length - 1; at >= 0; at--) waiting.push([children[at] as SyntaxNode, strand, owner]);
      continue;
    }
    const key = isText ? wordingOf(node) : node.isName && isOwn(node.text, previous) ? OWN_NAME : node.text;
    if (open?.owner !== owner) open = { owner, statement: { file, start, end } };
    open.statement.end = end;
    if (!LAYOUT.has(key)) strand.push({ key, file, start, end, statement: open.statement });
    previous = key;
  }
  return strands.filter(({ length }) => length > 0);
}

function isStatement({ type, parent, field, isNamed }: SyntaxNode): boolean {
  if (!isNamed) return false;
  if (!parent?.parent || BLOCK.test(type) || BLOCK.test(parent.type)) return true;
  const isInHead = parent.type === 'for_statement' && field !== 'body';
  return STATEMENT.test(type) && !isInHead && !type.includes('parameter');
}

/** A variable named `length` does not make the `length` of an array the student's own. */
function ownNames(code: Code): (name: string, previous: string) => boolean {
  const defined = code.nodes.filter(
    (node) =>
      node.isName &&
      (code.isDeclaration(node) ||
        (DEFINING.test(node.parent?.type ?? '') &&
          (node.field ? DEFINED_FIELDS.includes(node.field) : /param|pattern|label/.test(node.parent?.type ?? '')))),
  );
  const members = new Set([
    ...defined.filter((node) => !code.functionAround(node)).map(({ text }) => text),
    ...[...code.functions.values()].map(({ name }) => name.text),
    ...[...code.classes.values()].flatMap(({ fields }) => fields.map(({ name }) => name.text)),
  ]);
  const all = new Set([...members, ...defined.map(({ text }) => text)]);
  return (name, previous) => (MEMBER_OF.includes(previous) ? members : all).has(name);
}

/** Its words and marks, whatever the quotes, the spacing and the names put into it. */
function wordingOf(text: SyntaxNode): string {
  const inserts = text.children.filter(({ type }) => /interpolation|substitution/.test(type));
  const plain = inserts.reduce((rest, insert) => rest.replace(insert.text, OWN_NAME), text.text);
  return `"${plain.replace(/^\w*["'`]+|["'`]+$|\s+/g, '')}`;
}

/** For a language with no grammar here. Names and comments then count, and each line is a statement. */
function wordsOf(file: SourceText): CodeToken[] {
  return [...file.text.matchAll(/\S.*/g)].flatMap(({ 0: line, index: start }) => {
    const statement = { file, start, end: start + line.length };
    return [...line.matchAll(/[\p{L}\p{N}_]+|\S/gu)]
      .filter(([key]) => !LAYOUT.has(key))
      .map(({ 0: key, index }) => ({ key, file, start: start + index, end: start + index + key.length, statement }));
  });
}
