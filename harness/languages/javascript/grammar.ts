import type { ClassFacts, Grammar, ImportFacts } from '../../syntax/grammar.ts';
import { plainName, type SyntaxNode } from '../../syntax/node.ts';

const FUNCTION = /^((generator_)?function(_declaration|_expression)?|arrow_function|method_definition)$/;
const WRAPPER =
  /^(export_statement|(lexical|variable)_declaration|variable_declarator|expression_statement|assignment_expression|pair|\w*field_definition)$/;

/** A function goes by what it is assigned to, or else by its own name. */
function nameOf(node: SyntaxNode): SyntaxNode | undefined {
  const { parent, field } = node;
  const holder =
    field === 'value' || field === 'right'
      ? parent?.parts.find((part) => /^(name|left|key|property)$/.test(part.field ?? ''))
      : undefined;
  const quoted = (holder?.child('index') ?? holder)?.ofType('string_fragment');
  const assigned = holder?.child('property') ?? quoted ?? holder;
  return assigned && assigned.text !== 'exports' ? assigned : (node.child('name') ?? assigned);
}

/** The `a.b` of `a.b.f = () => {}`, of `a.b = { f() {} }` and of `namespace a.b { function f() {} }`. */
function holderOf(node: SyntaxNode): string | undefined {
  if (node.field === 'right') return node.parent?.child('left')?.child('object')?.text;
  const around = node.parent?.type === 'pair' ? node.parent.parent : node.parent;
  if (around?.type === 'object') return (around.parent?.child('left') ?? around.parent?.child('name'))?.text;
  return node.closest(({ type }) => type === 'internal_module')?.child('name')?.text;
}

function moduleIn(node: SyntaxNode | undefined): string {
  return node?.text.slice(1, -1).replace(/^node:/, '') ?? '';
}

function importsOf(node: SyntaxNode): ImportFacts[] {
  const isCall = node.type === 'call_expression' && /^(require|import)$/.test(node.child('function')?.text ?? '');
  if (node.type !== 'import_statement' && !isCall) return [];
  const module = moduleIn(
    isCall ? node.child('arguments')?.parts[0] : (node.ofType('import_require_clause') ?? node).child('source'),
  );
  const binding = isCall
    ? node.parent?.child('name')
    : (node.ofType('import_clause') ?? node.ofType('import_require_clause'));
  const names = (binding?.all() ?? []).filter(
    ({ isName, parent, field }) =>
      isName && field !== 'alias' && !(parent?.type === 'pair_pattern' && field === 'value'),
  );
  const bound = names.map(({ text, type, parent }) => {
    const isMember = /specifier|pair_pattern/.test(parent?.type ?? '') || type.startsWith('shorthand');
    const alias = (parent?.child('alias') ?? (parent?.type === 'pair_pattern' ? parent.child('value') : undefined))
      ?.text;
    return { name: isMember ? `${module}.${text}` : module, alias: alias ?? text };
  });
  return bound.length > 0 ? bound : [{ name: module }];
}

function fieldsOf(node: SyntaxNode): ClassFacts['fields'] {
  const own = node.all(
    (inner) => !/^(abstract_)?class/.test(inner.type) || inner.field === 'body' || inner.type === 'class_heritage',
  );
  const accessors = own.filter(({ type }) => type === 'method_definition').map((method) => method.child('name')?.text);
  const declared = own.filter(
    (each) =>
      (each.type.endsWith('field_definition') &&
        !each.ofType('static') &&
        !FUNCTION.test(each.child('value')?.type ?? '')) ||
      (each.type.endsWith('_parameter') && each.ofType('accessibility_modifier')),
  );
  const set = own.filter((each) => each.field === 'left' && each.child('object')?.type === 'this');
  const fields = [...declared, ...set].flatMap((each) => {
    const name = each.child('name') ?? each.child('property') ?? each.child('pattern');
    if (!name || accessors.includes(name.text)) return [];
    const isPrivate = name.text.startsWith('#') || each.ofType('accessibility_modifier')?.text === 'private';
    return [{ name, isPrivate: isPrivate || (name.text.startsWith('_') ? undefined : false) }];
  });
  return fields.filter(({ name }, at) => fields.findIndex((other) => other.name.text === name.text) === at);
}

