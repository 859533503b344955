import type { Grammar, ImportFacts } from '../../syntax/grammar.ts';
import { plainName, type SyntaxNode } from '../../syntax/node.ts';

const CONSTANT = /^[^\p{Ll}]+$|^__/u;

function isInner({ type }: SyntaxNode): boolean {
  return /^(function_definition|class_definition|lambda)$/.test(type);
}

function isDocstring(node: SyntaxNode): boolean {
  return node.type === 'expression_statement' && node.parts[0]?.type === 'string';
}

function isMainGuard(node: SyntaxNode): boolean {
  return node.type === 'if_statement' && (node.child('condition')?.text.includes('__name__') ?? false);
}

function isProperty({ parent }: SyntaxNode): boolean {
  return parent?.parts.some(({ type, text }) => type === 'decorator' && /(property|\.setter)\s*$/.test(text)) ?? false;
}

function importOf(node: SyntaxNode, from: string): ImportFacts {
  return { name: from + (node.child('name') ?? node).text, alias: node.child('alias')?.text };
}

export const pythonGrammar: Grammar = {
  name: 'python',
  isScript: true,
  loops: { for_statement: 'for', while_statement: 'while', for_in_clause: 'comprehension' },
  declarations: [
    'assignment',
    'pattern_list',
    'tuple_pattern',
    'for_statement',
    'for_in_clause',
    'as_pattern_target',
    'lambda_parameters',
    'typed_parameter',
  ],
  namespaces: /^(modules|__main__|globals|locals|vars)$/,
  lookups: /^(getattr|methodcaller|attrgetter|eval|exec)$/,
  emptyStatement: 'pass',
  functionOf: (node) => {
    const isLambda = node.type === 'lambda' && node.parent?.type === 'assignment';
    const [name, body] = [isLambda ? node.parent?.child('left') : node.child('name'), node.child('body')];
    if ((node.type !== 'function_definition' && !isLambda) || !name || !body) return undefined;
    const parameters = (node.child('parameters')?.parts ?? [])
      .flatMap((each) => each.all().find(({ isName }) => isName) ?? [])
      .filter(({ text }, at) => at > 0 || !/^(self|cls)$/.test(text));
    const own = body.all((inner) => !isInner(inner));
    return {
      name,
      body,
      parameters: parameters.map(({ text }) => text),
      parameterTypes: parameters.map(({ parent }) => parent?.child('type')?.text ?? ''),
      isPrivate: name.text.startsWith('_'),
      returnsValue:
        isLambda ||
        own.some(
          ({ type, parts }) =>
            type === 'yield' || (type === 'return_statement' && parts.some((part) => part.type !== 'none')),
        ),
      isConstructor: name.text === '__init__',
      runsAs: name.text === '__call__' ? 'object' : isProperty(node) ? 'property' : undefined,
      statement: node.parent?.type === 'decorated_definition' || isLambda ? node.parent : node,
    };
  },
  callOf: (node) => {
    const callee = node.type === 'call' ? node.child('function') : undefined;
    return (
      callee && {
        name: (callee.child('attribute') ?? callee).text,
        receiver: callee.child('object'),
        arguments: node.child('arguments')?.parts,
      }
    );
  },
  importsOf: (node) => {
    if (node.type === 'import_statement') return node.childrenIn('name').map((name) => importOf(name, ''));
    if (node.type === 'call' && /^(__import__|(importlib\.)?import_module)$/.test(node.child('function')?.text ?? ''))
      return [{ name: node.child('arguments')?.parts[0]?.ofType('string_content')?.text ?? '' }];
    const module = node.type === 'import_from_statement' ? node.child('module_name')?.text : undefined;
    if (module === undefined) return [];
    return node.ofType('wildcard_import')
      ? [{ name: module, isWildcard: true }]
      : node.childrenIn('name').map((name) => importOf(name, `${module}.`));
  },
  globalsOf: (node) => {
    const target =
      node.type === 'assignment' && node.child('right')?.type !== 'lambda' ? node.child('left') : undefined;
    const names =
      target && !node.closest(isInner) ? (target.isName ? [target] : target.parts.filter(({ field }) => !field)) : [];
    return names.map((name) => ({ name, isUnsure: true, isConstant: CONSTANT.test(name.text) }));
  },
  madeGlobal: (node) => (node.type === 'global_statement' ? node.parts : []),
  classOf: (node) => {
    if (node.type !== 'class_definition') return undefined;
    const isSet = ({ field, parent }: SyntaxNode): boolean => field === 'left' || parent?.type === 'pattern_list';
    const own = node.all((inner) => inner.type !== 'class_definition');
    // Setting a property is no new field.
    const methods = own
      .filter(({ type }) => type === 'function_definition')
      .map((method) => method.child('name')?.text);
    const names = own
      .filter((each) => each.type === 'attribute' && each.child('object')?.text === 'self' && isSet(each))
      .flatMap((each) => each.child('attribute') ?? [])
      .filter(({ text }) => !methods.includes(text));
    return {
      name: node.child('name')?.text ?? '',
      parents: (node.child('superclasses')?.parts ?? [])
        .filter(({ type }) => type !== 'keyword_argument')
        .map(plainName),
      fields: names.map((name) => ({ name, isPrivate: name.text.startsWith('_') })),
    };
  },
  isStatement: (node) =>
    /(?<!import|import_from)_statement$/.test(node.type) && !isDocstring(node) && !isMainGuard(node),
  isLogic: (node) =>
    /^(if_statement|elif_clause|match_statement|conditional_expression|augmented_assignment)$/.test(node.type) &&
    !isMainGuard(node),
  isDocstring,
};
