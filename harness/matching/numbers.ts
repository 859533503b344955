/** What a comma between digits is: as in 1,045.5, as in 4,67, or as in the list 100,200. */
export type Commas = 'grouping' | 'decimal' | 'separating';

const FRACTION = '(?:\\.\\d+)?|(?<![\\p{L}\\d.])\\.\\d+';
const DIGITS: Record<Commas, string> = {
  grouping: `(?:(?<!\\d,)\\d{1,3}(?:,\\d{3})+(?!,?\\d)|\\d+)${FRACTION}`,
  decimal: `(?:[1-9]\\d{0,2}(?:[.\\u00A0\\u202F]\\d{3})+(?!\\d)|\\d+),\\d+(?!,?\\d)|[1-9]\\d{0,2}(?:\\.\\d{3})+(?!\\d)|\\d+${FRACTION}`,
  separating: `\\d+${FRACTION}`,
};

/** The source of a pattern for one number. A hyphen between digits, or in a rule of hyphens, is no sign. */
export function numberPattern(commas: Commas): string {
  return `(?:(?<![\\d\\-)%])[-−]\\p{Sc}?)?(?:${DIGITS[commas]})(?:[eE][-+]?\\d{1,3}(?!\\d))?`;
}

/** A number as code would write it. */
export function plainNumber(text: string, commas: Commas = 'grouping'): string {
  const plain = text.replace('−', '-').replace(/[\s\p{Sc}]/gu, '');
  if (commas !== 'decimal') return plain.replaceAll(',', '');
  return /,|^-?[1-9]\d{0,2}(\.\d{3})+$/.test(plain) ? plain.replaceAll('.', '').replace(',', '.') : plain;
}

const NUMBER = new RegExp(numberPattern('grouping'), 'gu');

/** The numbers in a text, without their signs. `$1,045.00` is 1045. */
export function numbersIn(text: string): number[] {
  return (text.match(NUMBER) ?? []).map((number) => Math.abs(Number(plainNumber(number))));
}

/** Within a tolerance, absolute or relative. */
export function isWithin(wanted: number, got: number, tolerance: number): boolean {
  return (
    Object.is(wanted, got) ||
    (Number.isFinite(wanted) && Math.abs(wanted - got) <= tolerance * Math.max(1, Math.abs(wanted)) * (1 + 1e-9))
  );
}
