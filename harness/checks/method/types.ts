import type { Value } from '../../core/value.ts';

/** The types that `methods` may give, as Java or Python spells them, and the values that they make of plain data. */

export type Family = 'int' | 'float' | 'char' | 'text' | 'bool' | 'list' | 'tuple' | 'set' | 'map' | 'any' | 'void';

const FAMILIES: [RegExp, Family][] = [
  [/^(int|long|short|byte|Integer|Long|Short|Byte|BigInteger|bigint|Random)$/, 'int'],
  [/^(double|float|Double|Float|BigDecimal)$/, 'float'],
  [/^(char|Character)$/, 'char'],
  [/^(String|string|str|CharSequence|StringBuilder|(const )?char ?\*)$/, 'text'],
  [/^(boolean|Boolean|bool)$/, 'bool'],
  [
    /^([Ll]ist|[Aa]rray|ArrayList|LinkedList|Collection|Iterable|Sequence|Queue|Deque|ArrayDeque|Stack|[Vv]ector)$/,
    'list',
  ],
  [/^[Tt]uple$/, 'tuple'],
  [/^(set|(Hash|LinkedHash|Tree|Sorted)?Set)$/, 'set'],
  [/^([Dd]ict|map|Record|(Hash|LinkedHash|Tree|Sorted)?Map)$/, 'map'],
  [/^([Oo]bject|[Aa]ny|[Nn]umber|Comparable|[A-Z?])$/, 'any'],
  [/^(void|None)$/, 'void'],
];

/** The types of a parameter that is given the program's input, and of one that is given a seeded generator. */
export const KEYBOARD_TYPE = 'Scanner';
export const GENERATOR_TYPE = 'Random';

/** Those for which a call gives a value. */
export function valueParams({ params }: { params: string[] }): string[] {
  return params.filter((type) => type !== KEYBOARD_TYPE);
}

export interface DataType {
  /** Absent for a name that the grader does not know, such as a student's own class. */
  family?: Family;
  name: string;
  items: string[];
}

export function parseType(text: string): DataType {
  const type = text.trim();
  if (type.endsWith('[]')) return { family: 'list', name: 'array', items: [type.slice(0, -2)] };
  const [, name = type, inner = ''] = /^(?:\w+(?:\.|::))*(\w+)(?:[<[](.*)[>\]])?$/.exec(type) ?? [];
  const items = [''];
  let depth = 0;
  for (const character of inner) {
    depth += Number('<['.includes(character)) - Number('>]'.includes(character));
    if (character === ',' && depth === 0) items.push('');
    else items[items.length - 1] += character;
  }
  return {
    family: FAMILIES.find(([pattern]) => pattern.test(name))?.[1],
    name,
    items: items.filter((item) => /\w/.test(item)),
  };
}

export function isKnownType(type: string): boolean {
  const { family, items } = parseType(type);
  return family !== undefined && items.every(isKnownType);
}

/** Plain data as a value of this type, or nothing if it does not fit. */
export function valueOfType(data: unknown, type: string = 'any'): Value | undefined {
  const { family = 'any', name, items } = parseType(type);
  const allOf = <Made>(made: (Made | undefined)[]): Made[] | undefined =>
    made.includes(undefined) ? undefined : (made as Made[]);
  const fits = (...families: Family[]): boolean => family === 'any' || families.includes(family);
  if (data === null || data === undefined)
    return /^(int|long|double|float|char|boolean|Random)$/.test(name) ? undefined : ['none'];
  if (typeof data === 'boolean') return fits('bool') ? ['bool', data] : undefined;
  if (typeof data === 'string') {
    if (family === 'char') return data.length === 1 ? ['char', data] : undefined;
    return fits('text') ? ['text', data] : undefined;
  }
  if (typeof data === 'number' || typeof data === 'bigint') {
    const isWhole = typeof data === 'bigint' || Number.isSafeInteger(data);
    if (isWhole && fits('int')) return ['int', String(data)];
    return fits('float') ? ['float', String(data)] : undefined;
  }
  if (Array.isArray(data)) {
    const made = allOf(data.map((item, at) => valueOfType(item, items.length > 1 ? items[at] : items[0])));
    return made && fits('list', 'tuple', 'set')
      ? [family === 'tuple' || family === 'set' ? family : 'list', made]
      : undefined;
  }
  // A key in YAML arrives as text, whatever it looked like.
  const keyOf = (key: string): Value | undefined =>
    valueOfType(key, items[0]) ??
    (key.trim() !== '' && !Number.isNaN(Number(key)) ? valueOfType(Number(key), items[0]) : undefined);
  const pairs = allOf(Object.entries(data).map(([key, item]) => allOf([keyOf(key), valueOfType(item, items[1])])));
  return pairs && fits('map') ? ['map', pairs as [Value, Value][]] : undefined;
}
