/**
 * Follows functions through variables, fields, arguments and results. It takes no notice of order or of branches, so it
 * shows what a call may reach, and never what it must.
 */
import { stemOf } from '../core/paths.ts';
import type { CallSite } from './calls.ts';
import type { Code, OwnFunction } from './code.ts';
import type { SyntaxNode } from './node.ts';

const BINDING = /assignment|declarator|^pair|_parameter$|^for_|^named_expression$|field_definition|^keyword_argument$/;
const TARGETS = ['left', 'name', 'declarator', 'pattern', 'key', 'property'];
const LAMBDA = /^(lambda(_expression)?|arrow_function|(generator_)?function(_expression)?)$/;
const MEMBERS = ['property', 'attribute', 'field'];

/** A function, a variable of some function, any other name, or `name()` for a result. */
type Place = OwnFunction | SyntaxNode | string;

interface Binding {
  target: SyntaxNode;
  value: SyntaxNode;
}

export class Handles {
  readonly #code: Code;
  readonly #calls: CallSite[];
  readonly #functions: OwnFunction[];
  /** The places that each place may have got its value from. */
  readonly #sources = new Map<Place, Place[]>();
  /** Each function's own variables, by name. */
  readonly #locals = new Map<OwnFunction, Set<string>>();

  constructor(code: Code, calls: CallSite[]) {
    [this.#code, this.#calls, this.#functions] = [code, calls, [...code.functions.values()]];
    for (const own of this.#functions) this.#locals.set(own, new Set(own.parameters));
    for (const name of code.nodes.filter((node) => code.isDeclaration(node)))
      this.#locals.get(code.functionAround(name) as OwnFunction)?.add(name.text);
    for (const node of code.nodes) {
      const binding = bindingOf(node);
      if (binding) this.#flow(this.#variablesIn(binding.target), [binding.value]);
      const own = node.type === 'return_statement' ? code.functionAround(node) : undefined;
      if (own) this.#flow([`${own.name.text}()`], node.parts);
    }
    for (const { node, targets, receiver, arguments: given = [] } of calls) {
      for (const own of targets)
        this.#flow(
          own.parameters.map((name) => localPlace(own, name)),
          given,
        );
      // As in `steps.append(f)`.
      const mayStore = targets.length === 0 && code.grammar.isScript && node.parent?.type === 'expression_statement';
      if (receiver && mayStore && lastName(receiver).isName) this.#flow([this.#variableOf(lastName(receiver))], given);
    }
  }

  /** Further ways in which the calls may go, none of them sure. */
  indirectCalls(): CallSite[] {
    return this.#calls.flatMap((call) => {
      const found = call.from ? [...this.#calledBy(call), ...this.#handedOverBy(call)] : [];
      const targets = [...new Set(found)].filter((own) => !call.targets.includes(own));
      return targets.length > 0 ? [{ ...call, targets, isSure: false }] : [];
    });
  }

  /** The calls by which a function with no name may reach the variable that holds it. */
  lambdasCallingThemselves(): SyntaxNode[] {
    return this.#calls.flatMap(({ node, receiver }) => {
      const lambda = node.closest((outer) => LAMBDA.test(outer.type) && !this.#code.functions.has(outer));
      if (!lambda || this.#code.functionAround(node) !== this.#code.functionAround(lambda)) return [];
      const callee = this.#code.grammar.isScript ? node.child('function') : (receiver ?? node.child('function'));
      return callee && this.#reachedFrom(this.#placesIn(callee)).has(lambda) ? [node] : [];
    });
  }

