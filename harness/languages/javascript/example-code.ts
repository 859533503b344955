import { type AnyNode, parse } from 'acorn';
import { GradewrightError, reasonOf } from '../../core/errors.ts';
import { stripTypes } from '../../modules/strip-types.ts';

/**
 * One step of an example as the body of a function. What it declares goes into the scope that the steps share, and its
 * value, if it has one, into `__step`.
 */
export function stepBody(code: string): string {
  let plain: string;
  let body: AnyNode[];
  const bracketed = /^\{[\s\S]*\}$/.test(code) && /^\{\s*(\}|["'\w]+\s*[:,]|\.\.\.)/.test(code) ? `(${code})` : code;
  try {
    plain = stripTypes('example.ts', bracketed, true);
    body = parse(plain, { ecmaVersion: 'latest', sourceType: 'module', checkPrivateFields: false }).body;
  } catch (error) {
    throw new GradewrightError(`The example \`${code}\` cannot be read: ${reasonOf(error)}`);
  }
  const textOf = (node: AnyNode): string => plain.slice(node.start, node.end);
  const share = (names: string[]): string => names.map((name) => `__scope.${name} = ${name};`).join(' ');
  return body
    .map((node, at) => {
      if (node.type === 'ImportDeclaration') return importOf(node);
      if (node.type === 'VariableDeclaration')
        return `${textOf(node)}; ${share(node.declarations.flatMap(({ id }) => boundNames(id)))}`;
      if (node.type === 'FunctionDeclaration' || node.type === 'ClassDeclaration')
        return `${textOf(node)}; ${share([node.id?.name ?? ''])}`;
      const hasValue = node.type === 'ExpressionStatement' && at === body.length - 1 && !code.endsWith(';');
      return hasValue ? `__step.value = [(${textOf(node.expression)})];` : `${textOf(node)};`;
    })
    .join('\n');
}

/** The program's own names are in scope already. */
function importOf({ source, specifiers }: AnyNode & { type: 'ImportDeclaration' }): string {
  const isOwn = String(source.value).startsWith('.');
  return specifiers
    .map((each) => {
      const imported =
        each.type === 'ImportSpecifier' && each.imported.type === 'Identifier' ? each.imported.name : undefined;
      if (isOwn)
        return each.type === 'ImportNamespaceSpecifier'
          ? `__scope.${each.local.name} = __scope;`
          : imported && imported !== each.local.name
            ? `__scope.${each.local.name} = ${imported};`
            : '';
      return `__scope.${each.local.name} = require(${source.raw})${imported ? `.${imported}` : ''};`;
    })
    .join(' ');
}

function boundNames(pattern: AnyNode | null): string[] {
  if (pattern?.type === 'Identifier') return [pattern.name];
  if (pattern?.type === 'ArrayPattern') return pattern.elements.flatMap(boundNames);
  if (pattern?.type === 'ObjectPattern')
    return pattern.properties.flatMap((each) => boundNames(each.type === 'Property' ? each.value : each));
  if (pattern?.type === 'AssignmentPattern') return boundNames(pattern.left);
  return pattern?.type === 'RestElement' ? boundNames(pattern.argument) : [];
}
