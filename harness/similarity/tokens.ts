/** What is left of a program once its layout, its comments and its author's own names are taken away. */
import { Code } from '../syntax/code.ts';
import type { Grammar } from '../syntax/grammar.ts';
import type { SourceText, SyntaxNode } from '../syntax/node.ts';

const OWN_NAME = '\0';
/** Layout, as a rule: most of these can be added or left out at will. */
const LAYOUT = new Set(['{', '}', ';', '(', ')', ',', '', '\n']);
const TEXT = /^(string|(raw_)?string_literal|char(acter)?_literal|template_string)$/;
const DEFINING = /declarat|definition|_def$|specifier|enum|parameter|params|lambda|pattern|label|alias|catch|arrow/;
const DEFINED_FIELDS = ['name', 'declarator', 'label', 'alias', 'parameter', 'parameters'];
const MEMBER_OF = ['.', '->', '?.'];

export interface CodeToken {
  key: string;
  file: SourceText;
  start: number;
  end: number;
}

/** A strand for each function, each class and the rest of each file, so that their order does not matter. */
export async function strandsOf(grammar: Grammar | undefined, files: SourceText[]): Promise<CodeToken[][]> {
  if (!grammar) return files.map(wordsOf);
  const code = await Code.read(grammar, files);
  const functions = [...code.functions.values()];
  const units = new Set([...code.roots, ...code.classes.keys(), ...functions.map((own) => own.statement ?? own.node)]);
  const isOwn = ownNames(code);
  const strands: CodeToken[][] = [];
  const waiting = code.roots.map((node): [SyntaxNode, CodeToken[]] => [node, []]).reverse();
  let previous = '';
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [node, outer] = next;
    const { type, children, file, start, end } = node;
    // Editors write the imports and the package.
    if (node.isComment || type === 'package_declaration' || (children.length > 0 && grammar.importsOf(node).length > 0))
      continue;
    if (children.length > 0 && grammar.isDocstring?.(node)) continue;
    const strand = units.has(node) ? [] : outer;
    if (strand !== outer) strands.push(strand);
    const isText = node.isNamed && TEXT.test(type);
    if (children.length > 0 && !isText) {
      for (let at = children.length - 1; at >= 0; at--) waiting.push([children[at] as SyntaxNode, strand]);
      continue;
    }
    const key = isText ? wordingOf(node) : node.isName && isOwn(node.text, previous) ? OWN_NAME : node.text;
    if (!LAYOUT.has(key)) strand.push({ key, file, start, end });
    previous = key;
  }
  return strands.filter(({ length }) => length > 0);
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

/** For a language with no grammar here. Names and comments then count. */
function wordsOf(file: SourceText): CodeToken[] {
  return [...file.text.matchAll(/[\p{L}\p{N}_]+|\S/gu)]
    .filter(([key]) => !LAYOUT.has(key))
    .map(({ 0: key, index }) => ({ key, file, start: index, end: index + key.length }));
}
