/** Finds where a program uses a construct. Comments and strings are nodes of their own, and so never count. */
import { type CallSite, callsIn, reachedFrom } from './calls.ts';
import type { Code, OwnFunction } from './code.ts';
import { usesOfGlobals } from './globals.ts';
import type { ClassFacts, LoopKind } from './grammar.ts';
import { Handles } from './handles.ts';
import { type Sighting, SyntaxNode } from './node.ts';

export type Construct =
  | 'loop'
  | LoopKind
  | 'recursion'
  | 'global'
  | 'private-fields'
  | { call: string }
  | { import: string }
  | { extends: string }
  | { implements: string }
  | { query: string; called?: string };

const MAY_NOT_BE_CALLED = 'The grader cannot tell which method a call on the way to this reaches.';
const MAY_RECUR = 'This call may lead back to the method that makes it. The grader cannot tell.';

/** A whole program, or one function or class with the helpers that it calls. */
export class Search {
  readonly #code: Code;
  readonly #calls: CallSite[];
  readonly #handles: Handles;
  /** The calls, and those that may be made through a variable. */
  readonly #paths: CallSite[];
  readonly #sure: SyntaxNode[];
  readonly #possible: SyntaxNode[];
  /** The class that is searched, if it is one. */
  readonly #className: string | undefined;

  private constructor(code: Code, starts: SyntaxNode[], className?: string) {
    [this.#code, this.#calls, this.#className] = [code, callsIn(code), className];
    this.#handles = new Handles(code, this.#calls);
    this.#paths = [...this.#calls, ...this.#handles.indirectCalls()];
    const inside = [...code.functions.values()].filter(({ node }) => starts.some((start) => start.holds(node)));
    const withHelpers = (calls: CallSite[]): SyntaxNode[] =>
      starts === code.roots ? starts : [...starts, ...[...reachedFrom(inside, calls)].map(({ node }) => node)];
    this.#sure = withHelpers(this.#calls.filter(({ isSure }) => isSure));
    this.#possible = withHelpers(this.#paths);
  }

  /** `name` is a function, a class or `Class.method`. Nothing, if the program has none of that name. */
  static of(code: Code, name?: string): Search | undefined {
    if (name === undefined) return new Search(code, code.roots);
    const classes = [...code.classes].filter(([, facts]) => facts.name === name).map(([node]) => node);
    const isNamed = (own: OwnFunction): boolean =>
      [own.name.text, `${own.owner}.${own.name.text}`].includes(name) || own.owner === name;
    const starts = [...classes, ...[...code.functions.values()].filter(isNamed).map(({ node }) => node)];
    return starts.length > 0 ? new Search(code, starts, classes.length > 0 ? name : undefined) : undefined;
  }

  find(construct: Exclude<Construct, 'private-fields'>): Sighting[] {
    if (construct === 'recursion') return this.#inScope(this.#recursion());
    if (construct === 'global') return this.#inScope(usesOfGlobals(this.#code));
    if (typeof construct === 'string') return this.#inScope(this.#loops(construct));
    if ('call' in construct) return this.#inScope(this.#callsOf(construct.call));
    if ('import' in construct) return this.#importsOf(construct.import);
    if ('query' in construct) {
      const { roots, parser } = this.#code;
      return this.#inScope(
        roots.flatMap(({ file }) => parser.matches(file, construct.query)).map((node) => ({ node })),
      );
    }
    return this.#heirsOf('extends' in construct ? construct.extends : construct.implements);
  }

  fields(): { name: SyntaxNode; isPrivate?: boolean }[] {
    return this.#classes().flatMap(([, { fields }]) => fields);
  }

  /** The words in macros, and in the parts that could not be parsed. A construct may hide among them. */
  unreadWords(): Sighting[] {
    const { nodes, grammar } = this.#code;
    const isNear = (node: SyntaxNode): boolean =>
      this.#possible.some((scope) => scope.holds(node) || node.holds(scope));
    const broken = nodes
      .filter((node) => node.type === 'ERROR' && isNear(node))
      .flatMap(({ children }) => children.filter((child) => child.children.length === 0));
    const macros = nodes.flatMap((node) => grammar.macroOf?.(node) ?? []);
    const used = new Set(
      macros.length > 0
        ? nodes
            .filter((node) => node.isName && !node.parent?.type.startsWith('preproc') && isNear(node))
            .map(({ text }) => text)
        : [],
    );
    const hidden: SyntaxNode[] = [];
    for (const name of used) {
      const words = macros.filter((macro) => macro.name === name).flatMap(({ body }) => wordsIn(body));
      for (const word of words) used.add(word.text);
      hidden.push(...words);
    }
    return [
      ...broken.map((node) => ({ node, doubt: 'This part has a syntax error, and the grader could not read it.' })),
      ...hidden.map((node) => ({ node, doubt: 'This is in a macro, which the grader does not expand.' })),
    ];
  }

