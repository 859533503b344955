import type { AnyNode } from 'acorn';
import { parseScript } from '../../modules/parse-script.ts';
import type { SetUpStep } from './driver/loading.ts';

const FILLING_METHODS = /^(push|unshift|set|add|assign|on)$/;
const SET_UP = /^(For|ForOf|ForIn|If|Try)Statement$/;

/**
 * Prepares a file so that the host can take over in the middle of it, and then define what it had not reached. Every
 * line stays where it was. Code that does not parse is left for Node to refuse.
 */
export function instrument(path: string, code: string): string {
  const body = parseScript(code);
  if (!body) return code;
  const textOf = (node: AnyNode): string => code.slice(node.start, node.end);
  const reassigned = new Set(descendants(body).flatMap(assignedName));
  const functions = new Map(
    body.flatMap((node): [string | undefined, AnyNode][] =>
      node.type === 'FunctionDeclaration' ? [[node.id?.name, node]] : [],
    ),
  );
  const steps: SetUpStep[] = [];
  let [made, copied] = ['', 0];
  const replace = (start: number, end: number, text: string): void => {
    made += code.slice(copied, start) + text;
    copied = end;
  };

  for (const [index, statement] of body.filter((node) => !('directive' in node)).entries()) {
    const node = (statement.type === 'ExportNamedDeclaration' && statement.declaration) || statement;
    const step = (text: string, isDefinition: boolean, isLater = false): number =>
      steps.push({
        index,
        line: node.loc?.start.line ?? 1,
        code: text,
        isDefinition,
        isLater,
        awaits: /\bawait\b/.test(text),
      });
    replace(statement.start, statement.start, `${index === 0 ? PLACEHOLDER : ''};__gradewright.reached=${index};`);
    if (node.type === 'VariableDeclaration') {
      // Only a var can be given its value out of turn. A const that is assigned to must still throw.
      const mustStay = node.kind === 'const' && node.declarations.some(({ id }) => reassigned.has(textOf(id)));
      if (!mustStay) replace(node.start, node.start + node.kind.length, 'var');
      for (const [at, each] of node.declarations.entries()) if (each.init) step(`(${textOf(each)})`, true, at > 0);
    } else if (node.type === 'ClassDeclaration') {
      replace(node.start, node.end, `var ${node.id?.name} = ${textOf(node)};`);
      step(`${node.id?.name} = ${textOf(node)}`, true);
    } else if (node.type === 'ExpressionStatement' && fills(node.expression)) {
      // `total = total(prices)` would leave a number where the function was.
      if (!functions.has(assignedName(node.expression)[0])) step(textOf(node), true);
    } else if (isSetUp(node, functions)) step(textOf(node), false);
  }
  const offer = `;var __gradewright=globalThis[Symbol.for('gradewright.file')](${JSON.stringify(path)},function(){return eval(arguments[0])},${JSON.stringify(steps)})`;
  return made.replace(PLACEHOLDER, () => offer.replace(/[\u2028\u2029]/g, ' ')) + code.slice(copied);
}

const PLACEHOLDER = '\0gradewright\0';

function fills(node: AnyNode): boolean {
  if (node.type === 'AssignmentExpression') return node.operator === '=';
  const callee = node.type === 'CallExpression' ? node.callee : undefined;
  return (
    callee?.type === 'MemberExpression' &&
    callee.property.type === 'Identifier' &&
    FILLING_METHODS.test(callee.property.name)
  );
}

/** A loop, a branch, or a call such as `setUp()`, unless it could go round for ever. */
function isSetUp(node: AnyNode, functions: Map<string | undefined, AnyNode>): boolean {
  const call =
    node.type === 'ExpressionStatement' && node.expression.type === 'CallExpression' ? node.expression : undefined;
  const called =
    call?.callee.type === 'Identifier' && call.arguments.length === 0 ? functions.get(call.callee.name) : undefined;
  const work = SET_UP.test(node.type) ? node : called;
  return work !== undefined && !descendants([work]).some(({ type }) => type.endsWith('WhileStatement'));
}

function assignedName(node: AnyNode): string[] {
  const target =
    node.type === 'AssignmentExpression' ? node.left : node.type === 'UpdateExpression' ? node.argument : undefined;
  return target?.type === 'Identifier' ? [target.name] : [];
}

function descendants(nodes: AnyNode[]): AnyNode[] {
  const all = [...nodes];
  for (const node of all) {
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') all.push(child);
  }
  return all;
}
