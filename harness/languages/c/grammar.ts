import type { ClassFacts, FunctionFacts, Grammar } from '../../syntax/grammar.ts';
import { plainName, type SyntaxNode } from '../../syntax/node.ts';

/** A declarator and those within it, down to the name. */
function layersOf(declarator: SyntaxNode | undefined): SyntaxNode[] {
  const layers: SyntaxNode[] = [];
  for (
    let layer = declarator;
    layer;
    layer = layer.type.endsWith('declarator') ? (layer.child('declarator') ?? layer.parts[0]) : undefined
  )
    layers.push(layer);
  return layers;
}

/** A pointer is written as an array is, and a reference as what it refers to. */
function typeOf(parameter: SyntaxNode): string {
  const depth = layersOf(parameter.child('declarator')).filter(({ type }) => /^(pointer|array)_/.test(type)).length;
  return (parameter.child('type')?.text ?? '') + '[]'.repeat(depth);
}

function isConstant(declaration: SyntaxNode): boolean {
  return declaration.parts.some(({ type, text }) => type === 'type_qualifier' && text.startsWith('const'));
}

/** Not its constants, and not a function that it declares. */
function variablesOf(declaration: SyntaxNode): SyntaxNode[] {
  if (isConstant(declaration) || declaration.child('declarator')?.child('value')?.type === 'lambda_expression')
    return [];
  const declarators = declaration.childrenIn('declarator').map(layersOf);
  return declarators
    .filter((layers) => layers.every(({ type }) => type !== 'function_declarator'))
    .flatMap((layers) => layers.slice(-1));
}

/** The `f` of `a::b::f<T>`, with the scope just before it. */
function unqualified(node: SyntaxNode): { name: SyntaxNode; scope?: SyntaxNode } {
  let [name, scope]: [SyntaxNode, SyntaxNode | undefined] = [node, undefined];
  for (let inner = name.child('name'); inner; inner = name.child('name'))
    [name, scope] = [inner, name.child('scope') ?? scope];
  return { name, scope };
}

function classOf(node: SyntaxNode): ClassFacts | undefined {
  const body = /^(class|struct)_specifier$/.test(node.type) ? node.child('body') : undefined;
  if (!body) return undefined;
  let isPrivate = node.type === 'class_specifier';
  const fields = body.parts.flatMap((member) => {
    if (member.type === 'access_specifier') isPrivate = member.text === 'private';
    return member.type === 'field_declaration' ? variablesOf(member).map((name) => ({ name, isPrivate })) : [];
  });
  const parents = node.ofType('base_class_clause')?.parts.filter(({ type }) => type !== 'access_specifier') ?? [];
  // A struct is public on purpose, unless it is used as a class is.
  const isPlainData = node.type === 'struct_specifier' && !body.ofType('access_specifier');
  return { name: plainName(node.child('name')), parents: parents.map(plainName), fields: isPlainData ? [] : fields };
}

/** `Digits digits(n);` and `Digits{n}` call a constructor. A pointer or a reference does not. */
function makesObject(node: SyntaxNode): boolean {
  if (node.type === 'compound_literal_expression') return true;
  const isPlain = ({ type }: SyntaxNode): boolean => !/^(pointer|reference)_declarator$/.test(type);
  return node.type === 'declaration' && layersOf(node.child('declarator')).every(isPlain);
}

/** A lambda goes by the variable that holds it. */
function lambdaOf(node: SyntaxNode): FunctionFacts | undefined {
  const holder = node.field === 'value' || node.field === 'right' ? node.parent?.parts[0] : undefined;
  const body = node.child('body');
  if (!holder?.isName || !body) return undefined;
  const declared = node.child('declarator')?.child('parameters')?.parts ?? [];
  const parameters = declared.map((each) => layersOf(each.child('declarator')).at(-1)?.text ?? '');
  // Before C++23, a lambda can call itself only if it is given itself.
  const isGivenItself = (each: SyntaxNode): boolean =>
    each.child('function')?.text === parameters[0] && each.child('arguments')?.parts[0]?.text === parameters[0];
  return {
    name: holder,
    innerName: parameters[0] && body.all().some(isGivenItself) ? parameters[0] : undefined,
    body,
    parameters,
    isFlexible: true,
    returnsValue: body.all().some(({ type, parts }) => type === 'return_statement' && parts.length > 0),
  };
}

