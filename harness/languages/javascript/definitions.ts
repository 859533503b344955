import { type AnyNode, parse } from 'acorn';

const READS_KEYBOARD = /\b(question|readSync|readFileSync\(\s*(0|['"]\/dev\/stdin)|stdin\.(on|once|read)|next\(\))/;
const DEFINES = /^(Import|Export|Function|Class).*Declaration$/;
/** Hands the driver the file's scope, so that it can find a function that is not exported. */
const OFFER_SCOPE = "\n;globalThis[Symbol.for('gradewright.call')]((name) => eval(name));";

/** A program with the top-level statements that would start it blanked, so that one function can be called. */
export function withoutStart(code: string): string {
  const options = {
    ecmaVersion: 'latest',
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
    allowImportExportEverywhere: true,
  } as const;
  const { body } = parse(code, options);
  const textOf = (node: AnyNode): string => code.slice(node.start, node.end);
  const declared = (node: AnyNode): AnyNode => (node.type === 'ExportNamedDeclaration' && node.declaration) || node;
  const functions = body.map(declared).flatMap((node): [string, AnyNode][] => {
    if (node.type === 'FunctionDeclaration') return [[node.id?.name ?? '', node]];
    return node.type === 'VariableDeclaration'
      ? node.declarations.flatMap(({ id, init }) => (init && isFunction(init) ? [[textOf(id), init]] : []))
      : [];
  });
  const starters = new Set(['main']);
  const starts = (node: AnyNode): boolean =>
    READS_KEYBOARD.test(textOf(node)) ||
    (textOf(node).match(/[\w$]+(?=\s*\()/g) ?? []).some((name) => starters.has(name));
  for (let known = 0; known < starters.size; ) {
    known = starters.size;
    for (const [name, node] of functions) if (starts(node)) starters.add(name);
  }

  /** Variables whose declarations were left out. What is made from them goes too. */
  const unset = new Set<string>();
  const wordsOf = (node: AnyNode): string[] => textOf(node).match(/[\w$]+/g) ?? [];
  const isKept = (node: AnyNode): boolean => {
    const isHarmless = (value?: AnyNode | null): boolean =>
      !value || isFunction(value) || !(starts(value) || wordsOf(value).some((word) => unset.has(word)));
    if (node.type === 'VariableDeclaration') {
      if (node.declarations.every(({ init }) => isHarmless(init))) return true;
      for (const name of node.declarations.flatMap(({ id }) => wordsOf(id))) unset.add(name);
      return false;
    }
    if (node.type !== 'ExpressionStatement')
      return DEFINES.test(node.type) || (/^For/.test(node.type) && !starts(node) && !/await/.test(textOf(node)));
    const { expression, directive } = node;
    return (
      directive !== undefined ||
      (expression.type === 'AssignmentExpression' &&
        (isHarmless(expression.right) || expression.right.type === 'ObjectExpression'))
    );
  };
  const blanked = body.filter((node) => !isKept(declared(node)));
  return (
    blanked.reduce(
      (text, node) => text.slice(0, node.start) + textOf(node).replace(/[^\n]/g, ';') + text.slice(node.end),
      code,
    ) + OFFER_SCOPE
  );
}

function isFunction({ type }: AnyNode): boolean {
  return /^(Arrow)?FunctionExpression$|^ClassExpression$/.test(type);
}