  #calledBy({ node, name, from, receiver, targets, arguments: given = [] }: CallSite): OwnFunction[] {
    const { isScript, lookups, namespaces } = this.#code.grammar;
    if (lookups?.test(name)) return this.#namedInStrings(given);
    const written = node.child('function');
    // The function of `again.call(…)` is its object.
    const callee = (!receiver && written && lastName(written) !== written && written.child('object')) || written;
    if (callee && lastName(callee) === callee) {
      const isPlain =
        (targets.length > 0 || receiver?.field === 'scope' || namespaces?.test(name)) && !this.#declarerOf(callee);
      return isPlain ? [] : this.#held(this.#placesIn(callee));
    }
    if (!receiver || targets.length > 0) return [];
    if (from && `${receiver.text}.${name}` === 'arguments.callee') return [from];
    // Elsewhere an object that stands for a function is run by a method of any name, as in `step.apply(n)`.
    const inReceiver = this.#held(this.#placesIn(receiver)).filter((own) => !isScript || own.name.text === name);
    // A method that was put on a prototype may be any object's.
    const inField = this.#reachedFunctions([name]).filter(
      (own) => own.name.text !== name || own.holder?.endsWith('.prototype'),
    );
    return [...inReceiver, ...inField];
  }

  /** A library may call what it is given, as `map` does. */
  #handedOverBy({ targets, arguments: given = [] }: CallSite): OwnFunction[] {
    const { namespaces } = this.#code.grammar;
    const isItsOwn = (object: SyntaxNode | undefined): boolean =>
      !object || /^(self|cls|\p{Lu}\w*)$/u.test(object.text) || namespaces?.test(lastName(object).text) === true;
    const named = given.filter((each) => lastName(each).isName && isItsOwn(each.child('object')));
    const places = targets.length === 0 ? named.flatMap((each) => this.#placesIn(each)) : [];
    return this.#functions.filter((own) => places.includes(own));
  }

  #namedInStrings(nodes: SyntaxNode[]): OwnFunction[] {
    const strings = nodes
      .flatMap((node) => node.all(({ field }) => field !== 'arguments'))
      .filter(({ type }) => type.includes('string'));
    const words = new Set(strings.flatMap(({ text }) => text.match(/[\p{L}\p{N}_$]+/gu) ?? []));
    return this.#functions.filter(({ name }) => words.has(name.text));
  }

  #flow(into: Place[], values: SyntaxNode[]): void {
    const from = values.flatMap((value) => this.#placesIn(value));
    for (const place of into) {
      if (!this.#sources.has(place)) this.#sources.set(place, []);
      for (const source of from) this.#sources.get(place)?.push(source);
    }
  }

  /** With all that a module among them holds. */
  #held(places: Place[]): OwnFunction[] {
    const reached = this.#reachedFrom(places);
    return this.#functions.filter((own) => reached.has(own) || (reached.has(NAMESPACE) && !own.owner));
  }

  #reachedFunctions(places: Place[]): OwnFunction[] {
    const reached = this.#reachedFrom(places);
    return this.#functions.filter((own) => reached.has(own));
  }

  #reachedFrom(places: Place[]): Set<Place> {
    const reached = new Set(places);
    for (const place of reached) for (const source of this.#sources.get(place) ?? []) reached.add(source);
    return reached;
  }

  /** Where the value of an expression may come from. */
  #placesIn(value: SyntaxNode): Place[] {
    const { functions, grammar } = this.#code;
    const isWhole = (node: SyntaxNode): boolean =>
      functions.has(node) || LAMBDA.test(node.type) || node.type === 'method_reference';
    // A script's call may give back what it wraps, as in `memo(f)`. With types, that would make every stream a function.
    const enters = (node: SyntaxNode): boolean =>
      !isWhole(node) && !isOnlyAPath(node, value) && (grammar.isScript === true || node.field !== 'arguments');
    const nodes = isWhole(value) ? [value] : value.all(enters);
    return nodes.flatMap((node): Place[] => {
      const own = functions.get(node);
      if (own) return [own];
      if (isWhole(node))
        return [node, ...this.#calls.filter((call) => node.holds(call.node)).flatMap(({ targets }) => targets)];
      if (isOnlyAPath(node, value)) return [];
      if (this.#isNamespace(node)) return [NAMESPACE];
      if (!node.isName) return [];
      if (node !== value && isCalled(node, value)) return [`${node.text}()`];
      const isMember = MEMBERS.includes(node.field ?? '');
      const meant = this.#functions.filter(
        ({ name, owner }) => name.text === node.text && (isMember ? grammar.isScript : !owner),
      );
      return [this.#variableOf(node), ...(this.#declarerOf(node) ? [] : meant)];
    });
  }

  #isNamespace(node: SyntaxNode): boolean {
    const { grammar, roots } = this.#code;
    if (node.children.length > 0)
      return grammar.importsOf(node).some(({ name }) => roots.some(({ file }) => stemOf(file.path) === stemOf(name)));
    const isInstance = node.type === 'this' && this.#code.functionAround(node)?.owner !== undefined;
    return !isInstance && grammar.namespaces?.test(node.text) === true;
  }

  #variablesIn(target: SyntaxNode): Place[] {
    const isKey = ({ field }: SyntaxNode): boolean => field === 'index' || field === 'subscript';
    const names = target.all((node) => !isKey(node)).filter((node) => node.isName && !isKey(node));
    return names.map((name) => this.#variableOf(name));
  }

  #variableOf(name: SyntaxNode): Place {
    const own = this.#declarerOf(name);
    return own ? localPlace(own, name.text) : name.text;
  }

  #declarerOf(name: SyntaxNode): OwnFunction | undefined {
    if (MEMBERS.includes(name.field ?? '') || name.field === 'key') return undefined;
    let own = this.#code.functionAround(name);
    while (own && !this.#locals.get(own)?.has(name.text)) own = this.#code.functionAround(own.node);
    return own;
  }
}

/** Stands for any object that holds all of the program's plain functions. */
const NAMESPACE = 'a namespace';

/** Whether a name is set to something that is not plainly data. */
export function mayBeGivenFunction(name: SyntaxNode): boolean {
  const node = name.closest((outer) => bindingOf(outer) !== undefined);
  const { target, value } = (node && bindingOf(node)) ?? {};
  const isFunctionLike = (each: SyntaxNode): boolean => each.isName || LAMBDA.test(each.type);
  return target?.holds(name) === true && value?.all().some(isFunctionLike) === true;
}

function bindingOf(node: SyntaxNode): Binding | undefined {
  if (!BINDING.test(node.type)) return undefined;
  const target = node.children.find(({ field }) => TARGETS.includes(field ?? ''));
  const value = node.child('value') ?? node.child('right');
  return target && value && { target, value };
}

function localPlace({ node }: OwnFunction, name: string): Place {
  return `${node.file.path} ${node.start} ${name}`;
}

function lastName(node: SyntaxNode): SyntaxNode {
  return node.children.find(({ field }) => MEMBERS.includes(field ?? '')) ?? node;
}

/** The `a` of `a.b`, which gives only its `b`. In `a.get(k)`, anything of `a` may come out. */
function isOnlyAPath(node: SyntaxNode, within: SyntaxNode): boolean {
  const { parent, field } = node;
  const isObject = node !== within && parent && (field === 'object' || field === 'argument');
  return Boolean(isObject && lastName(parent) !== parent && !isCalled(lastName(parent), within));
}

function isCalled(name: SyntaxNode, within: SyntaxNode): boolean {
  const callee = name.parent && lastName(name.parent) === name ? name.parent : name;
  return (
    callee !== within &&
    (callee.field === 'function' || (callee.field === 'name' && name.parent?.child('arguments') !== undefined))
  );
}
