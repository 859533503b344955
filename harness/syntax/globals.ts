import type { Code, OwnFunction } from './code.ts';
import type { Sighting, SyntaxNode } from './node.ts';

const PART_OF = /^(attribute|subscript|(member|subscript)_expression|(field|array)_access)$/;
const CHANGING =
  /^(add|append|clear|delete|extend|insert|offer|poll|pop|push|put|remove|set|shift|splice|unshift|update)/;
const MAY_BE_CONSTANT = 'This variable is set outside the function, and may be meant as a constant.';
const CHANGED_CONSTANT = 'This is declared as a constant, and the function changes what it holds.';
const UNDECLARED = 'This name is set and never declared, which makes it global.';

/** Each place where a function uses a global variable. A script's variable that no function touches is only a variable. */
export function usesOfGlobals(code: Code): Sighting[] {
  const { grammar, functions } = code;
  const outside = code.roots.flatMap((root) => root.all((node) => !functions.has(node)));
  const globals = new Map(outside.flatMap((node) => grammar.globalsOf(node)).map((facts) => [facts.name.text, facts]));
  const declared = new Set(code.nodes.filter((node) => code.isDeclaration(node)).map(({ text }) => text));
  const usesIn = (own: OwnFunction): Sighting[] => {
    const [nodes, locals] = [own.body.all((node) => !functions.has(node)), code.localsOf(own)];
    const names = nodes.filter((node) => isVariable(node) && !locals.has(node.text));
    return [
      ...nodes.flatMap((node) => grammar.madeGlobal?.(node) ?? []).map((node) => ({ node })),
      ...names.flatMap((node): Sighting[] => {
        const facts = globals.get(node.text);
        if (facts?.isConstant) return isChanged(code, node) ? [{ node, doubt: CHANGED_CONSTANT }] : [];
        if (facts) return [{ node, doubt: facts.isUnsure && !isChanged(code, node) ? MAY_BE_CONSTANT : undefined }];
        return grammar.makesGlobalsSilently && isSet(node) && !declared.has(node.text)
          ? [{ node, doubt: UNDECLARED }]
          : [];
      }),
    ];
  };
  return [...functions.values()].flatMap(usesIn);
}

function isVariable({ type, field, parent }: SyntaxNode): boolean {
  const isMember = field === 'attribute' || (field === 'name' && parent?.type !== 'qualified_identifier');
  return type === 'identifier' && !isMember;
}

function isSet({ field, parent }: SyntaxNode): boolean {
  return parent?.type === 'update_expression' || (field === 'left' && /assignment/.test(parent?.type ?? ''));
}

/** A part of it is set, or it is given a method that changes a collection. */
function isChanged({ grammar }: Code, name: SyntaxNode): boolean {
  for (let node = name; node.parent?.parts[0] === node; node = node.parent) {
    const call = grammar.callOf(node.parent);
    if (call) return call.receiver !== undefined && CHANGING.test(call.name);
    if (!PART_OF.test(node.parent.type)) return false;
    if (isSet(node.parent)) return true;
  }
  return false;
}
