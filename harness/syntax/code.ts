import type { ClassFacts, FunctionFacts, Grammar, ImportFacts } from './grammar.ts';
import type { SourceText, SyntaxNode } from './node.ts';
import { SourceParser } from './parse.ts';

const DECLARED_FIELDS = ['name', 'declarator', 'pattern', 'left'];

export interface OwnFunction extends FunctionFacts {
  node: SyntaxNode;
}

/** A program's source, with what it defines. */
export class Code {
  readonly grammar: Grammar;
  readonly parser: SourceParser;
  readonly roots: SyntaxNode[];
  readonly hasErrors: boolean;
  /** In the order of the text. */
  readonly nodes: SyntaxNode[];
  readonly classes = new Map<SyntaxNode, ClassFacts>();
  readonly functions = new Map<SyntaxNode, OwnFunction>();

  private constructor(grammar: Grammar, parser: SourceParser, files: SourceText[]) {
    const trees = files.map((file) => parser.parse(file));
    [this.grammar, this.parser, this.roots] = [grammar, parser, trees.map(({ root }) => root)];
    this.hasErrors = trees.some(({ hasErrors }) => hasErrors);
    for (const node of grammar.isSwitchedOff ? this.roots.flatMap((root) => root.all()) : [])
      if (grammar.isSwitchedOff?.(node)) node.parent?.children.splice(node.parent.children.indexOf(node), 1);
    this.nodes = this.roots.flatMap((root) => root.all());
    for (const node of this.nodes.filter(({ children }) => children.length > 0)) {
      const [asClass, asFunction] = [grammar.classOf?.(node), grammar.functionOf(node)];
      if (asClass) this.classes.set(node, asClass);
      if (!asFunction) continue;
      const around = node.closest((outer) => this.classes.has(outer) || this.functions.has(outer));
      this.functions.set(node, {
        ...asFunction,
        node,
        owner: asFunction.owner ?? (around && this.classes.get(around)?.name),
      });
    }
  }

  static async read(grammar: Grammar, files: SourceText[]): Promise<Code> {
    return new Code(grammar, await SourceParser.of(grammar), files);
  }

  get imports(): (ImportFacts & { node: SyntaxNode })[] {
    return this.nodes.flatMap((node) => this.grammar.importsOf(node).map((facts) => ({ ...facts, node })));
  }

  functionAround(node: SyntaxNode): OwnFunction | undefined {
    const outer = node.closest((each) => this.functions.has(each));
    return outer && this.functions.get(outer);
  }

  /** Whether a name stands where a variable is made. */
  isDeclaration(name: SyntaxNode): boolean {
    const { parent, field } = name;
    if (!name.isName || !parent || !this.grammar.declarations.includes(parent.type)) return false;
    return field
      ? DECLARED_FIELDS.includes(field)
      : parent.parts.every((part) => !DECLARED_FIELDS.includes(part.field ?? ''));
  }

  /** The names of the parameters and variables of a function, and of those around it. */
  localsOf(own: OwnFunction | undefined): Set<string> {
    if (!own) return new Set();
    const declared = own.body.all().filter((node) => this.isDeclaration(node));
    return new Set([
      ...own.parameters,
      ...declared.map(({ text }) => text),
      ...this.localsOf(this.functionAround(own.node)),
    ]);
  }
}
