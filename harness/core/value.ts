/** A value as it crosses between the grader and a program. Numbers are text, so that no digit is lost. */
export type Value =
  | ['none' | 'undefined']
  | ['bool', boolean]
  | ['int' | 'float' | 'text' | 'char', string]
  /** A fraction of 32 bits, which holds some seven digits. */
  | ['float', string, 'single']
  | ['list' | 'tuple' | 'set', Value[]]
  | ['map', [Value, Value][]]
  /** Its class, the text that it gives for itself if it has any, and its fields where they are open to all. */
  | ['object', string, string | null]
  | ['object', string, string | null, [Value, Value][]]
  /** A library's value that stands for a plain one: how it is written, and the other form that it also passes for. */
  | ['either', Value, Value];

const MAX_DEPTH = 200;

/** A program can send anything, so what it sends is checked. */
export function isValue(data: unknown, depth: number = 0): data is Value {
  if (!Array.isArray(data) || depth > MAX_DEPTH) return false;
  const { 0: kind, 1: content, 2: text, 3: fields = [] } = data;
  if (kind === 'none' || kind === 'undefined') return true;
  if (kind === 'bool') return typeof content === 'boolean';
  if (kind === 'int') return typeof content === 'string' && /^-?\d+$/.test(content);
  if (kind === 'float' || kind === 'text' || kind === 'char') return typeof content === 'string';
  const areValues = (items: unknown): items is Value[] =>
    Array.isArray(items) && items.every((item) => isValue(item, depth + 1));
  const arePairs = (items: unknown): boolean =>
    Array.isArray(items) && items.every((pair) => areValues(pair) && pair.length === 2);
  if (kind === 'list' || kind === 'tuple' || kind === 'set') return areValues(content);
  if (kind === 'either') return areValues([content, text]);
  if (kind === 'map') return arePairs(content);
  return (
    kind === 'object' && typeof content === 'string' && (text === null || typeof text === 'string') && arePairs(fields)
  );
}

/** Reads a fraction as any of the languages writes it. */
export function fractionOf(text: string): number {
  return text === 'inf' ? Infinity : text === '-inf' ? -Infinity : Number(text);
}

/** The value as JSON would hold it, which is how scenarios get it. */
export function plainValue(value: Value): unknown {
  const record = (pairs: [Value, Value][]): unknown =>
    Object.fromEntries(pairs.map(([key, item]) => [String(plainValue(key)), plainValue(item)]));
  switch (value[0]) {
    case 'none':
    case 'undefined':
      return null;
    case 'int':
    case 'float':
      return Number.isFinite(fractionOf(value[1])) ? fractionOf(value[1]) : value[1];
    case 'list':
    case 'tuple':
    case 'set':
      return value[1].map(plainValue);
    case 'map':
      return record(value[1]);
    case 'either':
      return plainValue(value[1]);
    case 'object':
      return value[3] ? record(value[3]) : (value[2] ?? value[1]);
    default:
      return value[1];
  }
}
