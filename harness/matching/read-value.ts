import type { Value } from '../core/value.ts';

const TOKEN =
  /\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|<[\w$.]*(?: "(?:[^"\\]|\\.)*")?>|set\(\)|Set \{|[-+]?[\w.]+(?:[-+]\d+)?|\S)/y;
const WORDS: Record<string, Value> = {
  null: ['none'],
  None: ['none'],
  NULL: ['none'],
  undefined: ['undefined'],
  true: ['bool', true],
  True: ['bool', true],
  false: ['bool', false],
  False: ['bool', false],
  'set()': ['set', []],
};
const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}', 'Set {': '}' };

/** Reads a value as `writeValue` writes it, in the notation of any language. Returns nothing for any other text. */
export function readValue(text: string): Value | undefined {
  const tokens: string[] = [];
  TOKEN.lastIndex = 0;
  for (let found = TOKEN.exec(text); found; found = TOKEN.exec(text)) tokens.push(found[1] ?? '');
  tokens.reverse();
  const take = (...wanted: string[]): boolean => wanted.includes(tokens.at(-1) ?? '') && tokens.pop() !== undefined;

  const read = (): Value => {
    const token = tokens.pop() ?? '';
    const closer = CLOSERS[token];
    if (typeof closer !== 'string') return scalarOf(token);
    const [items, pairs] = [[] as Value[], [] as [Value, Value][]];
    while (!take(closer)) {
      const item = read();
      if (token === '{' && take(':', '=')) pairs.push([item, read()]);
      else items.push(item);
      if (!take(',') && tokens.at(-1) !== closer) throw new SyntaxError();
    }
    if (items.length > 0 && pairs.length > 0) throw new SyntaxError();
    if (token === '{' && items.length === 0) return ['map', pairs];
    return [token === '[' ? 'list' : token === '(' ? 'tuple' : 'set', items];
  };
  try {
    const value = read();
    return tokens.length === 0 ? value : undefined;
  } catch {
    return undefined;
  }
}

function scalarOf(token: string): Value {
  if (Object.hasOwn(WORDS, token)) return WORDS[token] as Value;
  if (/^-?\d+$/.test(token)) return ['int', token];
  if (/^(-?(\d+(\.\d*)?([eE][-+]?\d+)?|Infinity|inf)|NaN|-?nan)$/.test(token)) return ['float', token];
  if (/^["']./s.test(token))
    return [
      'text',
      JSON.parse(`"${token.slice(1, -1).replace(/\\.|"/g, (found) => ({ "\\'": "'", '"': '\\"' })[found] ?? found)}"`),
    ];
  const [, type, own] = /^<([\w$.]*)(?: (".*"))?>$/s.exec(token) ?? [];
  if (type === undefined) throw new SyntaxError();
  return ['object', type, own === undefined ? null : JSON.parse(own)];
}