/** The grammar of C++ extends that of C. */
export function nativeGrammar(grammarName: string, hasClasses: boolean): Grammar {
  return {
    name: grammarName,
    hasOverloads: hasClasses,
    loops: { for_statement: 'for', for_range_loop: 'for', while_statement: 'while', do_statement: 'do-while' },
    declarations: [
      'declaration',
      'field_declaration',
      'parameter_declaration',
      'for_range_loop',
      'init_declarator',
      'pointer_declarator',
      'array_declarator',
      'reference_declarator',
    ],
    emptyStatement: ';',
    functionOf: (node) => {
      if (node.type === 'lambda_expression') return lambdaOf(node);
      const layers = node.type === 'function_definition' ? layersOf(node.child('declarator')) : [];
      const [header, body, full] = [
        layers.findLast(({ type }) => type === 'function_declarator'),
        node.child('body'),
        layers.at(-1),
      ];
      if (!header || !body || !full) return undefined;
      const { name, scope } = unqualified(full);
      const parameters = (header.child('parameters')?.parts ?? []).filter(({ text }) => text !== 'void');
      const type = node.child('type')?.text;
      return {
        name,
        body,
        owner: scope && plainName(scope),
        statement: node.parent?.type === 'template_declaration' ? node.parent : node,
        parameters: parameters.map((each) => layersOf(each.child('declarator')).at(-1)?.text ?? ''),
        parameterTypes: parameters.map(typeOf),
        isPrivate: node.ofType('storage_class_specifier')?.text === 'static',
        isFlexible: parameters.some(({ type: kind }) => /optional|variadic/.test(kind)) || hasDefaultsElsewhere(name),
        returnsValue: type !== undefined && (type !== 'void' || layers[0] !== header),
        isConstructor: type === undefined && name.isName && name.text !== 'main',
        runsAs: /^operator\s*\(/.test(name.text) ? 'object' : undefined,
      };
    },
    callOf: (node) => {
      const given = node.child('arguments')?.parts ?? [];
      if (node.type === 'new_expression') return { name: plainName(node.child('type')), arguments: given };
      if (hasClasses && makesObject(node)) return { name: plainName(node.child('type')) };
      const callee = node.type === 'call_expression' ? node.child('function') : undefined;
      if (!callee) return undefined;
      const { name, scope } = unqualified(callee.child('field') ?? callee);
      return { name: name.text, receiver: callee.child('argument') ?? scope, arguments: given };
    },
    importsOf: (node) => {
      if (node.type === 'preproc_include') return [{ name: node.child('path')?.text.slice(1, -1) ?? '' }];
      const used = node.type === 'using_declaration' ? node.parts[0]?.text.replaceAll('::', '.') : undefined;
      return used ? [{ name: used, isWildcard: node.ofType('namespace') !== undefined }] : [];
    },
    globalsOf: (node) => (node.type === 'declaration' ? variablesOf(node).map((name) => ({ name })) : []),
    isSwitchedOff: ({ parent, field }) =>
      parent?.type === 'preproc_if' && field === null && /^(0|false)$/.test(parent.child('condition')?.text ?? ''),
    macroOf: (node) => {
      const body = /^preproc_(function_)?def$/.test(node.type) ? node.child('value') : undefined;
      return body && { name: node.child('name')?.text ?? '', body };
    },
    classOf: hasClasses ? classOf : undefined,
    isStatement: ({ type }) => /(?<!compound|case)_statement$|^(declaration|for_range_loop)$/.test(type),
    isLogic: (node) =>
      /^((if|switch)_statement|conditional_expression)$/.test(node.type) ||
      (node.type === 'assignment_expression' &&
        (node.child('operator')?.type !== '=' || node.child('right')?.type === 'binary_expression')),
  };
}

function hasDefaultsElsewhere(name: SyntaxNode): boolean {
  const declarators = name.closest(({ parent }) => !parent)?.all(({ type }) => type !== 'compound_statement') ?? [];
  return declarators.some(
    (each) =>
      each.type === 'function_declarator' &&
      each.child('declarator')?.text === name.text &&
      each.child('parameters')?.ofType('optional_parameter_declaration'),
  );
}
