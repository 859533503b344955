import type { Value } from '../core/value.ts';
import { fractionOf, plainValue } from '../core/value.ts';
import { isWithin } from './numbers.ts';

const TOLERANCE = 1e-9;
/** What a few steps of arithmetic in 32 bits may be off by. */
const SINGLE_TOLERANCE = 2 ** -21;

/** Whether a value is the one that an assignment file gives as plain data, which knows no tuples, sets or classes. */
export function isExpectedValue(expected: unknown, actual: Value, tolerance?: number): boolean {
  const isExpected = (item: unknown, other: Value): boolean => isExpectedValue(item, other, tolerance);
  const [kind] = actual;
  if (kind === 'either') return isExpected(expected, actual[1]) || isExpected(expected, actual[2]);
  if (expected === null) return kind === 'none' || kind === 'undefined';
  if (typeof expected === 'number' || typeof expected === 'bigint')
    return isExpectedNumber(expected, actual, tolerance);
  if (typeof expected === 'string' && kind === 'set') {
    // Format 1 gave a set as the text that its language prints for it.
    const items = expected
      .slice(1, -1)
      .split(', ')
      .filter(Boolean)
      .map((item) => item.replace(/^'(.*)'$/, '$1'));
    return /^[[{]/.test(expected) && pairsOff(items, actual[1], (item, other) => item === String(plainValue(other)));
  }
  if (typeof expected !== 'object') return expected === plainValue(actual);
  if (Array.isArray(expected)) {
    if (kind === 'set') return pairsOff(expected, actual[1], isExpected);
    if (kind !== 'list' && kind !== 'tuple') return false;
    return expected.length === actual[1].length && actual[1].every((item, at) => isExpected(expected[at], item));
  }
  const pairs = kind === 'map' ? actual[1] : kind === 'object' ? actual[3] : undefined;
  const wanted = new Map(Object.entries(expected));
  return (
    pairs?.length === wanted.size &&
    pairs.every(
      ([key, item]) => wanted.has(String(plainValue(key))) && isExpected(wanted.get(String(plainValue(key))), item),
    )
  );
}

function isExpectedNumber(expected: number | bigint, actual: Value, tolerance?: number): boolean {
  if (actual[0] !== 'int' && actual[0] !== 'float') return false;
  if (actual[0] === 'int' && (typeof expected === 'bigint' || Number.isSafeInteger(expected)))
    return BigInt(expected) === BigInt(actual[1]);
  const [wanted, got] = [Number(expected), fractionOf(actual[1])];
  if (actual[2] === 'single') return isWithin(wanted, got, Math.max(tolerance ?? 0, SINGLE_TOLERANCE));
  if (tolerance !== undefined || !Number.isFinite(wanted)) return isWithin(wanted, got, tolerance ?? 0);
  return Math.abs(wanted - got) <= TOLERANCE * (Number.isSafeInteger(wanted) ? 1 : Math.max(1, Math.abs(wanted)));
}

/** Whether a value is the one that the reference gave. Sets and maps have no order, and 4 is 4.0. */
export function isSameValue(expected: Value, actual: Value, tolerance: number = TOLERANCE): boolean {
  const isSame = (one: Value, other: Value): boolean => isSameValue(one, other, tolerance);
  if (actual[0] === 'either') return isSame(expected, actual[1]) || isSame(expected, actual[2]);
  switch (expected[0]) {
    case 'int':
    case 'float':
      if (actual[0] !== 'int' && actual[0] !== 'float') return false;
      if (expected[0] === 'int' && actual[0] === 'int') return BigInt(expected[1]) === BigInt(actual[1]);
      return isWithin(
        fractionOf(expected[1]),
        fractionOf(actual[1]),
        Math.max(tolerance, actual[2] === 'single' ? SINGLE_TOLERANCE : 0),
      );
    case 'text':
    case 'char':
      return (actual[0] === 'text' || actual[0] === 'char') && actual[1] === expected[1];
    case 'list':
    case 'tuple':
      return (
        actual[0] === expected[0] &&
        actual[1].length === expected[1].length &&
        actual[1].every((item, at) => isSame(expected[1][at] as Value, item))
      );
    case 'set':
      return actual[0] === 'set' && pairsOff(expected[1], actual[1], isSame);
    case 'map':
      return (
        actual[0] === 'map' &&
        pairsOff(expected[1], actual[1], (one, other) => isSame(one[0], other[0]) && isSame(one[1], other[1]))
      );
    case 'object':
      // A class that gives no text of its own is known by its name alone.
      return actual[0] === 'object' && actual[1] === expected[1] && (expected[2] === null || expected[2] === actual[2]);
    default:
      return expected[0] === actual[0] && expected[1] === actual[1];
  }
}

/** Whether each of one list has its own partner in the other, in any order. */
export function pairsOff<One, Other>(
  ones: One[],
  others: Other[],
  match: (one: One, other: Other) => boolean,
): boolean {
  const left = [...others];
  return (
    ones.length === others.length &&
    ones.every((one) => {
      const at = left.findIndex((other) => match(one, other));
      return at >= 0 && left.splice(at, 1);
    })
  );
}
