import type { Value } from '../../../core/value.ts';

const MAX_DEPTH = 60;

export function encodeValue(value: unknown, within: unknown[] = []): Value {
  if (value === null) return ['none'];
  if (value === undefined) return ['undefined'];
  if (typeof value === 'boolean') return ['bool', value];
  if (typeof value === 'string') return ['text', value];
  if (typeof value === 'bigint' || Number.isSafeInteger(value)) return ['int', String(value)];
  if (typeof value === 'number') return ['float', String(value)];
  // An object may have a key of its own that is named `constructor`.
  const type: string = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  if (typeof value !== 'object') return ['object', type, null];
  if (within.includes(value) || within.length > MAX_DEPTH) return ['object', type, '...'];
  const encode = (item: unknown): Value => encodeValue(item, [...within, value]);
  const pairs = (entries: Iterable<[unknown, unknown]>): [Value, Value][] =>
    [...entries].map(([key, item]) => [encode(key), encode(item)]);
  if (value instanceof Float32Array)
    return ['list', Array.from(value, (item): Value => ['float', String(item), 'single'])];
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return ['list', Array.from(value as unknown[], encode)];
  if (value instanceof Set) return ['set', [...value].map(encode)];
  if (value instanceof Map) return ['map', pairs(value)];
  if (value instanceof Date) return ['object', type, value.toJSON()];
  const fields = pairs(Object.entries(value).filter(([, item]) => item !== undefined && typeof item !== 'function'));
  if (type === 'Object') return ['map', fields];
  const itself: Value = ['object', type, value.toString === Object.prototype.toString ? null : String(value), fields];
  const isBoxed = [Number, String, Boolean, BigInt].some((box) => value instanceof box);
  return isBoxed ? ['either', encode(value.valueOf()), itself] : itself;
}
