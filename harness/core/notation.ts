import type { Value } from './value.ts';

const MAX_LENGTH = 200;

/** How a language writes its values. In `set`, `map` and `tuple`, a `*` stands for the items. */
export interface Notation {
  none: string;
  true: string;
  false: string;
  quote: '"' | "'";
  tuple: string;
  set: string;
  emptySet?: string;
  map: string;
  pairSeparator: string;
  /** Whether a whole fraction is written `4.0`. */
  marksFractions: boolean;
}

export function writeValue(value: Value, notation: Notation): string {
  const write = (item: Value): string => writeValue(item, notation);
  const within = (frame: string, items: string[]): string => frame.replace('*', () => items.join(', '));
  const pairs = (items: [Value, Value][]): string[] =>
    items.map((pair) => pair.map(write).join(notation.pairSeparator));
  switch (value[0]) {
    case 'none':
      return notation.none;
    case 'undefined':
      return 'undefined';
    case 'bool':
      return notation[`${value[1]}`];
    case 'int':
      return value[1];
    case 'float':
      return notation.marksFractions && /^-?\d+$/.test(value[1]) ? `${value[1]}.0` : value[1];
    case 'text':
      return quoted(value[1], notation.quote);
    case 'char':
      return quoted(value[1], "'");
    case 'list':
      return within('[*]', value[1].map(write));
    case 'tuple':
      return within(value[1].length === 1 ? notation.tuple.replace('*)', '*,)') : notation.tuple, value[1].map(write));
    case 'set':
      return (value[1].length === 0 && notation.emptySet) || within(notation.set, value[1].map(write));
    case 'map':
      return within(notation.map, pairs(value[1]));
    case 'either':
      return write(value[1]);
    case 'object':
      return value[2] === null ? `<${value[1]}>` : `<${value[1]} ${JSON.stringify(value[2])}>`;
  }
}

/** The value for a message, cut to a readable length. */
export function showValue(value: Value, notation: Notation): string {
  const text = writeValue(value, notation);
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}…` : text;
}

function quoted(text: string, quote: string): string {
  const escaped = JSON.stringify(text).slice(1, -1);
  return quote === '"'
    ? `"${escaped}"`
    : `'${escaped.replace(/\\.|'/g, (found) => ({ '\\"': '"', "'": "\\'" })[found] ?? found)}'`;
}
