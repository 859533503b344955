/** Which of a program's own functions each call may reach. */
import { stemOf } from '../core/paths.ts';
import type { Code, OwnFunction } from './code.ts';
import type { CallFacts } from './grammar.ts';
import { plainName, type SyntaxNode } from './node.ts';

const ITSELF = /^(this|self|cls|\*?this|\(\*this\))$/;
const ITS_PARENT = /^super(\(.*\))?$/s;
const LEVELS_TO_A_TYPE = 3;

export interface CallSite extends CallFacts {
  node: SyntaxNode;
  from: OwnFunction | undefined;
  targets: OwnFunction[];
  /** Whether it is sure to reach its one target. Without types, `x.size()` may be anybody's `size`. */
  isSure: boolean;
}

export function callsIn(code: Code): CallSite[] {
  const byName = new Map<string, OwnFunction[]>();
  for (const own of code.functions.values()) {
    const name = (own.isConstructor && own.owner) || own.name.text;
    for (const each of new Set([name, own.innerName ?? name])) byName.set(each, [...(byName.get(each) ?? []), own]);
  }
  for (const { name, alias } of code.imports) {
    // A module that is called stands for the function that it exports, whatever that is named.
    const isExported = ({ node, owner }: OwnFunction): boolean =>
      !owner && !code.functionAround(node) && stemOf(node.file.path) === stemOf(name);
    const meant = byName.get(name.split('.').at(-1) ?? '') ?? [...code.functions.values()].filter(isExported);
    if (alias && meant.length > 0 && !byName.has(alias)) byName.set(alias, meant);
  }
  const callable = [...code.functions.values()].filter(({ runsAs }) => runsAs === 'object');
  const resolver = new Resolver(code);
  return code.nodes.flatMap((node): CallSite[] => {
    const namesOwn = node.isName && byName.has(node.text);
    const facts =
      code.grammar.callOf(node) ?? (namesOwn ? (asProperty(node, byName) ?? handedOver(code, node)) : undefined);
    if (!facts) return [];
    const from = code.functionAround(node);
    const mayBeObject = (): boolean =>
      /^\(?\*?(this|self)\)?$|[)}]$/.test(facts.name) || (!facts.receiver && code.localsOf(from).has(facts.name));
    if (callable.length > 0 && !byName.has(facts.name) && mayBeObject())
      return [{ ...facts, node, from, targets: callable, isSure: false }];
    return [{ ...facts, node, from, ...resolver.resolve(facts, from, byName.get(facts.name) ?? []) }];
  });
}

/** The functions that these lead to, by one call or more. */
export function reachedFrom(start: OwnFunction[], calls: CallSite[]): Set<OwnFunction> {
  const reached = new Set<OwnFunction>();
  const waiting = [...start];
  for (const own of waiting) {
    const targets = calls.filter(({ from }) => from === own).flatMap((call) => call.targets);
    for (const target of targets.filter((each) => !reached.has(each))) {
      reached.add(target);
      waiting.push(target);
    }
  }
  return reached;
}

function objectNamed(text: string): string {
  return text === 'module.exports' ? 'exports' : text;
}

function asProperty({ text, parent, field }: SyntaxNode, byName: Map<string, OwnFunction[]>): CallFacts | undefined {
  const receiver = field === 'property' || field === 'attribute' ? parent?.child('object') : undefined;
  return receiver && byName.get(text)?.some(({ runsAs }) => runsAs === 'property')
    ? { name: text, receiver }
    : undefined;
}

/** A function that is given to another, as in `map(flatten, items)`, or to a variable. */
function handedOver(code: Code, name: SyntaxNode): CallFacts | undefined {
  const isArgument =
    /^(argument(s|_list)|keyword_argument)$/.test(name.parent?.type ?? '') ||
    (/^(assignment|(variable|init)_declarator)$/.test(name.parent?.type ?? '') &&
      /^(right|value)$/.test(name.field ?? ''));
  const isVariable = (): boolean => code.localsOf(code.functionAround(name)).has(name.text);
  const isMethodOnly = [...code.functions.values()].every((own) => own.name.text !== name.text || own.owner);
  return isArgument && name.field !== 'name' && !isMethodOnly && !isVariable() ? { name: name.text } : undefined;
}

