import { type SourceLine, sourceLine } from '../core/result.ts';

export interface SourceText {
  path: string;
  text: string;
}

/** A place where a construct is, or may be. */
export interface Sighting {
  node: SyntaxNode;
  /** Why it may not count. */
  doubt?: string;
  /** It is a call of one of the program's own functions. */
  isOwn?: boolean;
}

/** A node of a syntax tree, copied out of the parser, where every look at one is a slow call. */
export class SyntaxNode {
  readonly children: SyntaxNode[] = [];
  readonly file: SourceText;
  readonly parent: SyntaxNode | undefined;
  readonly type: string;
  /** The part that it plays in its parent. */
  readonly field: string | null;
  /** False for keywords and punctuation. */
  readonly isNamed: boolean;
  readonly start: number;
  readonly end: number;

  constructor(
    file: SourceText,
    parent: SyntaxNode | undefined,
    { type, field, isNamed, start, end }: Pick<SyntaxNode, 'type' | 'field' | 'isNamed' | 'start' | 'end'>,
  ) {
    this.file = file;
    this.parent = parent;
    this.type = type;
    this.field = field;
    this.isNamed = isNamed;
    this.start = start;
    this.end = end;
    parent?.children.push(this);
  }

  get text(): string {
    return this.file.text.slice(this.start, this.end);
  }

  get isComment(): boolean {
    return this.type.endsWith('comment');
  }

  get isName(): boolean {
    return this.children.length === 0 && this.type.includes('identifier');
  }

  /** Its children, but for keywords, punctuation and comments. */
  get parts(): SyntaxNode[] {
    return this.children.filter((child) => child.isNamed && !child.isComment);
  }

  get line(): SourceLine {
    const { path, text } = this.file;
    return sourceLine(new Map([[path, text]]), path, text.slice(0, this.start).split('\n').length);
  }

  child(field: string): SyntaxNode | undefined {
    return this.children.find((child) => child.field === field);
  }

  childrenIn(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }

  ofType(type: string): SyntaxNode | undefined {
    return this.children.find((child) => child.type === type);
  }

  /** Itself and all below it, in the order of the text. It does not recurse, as a student's nesting has no limit. */
  all(enters: (node: SyntaxNode) => boolean = () => true): SyntaxNode[] {
    const [found, waiting]: [SyntaxNode[], SyntaxNode[]] = [[], [this]];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      found.push(node);
      if (node === this || enters(node))
        for (let at = node.children.length - 1; at >= 0; at--) waiting.push(node.children[at] as SyntaxNode);
    }
    return found;
  }

  closest(fits: (node: SyntaxNode) => boolean): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !fits(node)) node = node.parent;
    return node;
  }

  holds(other: Pick<SyntaxNode, 'file' | 'start' | 'end'>): boolean {
    return other.file === this.file && other.start >= this.start && other.end <= this.end;
  }
}

/** The `List` of `java.util.List<String>`, and the `max` of `std::max<int>`. */
export function plainName(node: SyntaxNode | undefined): string {
  return /([\p{L}\p{N}_$#~]+)[^\p{L}\p{N}_$]*$/u.exec(node?.text.replace(/[<[(].*/s, '') ?? '')?.[1] ?? '';
}
