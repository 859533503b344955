const NUMBER = /(?<![\d.,])\d{1,3}(?:,\d{3})+(?:\.\d+)?(?!\d)|\d+(?:\.\d+)?/g;

/** The numbers in a text, without their signs. `$1,045.00` is 1045. */
export function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => Number(number.replaceAll(',', '')));
}

/** Within a tolerance, absolute or relative. */
export function isWithin(wanted: number, got: number, tolerance: number): boolean {
  return (
    Object.is(wanted, got) ||
    (Number.isFinite(wanted) && Math.abs(wanted - got) <= tolerance * Math.max(1, Math.abs(wanted)) * (1 + 1e-9))
  );
}
