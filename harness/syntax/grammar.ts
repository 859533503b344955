import type { SyntaxNode } from './node.ts';

export type LoopKind = 'for' | 'while' | 'do-while' | 'comprehension';

/** What one language's syntax trees mean. Each function gives nothing for a node of another sort. */
export interface Grammar {
  /** Its file is `tree-sitter-NAME.wasm`. */
  name: string;
  /** Code may stand outside any function, and a bare name never calls a method. */
  isScript?: boolean;
  /** Functions of one name are told apart by their parameters. */
  hasOverloads?: boolean;
  /** By the type of the node. */
  loops: Record<string, LoopKind>;
  /** The types of the nodes whose first name, or `name`, `declarator`, `pattern` or `left`, is a new variable. */
  declarations: string[];
  /** Names that stand for an object which holds the program's functions, such as its module. */
  namespaces?: RegExp;
  /** Calls that find or run a function which a string names. */
  lookups?: RegExp;
  /** What stands for a statement that is dropped. */
  emptyStatement: string;
  functionOf(node: SyntaxNode): FunctionFacts | undefined;
  callOf(node: SyntaxNode): CallFacts | undefined;
  importsOf(node: SyntaxNode): ImportFacts[];
  /** The variables and constants that a node outside any function declares. */
  globalsOf(node: SyntaxNode): GlobalFacts[];
  /** The names that a statement inside a function says are global. */
  madeGlobal?(node: SyntaxNode): SyntaxNode[];
  /** Setting a name that nothing declares makes it global. */
  makesGlobalsSilently?: boolean;
  /** Code that the compiler never reads, as under `#if 0`. */
  isSwitchedOff?(node: SyntaxNode): boolean;
  /** A name that stands for text which the grammar does not parse. */
  macroOf?(node: SyntaxNode): { name: string; body: SyntaxNode } | undefined;
  classOf?(node: SyntaxNode): ClassFacts | undefined;
  isStatement(node: SyntaxNode): boolean;
  /** A branch or a calculation. */
  isLogic(node: SyntaxNode): boolean;
  /** A text that describes the function whose body it opens. */
  isDocstring?(node: SyntaxNode): boolean;
}

export interface FunctionFacts {
  name: SyntaxNode;
  /** A second name, by which it calls itself. */
  innerName?: string;
  body: SyntaxNode;
  parameters: string[];
  /** Their types as they are written, or '' where none is. */
  parameterTypes?: string[];
  /** Other code is not meant to call it. */
  isPrivate?: boolean;
  /** It belongs to its class, and is called with no object. */
  isStatic?: boolean;
  /** It takes more or fewer arguments than it has parameters. */
  isFlexible?: boolean;
  returnsValue: boolean;
  isConstructor?: boolean;
  /** It runs with no call that names it: as a property is read or set, or as its object is called. */
  runsAs?: 'property' | 'object';
  /** The class that it belongs to, where it stands outside that. */
  owner?: string;
  /** The object that it was put in, as a call would spell it. */
  holder?: string;
  /** The whole declaration, which a comment may stand above. */
  statement?: SyntaxNode;
}

export interface CallFacts {
  name: string;
  receiver?: SyntaxNode;
  /** Absent where a function is named and not called. */
  arguments?: SyntaxNode[];
}

export interface ImportFacts {
  /** With dots, as in `math.sqrt`. */
  name: string;
  alias?: string;
  /** It brings in all that lies under the name. */
  isWildcard?: boolean;
}

export interface GlobalFacts {
  name: SyntaxNode;
  /** It may be meant as a constant. */
  isUnsure?: boolean;
  /** Its name cannot be set again, or by custom is not. What it holds may still change. */
  isConstant?: boolean;
}

export interface ClassFacts {
  name: string;
  parents: string[];
  /** Not the constants. `isPrivate` is absent where only a convention says so. */
  fields: { name: SyntaxNode; isPrivate?: boolean }[];
}
