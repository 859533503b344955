const TOLERANCE = 1e-9;

export function isSameValue(expected: unknown, actual: unknown): boolean {
  if (typeof expected === 'number' && typeof actual === 'number') {
    return (
      Math.abs(expected - actual) <= TOLERANCE * (Number.isInteger(expected) ? 1 : Math.max(1, Math.abs(expected)))
    );
  }
  if (typeof expected !== 'object' || typeof actual !== 'object' || !expected || !actual) return expected === actual;
  const [wanted, got] = [Object.entries(expected), new Map(Object.entries(actual))];
  return (
    Array.isArray(expected) === Array.isArray(actual) &&
    wanted.length === got.size &&
    wanted.every(([key, value]) => isSameValue(value, got.get(key)))
  );
}