  #inScope(sightings: Sighting[]): Sighting[] {
    return sightings.flatMap((sighting) => {
      if (this.#sure.some((scope) => scope.holds(sighting.node))) return [sighting];
      return this.#possible.some((scope) => scope.holds(sighting.node))
        ? [{ doubt: MAY_NOT_BE_CALLED, ...sighting }]
        : [];
    });
  }

  #loops(wanted: 'loop' | LoopKind): Sighting[] {
    const { nodes, grammar } = this.#code;
    return nodes.flatMap((node): Sighting[] => {
      const kind = node.isNamed ? grammar.loops[node.type] : undefined;
      if (kind === 'comprehension' && (wanted === 'loop' || wanted === 'for'))
        return [{ node, doubt: 'This is a comprehension, which the assignment may or may not count as a loop.' }];
      if (kind === 'do-while' && wanted === 'while')
        return [{ node, doubt: 'This is a do-while loop, which the assignment may or may not count as a while loop.' }];
      return kind === wanted || (kind && wanted === 'loop') ? [{ node }] : [];
    });
  }

  #recursion(): Sighting[] {
    const own = this.#paths.filter(({ from, targets }) => from && targets.length > 0);
    const sure = own.filter(({ isSure }) => isSure);
    const comesBack = ({ from, targets }: CallSite, calls: CallSite[]): boolean =>
      targets.includes(from as OwnFunction) || reachedFrom(targets, calls).has(from as OwnFunction);
    const named = own
      .filter((call) => comesBack(call, own))
      .map((call) => ({
        node: call.node,
        doubt: call.isSure && comesBack(call, sure) ? undefined : MAY_RECUR,
      }));
    return [...named, ...this.#handles.lambdasCallingThemselves().map((node) => ({ node, doubt: MAY_RECUR }))];
  }

  /** `sort` is any call of that name, and `Arrays.sort` only that one, however it was imported. */
  #callsOf(wanted: string): Sighting[] {
    const { imports } = this.#code;
    const ending = `.${dotted(wanted).replace(/^\./, '')}`;
    const spellings = ({ name, receiver }: CallSite): string[] => {
      const [first = '', ...rest] = [...(receiver ? dotted(receiver.text).split('.') : []), name];
      const starts = imports.flatMap(({ name: imported, alias = imported.split('.').at(-1), isWildcard }) =>
        isWildcard ? [`${imported}.${first}`] : alias === first ? [imported] : [],
      );
      return [first, ...starts].map((start) => `.${[start, ...rest].join('.')}`);
    };
    return this.#calls
      .filter((call) => spellings(call).some((spelling) => spelling.endsWith(ending)))
      .map(({ node, targets, isSure }) => ({
        node,
        isOwn: targets.length > 0,
        doubt: targets.length > 0 && !isSure ? "This may call the program's own method of that name." : undefined,
      }));
  }

  /** An import serves its whole file, so the scope does not matter. */
  #importsOf(wanted: string): Sighting[] {
    const { nodes, imports } = this.#code;
    const isUnder = (name: string): boolean =>
      /^($|[./])/.test(name.startsWith(wanted) ? name.slice(wanted.length) : '-');
    const named = imports.filter(({ name }) => isUnder(name));
    const wildcards = imports.filter(({ isWildcard, name }) => isWildcard && wanted.startsWith(`${name}.`));
    const used = nodes.filter(
      (node) =>
        (node.isName && wildcards.some(({ name }) => `${name}.${node.text}` === wanted)) ||
        (wanted.includes('.') && /^scoped_type|^field_access/.test(node.type) && node.text === wanted),
    );
    return [...named.map(({ node }) => node), ...used].map((node) => ({ node }));
  }

  #heirsOf(parent: string): Sighting[] {
    const heirs = new Set([parent.split('.').at(-1)]);
    for (const name of heirs)
      for (const each of this.#code.classes.values()) if (each.parents.includes(name ?? '')) heirs.add(each.name);
    return this.#classes()
      .filter(([, { parents }]) => parents.some((name) => heirs.has(name)))
      .map(([node]) => ({ node }));
  }

  #classes(): [SyntaxNode, ClassFacts][] {
    return [...this.#code.classes].filter(([, { name }]) => name === (this.#className ?? name));
  }
}

function dotted(name: string): string {
  return name.replace(/::|->/g, '.').replace(/\s+/g, '');
}

function wordsIn({ text, file, start }: SyntaxNode): SyntaxNode[] {
  return [...text.matchAll(/"(?:[^"\\]|\\.)*"|\/[/*].*|\w+/g)].map(
    ({ 0: word, index }) =>
      new SyntaxNode(file, undefined, {
        type: 'word',
        field: null,
        isNamed: true,
        start: start + index,
        end: start + index + word.length,
      }),
  );
}
