/** Takes the hidden tests out of a file that has visible ones too, with all that only they use. */
import { Code } from '../../syntax/code.ts';
import type { Grammar } from '../../syntax/grammar.ts';
import type { SourceText, SyntaxNode } from '../../syntax/node.ts';
import type { ListedTest } from './pairing.ts';

/** A statement such as `CASES.append(3)` is part of what defines its name. */
const FILLS = /^(?:(?:self|this|cls)\.)?(\w+)(?:\.\w+\(|\[)/;
const HOLDS_STATEMENTS = /^(module|program|block|class_body|constructor_body)$/;

/** Every line that is left keeps its number. Nothing, where a hidden test is not a function of its own in this file. */
export async function withoutTests(
  grammar: Grammar,
  file: SourceText,
  hidden: ListedTest[],
  visible: ListedTest[],
): Promise<string | undefined> {
  const code = await Code.read(grammar, [file]);
  const secret = hidden.map((test) => definitionsOf(test, code));
  const open = visible.flatMap((test) => definitionsOf(test, code));
  const cut = new Set(secret.flat());
  if (code.hasErrors || secret.some(({ length }) => length === 0) || open.some((node) => cut.has(node)))
    return undefined;
  const owners = new Set(visible.map(({ name }) => name.split(' › ').at(-2)));
  const isNeeded = (unit: SyntaxNode): boolean =>
    open.some((test) => unit.holds(test)) || unit.all().some((node) => owners.has(code.classes.get(node)?.name ?? ''));
  let shared: SyntaxNode[] = [];
  for (let size = 0; size < cut.size; ) {
    size = cut.size;
    const orphans = orphansIn(code, cut, open);
    shared = orphans.shared;
    for (const unit of orphans.units) if (!isNeeded(unit)) cut.add(unit);
  }
  return withoutNodes(
    code,
    [...cut].filter((unit) => !unit.closest((outer) => cut.has(outer))),
    shared.flatMap(itemsFor).filter((item) => !item.closest((outer) => cut.has(outer))),
  );
}

function unitOf(node: SyntaxNode): SyntaxNode {
  const isUnit = ({ parent }: SyntaxNode): boolean => !parent || HOLDS_STATEMENTS.test(parent.type);
  return isUnit(node) ? node : (node.closest(isUnit) as SyntaxNode);
}

/** One that a class inherits is known by its name alone. */
function definitionsOf({ name }: ListedTest, code: Code): SyntaxNode[] {
  const [own, owner] = name
    .replace(/[[(].*/s, '')
    .split(' › ')
    .reverse();
  const named = [...code.functions.values()].filter((each) => each.name.text === own);
  const owned = named.filter((each) => each.owner === owner);
  return (owned.length > 0 ? owned : named).map(({ node }) => unitOf(node));
}

/** What defines a name that was used in the parts which are cut, and is used nowhere else. A `shared` name stands in one statement with one that is needed. */
function orphansIn(
  code: Code,
  cut: Set<SyntaxNode>,
  open: SyntaxNode[],
): { units: SyntaxNode[]; shared: SyntaxNode[] } {
  const names = code.nodes.filter(({ isName }) => isName);
  const isCut = (node: SyntaxNode): boolean => [...cut].some((unit) => unit.holds(node));
  const lost = new Set(names.filter(isCut).map(({ text }) => text));
  // A class is there for its tests, which are found and not named.
  for (const [node, { name }] of code.classes) if ([...cut].some((unit) => node.holds(unit))) lost.add(name);
  const imports = new Set(code.imports.map(({ node }) => node).filter((node) => unitOf(node) === node));
  const left = names.filter((name) => !isCut(name));
  const isDefinition = (name: SyntaxNode): boolean => {
    const { parent, field } = name;
    if (!parent || open.some((test) => test.holds(name))) return false;
    if (imports.has(unitOf(name))) return true;
    if (field === 'name' && (code.functions.has(parent) || code.classes.has(parent))) return true;
    if (!code.functionAround(name)) return code.isDeclaration(name);
    const isField =
      parent.field === 'left' && parent.parts.at(-1) === name && /attribute|field_access/.test(parent.type);
    const isSetHere = field === 'left' && parent.type.startsWith('assignment');
    return isField || (isSetHere && left.some((other) => other.text === name.text && !code.functionAround(other)));
  };
  const defined = new Set(
    left.filter((name) => isDefinition(name) && !imports.has(unitOf(name))).map(({ text }) => text),
  );
  const isFilling = (name: SyntaxNode): boolean =>
    defined.has(name.text) &&
    !open.some((test) => test.holds(name)) &&
    FILLS.exec(unitOf(name).text)?.[1] === name.text;
  const used = new Set(left.filter((name) => !isDefinition(name) && !isFilling(name)).map(({ text }) => text));
  const isOrphan = (name: string): boolean => lost.has(name) && !used.has(name);
  const boundBy = (node: SyntaxNode): string[] =>
    code.imports
      .filter((each) => each.node === node)
      .map(({ name, alias, isWildcard }) => {
        const parts = name.split('.');
        return isWildcard ? '' : (alias ?? (parts.some((part) => used.has(part)) ? '' : (parts.at(-1) ?? '')));
      });
  const units = new Set(left.filter(({ text }) => isOrphan(text)).map(unitOf));
  const definesNeeded = (unit: SyntaxNode): boolean =>
    left.some((name) => unitOf(name) === unit && isDefinition(name) && used.has(name.text));
  return {
    units: [...units].filter((unit) => (imports.has(unit) ? boundBy(unit).every(isOrphan) : !definesNeeded(unit))),
    shared: left.filter(
      (name) => isOrphan(name.text) && isDefinition(name) && !imports.has(unitOf(name)) && definesNeeded(unitOf(name)),
    ),
  };
}

/** A name's part of `int a = 1, b = 2`, or its two of `a, b = 1, 2`. */
function itemsFor(name: SyntaxNode): SyntaxNode[] {
  const { parent } = name;
  if (parent?.type === 'variable_declarator') return [parent];
  const values = parent?.parent?.parts.find(({ field }) => field === 'right');
  const isPaired =
    parent?.type === 'pattern_list' &&
    values?.type === 'expression_list' &&
    values.parts.length === parent.parts.length;
  return isPaired ? [name, values.parts[parent.parts.indexOf(name)] as SyntaxNode] : [];
}

/** A comment above a unit or after it on its line goes too. */
function withoutNodes(code: Code, units: SyntaxNode[], items: SyntaxNode[]): string {
  const { text } = (code.roots[0] as SyntaxNode).file;
  const comments = code.nodes.filter(({ isComment }) => isComment);
  const startsLine = (at: number): boolean => /(^|\n)[ \t]*$/.test(text.slice(Math.max(0, at - 200), at));
  const spans = units.map((unit): { start: number; end: number; stub: string; keepsIndent?: boolean } => {
    let { start, end } = unit;
    for (const comment of comments.toReversed())
      if (comment.end <= start && text.slice(comment.end, start).trim() === '' && startsLine(comment.start))
        start = comment.start;
    end =
      comments.find((comment) => comment.start >= end && /^[ \t]*$/.test(text.slice(end, comment.start)))?.end ?? end;
    const siblings = unit.parent?.parts ?? [];
    const emptiesBlock = siblings[0] === unit && siblings.every((each) => units.includes(each));
    return { start, end, stub: emptiesBlock ? code.grammar.emptyStatement : '' };
  });
  // Each takes a comma with it.
  for (const item of items) {
    const list = (item.parent?.parts ?? []).filter((other) => other.field === item.field);
    const at = list.indexOf(item);
    const followsKept = list.slice(0, at).some((other) => !items.includes(other));
    const [start, end] = followsKept ? [list[at - 1]?.end, item.end] : [item.start, list[at + 1]?.start];
    spans.push({ start: start ?? item.start, end: end ?? item.end, stub: '', keepsIndent: true });
  }
  return spans
    .sort((one, other) => other.start - one.start)
    .reduce((whole, { start, end, stub, keepsIndent }) => {
      const before = stub || keepsIndent ? whole.slice(0, start) : whole.slice(0, start).replace(/[ \t]+$/, '');
      return before + stub + text.slice(start, end).replace(/[^\n]/g, '') + whole.slice(end);
    }, text);
}
