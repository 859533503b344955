/** A value for the program to draw, and the range that it draws from. Both ends are included. */
export interface ForcedDraw {
  value: number;
  from: number;
  to: number;
}

/** The largest draw of C's `rand` and, without its sign, of Java's `nextInt`. */
export const LARGEST_INTEGER = 2 ** 31 - 1;

/** Near each end of a value's part of the range. A fair formula gives the value at both. */
export const EDGES = [0.06, 0.94] as const;

/** The number from 0 up to 1 that gives this value, whether the program scales its draw or takes a remainder. */
export function drawFor({ value, from, to, edge = 0.5 }: ForcedDraw & { edge?: number }): number {
  if (![value, from, to].every(Number.isInteger) || value < from || value > to)
    throw new RangeError(`a scenario forced ${value}, which is not a whole number from ${from} to ${to}`);
  const [size, offset] = [to - from + 1, value - from];
  const scaled = (offset + edge) / size;
  const whole = Math.floor((scaled * LARGEST_INTEGER) / size) * size + offset;
  const both = (whole + 0.5) / LARGEST_INTEGER;
  return Math.floor(both * size) === offset ? both : scaled;
}
