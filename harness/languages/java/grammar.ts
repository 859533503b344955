import type { Grammar } from '../../syntax/grammar.ts';
import { plainName, type SyntaxNode } from '../../syntax/node.ts';

const CLASS = /^(class|interface|enum|record)_declaration$/;
const PARENTS = /^(superclass|super_interfaces|extends_interfaces)$/;
/** As javac counts them, for which each variable is a statement. */
const STATEMENT = /_statement$|^(variable_declarator|catch_formal_parameter|resource|explicit_constructor_invocation)$/;

function has(node: SyntaxNode, modifier: string): boolean {
  return node.ofType('modifiers')?.ofType(modifier) !== undefined;
}

function variablesOf(field: SyntaxNode): SyntaxNode[] {
  return field.childrenIn('declarator').flatMap((declarator) => declarator.child('name') ?? []);
}

export const javaGrammar: Grammar = {
  name: 'java',
  hasOverloads: true,
  loops: { for_statement: 'for', enhanced_for_statement: 'for', while_statement: 'while', do_statement: 'do-while' },
  declarations: [
    'variable_declarator',
    'formal_parameter',
    'enhanced_for_statement',
    'catch_formal_parameter',
    'resource',
  ],
  lookups: /^(get(Declared)?Method|find(Static|Virtual))$/,
  emptyStatement: ';',
  functionOf: (node) => {
    const [name, body] = [node.child('name'), node.child('body')];
    if (!/^(method|constructor)_declaration$/.test(node.type) || !name || !body) return undefined;
    const parameters = node.child('parameters')?.parts ?? [];
    return {
      name,
      body,
      parameters: parameters.map((each) => (each.child('name') ?? each.parts.at(-1))?.text ?? ''),
      parameterTypes: parameters.map(
        (each) => (each.child('type')?.text ?? `${each.parts[0]?.text}[]`) + (each.child('dimensions')?.text ?? ''),
      ),
      isPrivate: has(node, 'private'),
      isStatic: has(node, 'static'),
      isFlexible: parameters.some(({ type }) => type === 'spread_parameter'),
      returnsValue: (node.child('type')?.type ?? 'void_type') !== 'void_type',
      isConstructor: node.type === 'constructor_declaration',
    };
  },
  callOf: (node) => {
    const given = node.child('arguments')?.parts;
    if (node.type === 'method_invocation')
      return { name: node.child('name')?.text ?? '', receiver: node.child('object'), arguments: given };
    if (node.type === 'object_creation_expression') return { name: plainName(node.child('type')), arguments: given };
    return node.type === 'method_reference'
      ? { name: node.children.at(-1)?.text ?? '', receiver: node.parts[0] }
      : undefined;
  },
  importsOf: (node) =>
    node.type === 'import_declaration'
      ? [{ name: node.parts[0]?.text ?? '', isWildcard: node.ofType('asterisk') !== undefined }]
      : [],
  globalsOf: (node) =>
    node.type === 'field_declaration' && has(node, 'static')
      ? variablesOf(node).map((name) => ({ name, isConstant: has(node, 'final') }))
      : [],
  classOf: (node) => {
    if (!CLASS.test(node.type)) return undefined;
    const listed = node.children
      .filter(({ type }) => PARENTS.test(type))
      .flatMap((each) => (each.ofType('type_list') ?? each).parts);
    const members = (node.child('body')?.parts ?? []).flatMap((each) =>
      each.type === 'enum_body_declarations' ? each.parts : each,
    );
    const declared = members.filter(
      (each) => each.type === 'field_declaration' && !(has(each, 'static') && has(each, 'final')),
    );
    const components = (node.child('parameters')?.parts ?? []).flatMap((each) => each.child('name') ?? []);
    return {
      name: node.child('name')?.text ?? '',
      parents: listed.map(plainName),
      fields: [
        ...components.map((name) => ({ name, isPrivate: true })),
        ...declared.flatMap((field) => variablesOf(field).map((name) => ({ name, isPrivate: has(field, 'private') }))),
      ],
    };
  },
  isStatement: ({ type, field, parent }) =>
    STATEMENT.test(type) ||
    (type === 'identifier' && (parent?.type === 'inferred_parameters' || field === 'parameters')) ||
    (type === 'formal_parameter' && parent?.parent?.type === 'lambda_expression') ||
    (type === 'switch_expression' && /block|body|statement_group/.test(parent?.type ?? '')) ||
    (parent?.type === 'enhanced_for_statement' && field === 'name') ||
    (parent?.type === 'for_statement' &&
      (field === 'update' || (field === 'init' && type !== 'local_variable_declaration'))),
  isLogic: (node) =>
    /^(if_statement|switch_expression|ternary_expression)$/.test(node.type) ||
    (node.type === 'assignment_expression' &&
      (node.child('operator')?.type !== '=' || node.child('right')?.type === 'binary_expression')),
};
