import type { Value } from '../core/value.ts';
import { fractionOf, plainValue } from '../core/value.ts';

const TOLERANCE = 1e-9;

/** Whether a value is the one that an assignment file gives as plain data, which knows no tuples, sets or classes. */
export function isExpectedValue(expected: unknown, actual: Value): boolean {
  const [kind] = actual;
  if (expected === null) return kind === 'none' || kind === 'undefined';
  if (typeof expected === 'number' || typeof expected === 'bigint') return isExpectedNumber(expected, actual);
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
    if (kind === 'set') return pairsOff(expected, actual[1], isExpectedValue);
    if (kind !== 'list' && kind !== 'tuple') return false;
    return expected.length === actual[1].length && actual[1].every((item, at) => isExpectedValue(expected[at], item));
  }
  const pairs = kind === 'map' ? actual[1] : kind === 'object' ? actual[3] : undefined;
  const wanted = new Map(Object.entries(expected));
  return (
    pairs?.length === wanted.size &&
    pairs.every(
      ([key, item]) =>
        wanted.has(String(plainValue(key))) && isExpectedValue(wanted.get(String(plainValue(key))), item),
    )
  );
}

function isExpectedNumber(expected: number | bigint, actual: Value): boolean {
  if (actual[0] !== 'int' && actual[0] !== 'float') return false;
  if (actual[0] === 'int' && (typeof expected === 'bigint' || Number.isSafeInteger(expected)))
    return BigInt(expected) === BigInt(actual[1]);
  const [wanted, got] = [Number(expected), fractionOf(actual[1])];
  if (!Number.isFinite(wanted)) return Object.is(wanted, got);
  return Math.abs(wanted - got) <= TOLERANCE * (Number.isSafeInteger(wanted) ? 1 : Math.max(1, Math.abs(wanted)));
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
