import { createRequire } from 'node:module';
import type * as TreeSitter from 'web-tree-sitter';
import { reasonOf } from '../core/errors.ts';
import { runtimeFile } from '../core/installation.ts';
import type { Grammar } from './grammar.ts';
import { type SourceText, SyntaxNode } from './node.ts';

/** Under `dist/runtime`. Nothing in it is loaded until a file is parsed. */
export const SYNTAX_FOLDER = 'syntax';
const MAX_SECONDS = 10;

let library: Promise<typeof TreeSitter> | undefined;
const parsers = new Map<string, Promise<SourceParser>>();

export function grammarFile({ name }: Grammar): string {
  return `${SYNTAX_FOLDER}/tree-sitter-${name}.wasm`;
}

/** Parses any text. What does not fit the grammar becomes an `ERROR` node, and the rest is still read. */
export class SourceParser {
  readonly #library: typeof TreeSitter;
  readonly #language: TreeSitter.Language;
  readonly #parser: TreeSitter.Parser;
  readonly #queries = new Map<string, TreeSitter.Query>();

  private constructor(treeSitter: typeof TreeSitter, language: TreeSitter.Language) {
    [this.#library, this.#language] = [treeSitter, language];
    this.#parser = new treeSitter.Parser().setLanguage(language);
  }

  static of(grammar: Grammar): Promise<SourceParser> {
    library ??= loadLibrary();
    const parser =
      parsers.get(grammar.name) ??
      library.then(
        async (loaded) => new SourceParser(loaded, await loaded.Language.load(runtimeFile(grammarFile(grammar)))),
      );
    parsers.set(grammar.name, parser);
    return parser;
  }

  parse(file: SourceText): { root: SyntaxNode; hasErrors: boolean } {
    return this.#withTree(file, (tree) => ({ root: copyOf(tree.walk(), file), hasErrors: tree.rootNode.hasError }));
  }

  /** What is wrong with a query, if anything. */
  faultIn(query: string): string | undefined {
    try {
      return this.#compiled(query).captureNames.length > 0
        ? undefined
        : 'it captures nothing. Put @found after a pattern';
    } catch (error) {
      return reasonOf(error);
    }
  }

  /** The first capture of each match. */
  matches(file: SourceText, query: string): SyntaxNode[] {
    return this.#withTree(file, (tree) =>
      this.#compiled(query)
        .matches(tree.rootNode)
        .flatMap(({ captures }) => captures.slice(0, 1))
        .map(
          ({ node: { type, isNamed, startIndex: start, endIndex: end } }) =>
            new SyntaxNode(file, undefined, { type, isNamed, field: null, start, end }),
        ),
    );
  }

  #compiled(query: string): TreeSitter.Query {
    const compiled = this.#queries.get(query) ?? new this.#library.Query(this.#language, query);
    this.#queries.set(query, compiled);
    return compiled;
  }

  #withTree<Value>({ path, text }: SourceText, use: (tree: TreeSitter.Tree) => Value): Value {
    const deadline = performance.now() + MAX_SECONDS * 1000;
    const tree = this.#parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
    if (!tree) {
      this.#parser.reset();
      throw new Error(`${path} took more than ${MAX_SECONDS} s to parse`);
    }
    try {
      return use(tree);
    } finally {
      tree.delete();
    }
  }
}

async function loadLibrary(): Promise<typeof TreeSitter> {
  const path = runtimeFile(`${SYNTAX_FOLDER}/web-tree-sitter.cjs`);
  const loaded: typeof TreeSitter = createRequire(path)(path);
  await loaded.Parser.init();
  return loaded;
}

function copyOf(cursor: TreeSitter.TreeCursor, file: SourceText): SyntaxNode {
  // Each look at the cursor is a slow call, and a kind of node is either named or not.
  const kinds = new Map<number, { type: string; isNamed: boolean }>();
  const here = (parent: SyntaxNode | undefined): SyntaxNode => {
    const { nodeTypeId, currentFieldName: field, startIndex: start, endIndex: end } = cursor;
    const kind = kinds.get(nodeTypeId) ?? { type: cursor.nodeType, isNamed: cursor.nodeIsNamed };
    kinds.set(nodeTypeId, kind);
    return new SyntaxNode(file, parent, { type: kind.type, isNamed: kind.isNamed, field, start, end });
  };
  const root = here(undefined);
  for (let node: SyntaxNode | undefined = root; node; ) {
    if (cursor.gotoFirstChild()) node = here(node);
    else {
      while (node && !cursor.gotoNextSibling()) node = cursor.gotoParent() ? node.parent : undefined;
      node &&= here(node.parent);
    }
  }
  cursor.delete();
  return root;
}