class Resolver {
  readonly #code: Code;
  readonly #classes: Set<string>;
  /** The types that each variable is declared with. */
  readonly #types = new Map<string, string[]>();
  /** The words of what each alias was imported from. */
  readonly #modules: Map<string | undefined, string[]>;

  constructor(code: Code) {
    this.#code = code;
    this.#modules = new Map(code.imports.map(({ alias, name }) => [alias, name.split(/[./]/)]));
    this.#classes = new Set([...code.classes.values()].map(({ name }) => name));
    for (const name of code.nodes.filter((node) => code.isDeclaration(node))) {
      let [holder, levels] = [name.parent, LEVELS_TO_A_TYPE];
      while (holder && !holder.child('type') && --levels > 0) holder = holder.parent;
      const type = plainName(holder?.child('type'));
      this.#types.set(name.text, [
        ...(this.#types.get(name.text) ?? []),
        /^(var|auto|any|\w+_ptr)$/.test(type) ? '' : type,
      ]);
    }
  }

  resolve(call: CallFacts, from: OwnFunction | undefined, named: OwnFunction[]): Pick<CallSite, 'targets' | 'isSure'> {
    const { hasOverloads } = this.#code.grammar;
    const count = call.arguments?.length;
    const fitting = named.filter(
      ({ parameters, isFlexible }) => !hasOverloads || count === undefined || isFlexible || parameters.length === count,
    );
    const { targets, isSure } = this.#byReceiver(call.receiver, from, fitting);
    return { targets, isSure: isSure && targets.length === 1 };
  }

  #byReceiver(
    receiver: SyntaxNode | undefined,
    from: OwnFunction | undefined,
    all: OwnFunction[],
  ): Pick<CallSite, 'targets' | 'isSure'> {
    const methods = all.filter(({ owner }) => owner);
    const preferring = (owner: string | undefined, among: OwnFunction[]): OwnFunction[] =>
      among.some((own) => own.owner === owner) ? among.filter((own) => own.owner === owner) : among;
    const sure = (targets: OwnFunction[]): Pick<CallSite, 'targets' | 'isSure'> => ({ targets, isSure: true });
    if (!receiver && this.#code.grammar.isScript) {
      const plain = all.filter(({ owner, isConstructor }) => !owner || isConstructor);
      const inSight = plain.filter(({ node }) => this.#code.functionAround(node)?.node.holds(from?.node ?? node));
      return sure(inSight.length > 0 ? inSight : plain);
    }
    if (!receiver) return sure(preferring(from?.owner, all));
    const held = all.filter(({ holder }) => holder && objectNamed(holder) === objectNamed(receiver.text));
    if (held.length > 0) return sure(held);
    // Outside a class, `this` is whatever holds the function.
    const isModule = this.#code.grammar.namespaces?.test(objectNamed(receiver.text));
    const free = all.filter(({ owner, node }) => !owner && node.file === receiver.file);
    const isItself = ITSELF.test(receiver.text) && !this.#modules.has(receiver.text);
    if (isItself && !(isModule && !from?.owner && free.length > 0)) return sure(preferring(from?.owner, methods));
    if (isModule && free.length > 0) return sure(free);
    if (ITS_PARENT.test(receiver.text)) return sure(methods.filter(({ owner }) => owner !== from?.owner));
    const name = /[)\]]$/.test(receiver.text) ? '' : plainName(receiver);
    if (this.#classes.has(name)) return sure(preferring(name, methods));
    if (receiver.field === 'scope') return sure(all.filter(({ owner = name }) => owner === name && name !== 'std'));
    const modules = [name, ...(this.#modules.get(name) ?? [])];
    const inModule = all.filter(({ owner, node }) => !owner && modules.includes(stemOf(node.file.path)));
    if (inModule.length > 0) return sure(inModule);
    const types = [...new Set(this.#types.get(name) ?? (/^\p{Lu}|^std$/u.test(name) ? [name] : ['']))];
    const [type = ''] = types;
    if (types.length === 1 && this.#classes.has(type)) return sure(preferring(type, methods));
    const isForeign = types.every((each) => each !== '' && !this.#classes.has(each));
    return { targets: isForeign ? [] : methods, isSure: false };
  }
}