/** TypeScript's grammar extends JavaScript's. */
export function scriptGrammar(grammarName: string): Grammar {
  return {
    name: grammarName,
    isScript: true,
    makesGlobalsSilently: true,
    loops: { for_statement: 'for', for_in_statement: 'for', while_statement: 'while', do_statement: 'do-while' },
    declarations: [
      'variable_declarator',
      'for_in_statement',
      'formal_parameters',
      'required_parameter',
      'optional_parameter',
      'array_pattern',
      'object_pattern',
      'catch_clause',
      'assignment_pattern',
      'public_field_definition',
    ],
    namespaces: /^(exports|this|globalThis|global|window)$/,
    lookups: /^(eval|Function)$/,
    emptyStatement: ';',
    functionOf: (node) => {
      const [name, body] = FUNCTION.test(node.type) ? [nameOf(node), node.child('body')] : [];
      if (!name || !body) return undefined;
      let statement = node;
      while (WRAPPER.test(statement.parent?.type ?? '')) statement = statement.parent as SyntaxNode;
      const parameters = node.child('parameters')?.parts ?? node.childrenIn('parameter');
      const own = body.all((inner) => !FUNCTION.test(inner.type));
      return {
        name,
        innerName: node.child('name')?.text,
        body,
        statement,
        holder: holderOf(node),
        parameters: parameters.flatMap((each) => each.all().find(({ isName }) => isName)?.text ?? []),
        parameterTypes: parameters.map((each) => each.child('type')?.parts[0]?.text ?? ''),
        isPrivate: name.text.startsWith('_'),
        returnsValue:
          body.type !== 'statement_block' ||
          own.some(({ type, parts }) => type === 'return_statement' && parts.length > 0),
        isConstructor: name.text === 'constructor',
        runsAs: node.ofType('get') || node.ofType('set') ? 'property' : undefined,
        owner: /^(object|pair)$/.test(node.parent?.type ?? '') ? 'an object' : undefined,
      };
    },
    callOf: (node) => {
      const written = /^(call|new)_expression$/.test(node.type)
        ? (node.child('function') ?? node.child('constructor'))
        : undefined;
      const callee = /^(call|apply|bind)$/.test(written?.child('property')?.text ?? '')
        ? written?.child('object')
        : written;
      return (
        callee && {
          name: (callee.child('property') ?? callee).text,
          receiver: callee.child('object'),
          arguments: node.child('arguments')?.parts,
        }
      );
    },
    importsOf,
    globalsOf: (node) => {
      const isVariable = /^(variable|lexical)_declaration$/.test(node.type);
      const isValue = (declarator: SyntaxNode): boolean =>
        !FUNCTION.test(declarator.child('value')?.type ?? '') &&
        !declarator.child('value')?.text.startsWith('require(');
      const declarators = isVariable && /^(program|export_statement)$/.test(node.parent?.type ?? '') ? node.parts : [];
      return declarators
        .filter(isValue)
        .flatMap((each) => each.childrenIn('name'))
        .map((name) => ({ name, isConstant: node.ofType('const') !== undefined }));
    },
    classOf: (node) => {
      if (!/^((abstract_)?class|interface)(_declaration)?$/.test(node.type)) return undefined;
      const heritage = node.parts.filter(({ type }) => /heritage|extends/.test(type)).flatMap(({ parts }) => parts);
      const parents = heritage.flatMap((each) => (each.type.endsWith('_clause') ? each.parts : each));
      return { name: nameOf(node)?.text ?? '', parents: parents.map(plainName), fields: fieldsOf(node) };
    },
    isStatement: (node) =>
      /(?<!import|export|empty)_statement$/.test(node.type) ||
      (node.type === 'variable_declarator' && !FUNCTION.test(node.child('value')?.type ?? '')),
    isLogic: (node) =>
      (/^((if|switch)_statement|(ternary|augmented_assignment)_expression)$/.test(node.type) &&
        !node.child('condition')?.text.includes('require.main')) ||
      (node.type === 'assignment_expression' && node.child('right')?.type === 'binary_expression'),
  };
}
