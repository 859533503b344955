/** How the numbers of a list stand to each other. Each completes "numbers …". */
export function patternsIn(values: number[]): string[] {
  if (values.length < 2) return [];
  if (values.every((value) => value === values[0])) return ['all equal'];
  const steps = values.slice(1).map((value, at) => Math.sign(value - (values[at] as number)));
  const moves = steps.map((step) => '-=+'[step + 1]).join('');
  const extreme = (name: string, best: number): string[] => {
    const [first, last] = [values.indexOf(best), values.lastIndexOf(best)];
    const place = first === 0 ? 'first' : first === values.length - 1 ? 'last' : 'in the middle';
    return [first < last ? `with the ${name} more than once` : `with the ${name} ${place}`];
  };
  const runs = (sign: string): (string | false)[] => {
    const lengths = moves.split(new RegExp(`[^${sign}]`)).map(({ length }) => length);
    const [longest, kind] = [Math.max(...lengths), { '+': 'rise', '-': 'fall', '=': 'run of equals' }[sign]];
    return [
      lengths.filter(Boolean).length > 1 && `with more than one ${kind}`,
      lengths.length > 1 &&
        longest > 1 &&
        `with their longest ${kind} ${lengths.at(-1) === longest ? 'last' : 'before the end'}`,
    ];
  };
  const sum = values.reduce((total, value) => total + value);
  return [
    ...extreme('largest', Math.max(...values)),
    ...extreme('smallest', Math.min(...values)),
    values.length > 2 &&
      (!moves.includes('-') ? 'in rising order' : !moves.includes('+') ? 'in falling order' : 'in no order'),
    moves.includes('=') && 'with two equal neighbours',
    /\+=|=\+/.test(moves) && 'with a tie in a rise',
    /-=|=-/.test(moves) && 'with a tie in a fall',
    values.some((value, at) => values.indexOf(value) < at && values[at - 1] !== value) && 'with a repeat further on',
    values.length > 2 && values.includes(sum / values.length) && 'with one equal to their mean',
    ...['+', '-', '='].flatMap(runs),
    /\+=+-/.test(moves) && 'with a flat top',
    /-=+\+/.test(moves) && 'with a flat bottom',
    /===/.test(moves) && 'with four equal in a row',
    /\+-.*\+-/.test(moves) && 'that rise and fall more than once',
  ].filter((each) => each !== false);
}

/** The same for their signs and sizes. */
export function signsIn(values: number[]): string[] {
  const negatives = values.filter((value) => value < 0).length;
  const asText = values.map(String).sort().join() !== values.toSorted((one, other) => one - other).join();
  return [
    negatives === values.length ? 'all negative' : negatives > 0 ? 'of both signs' : 'none negative',
    negatives > 0 &&
      negatives < values.length &&
      values.reduce((sum, value) => sum + value) < 0 &&
      'that add up to less than zero',
    values.includes(0) && (values.every((value) => value === 0) ? 'all zero' : 'with a zero'),
    negatives === 0 && asText && 'with different numbers of digits',
    values.length > 1 && values.every((value) => value % 2 === 0) && 'all even',
    values.length > 1 && values.every((value) => Math.abs(value % 2) === 1) && 'all odd',
    values.some((value) => value % 2 === -1) && 'with an odd negative one',
    values.every((value) => Math.abs(value) >= 50) &&
      (values.every((value) => Math.abs(value) > 1000)
        ? `all ${negatives > 0 ? 'far from zero' : 'above 1000'}`
        : 'all large'),
  ].filter((each) => each !== false);
}

/** Where one number stands among others. It completes "a number …". */
export function placeAmong(value: number, others: number[]): string {
  const [least, most] = [Math.min(...others), Math.max(...others)];
  if (value < least || value > most) return value < least ? 'below all the others' : 'above all the others';
  const [first, last] = [others.indexOf(value), others.lastIndexOf(value)];
  if (first < 0) {
    const below = others.filter((other) => other < value).length;
    return below === 1
      ? 'just past the smallest'
      : below === others.length - 1
        ? 'just short of the largest'
        : 'between the others';
  }
  if (first < last) return 'that the others hold more than once';
  return `equal to the ${first === 0 ? 'first' : first === others.length - 1 ? 'last' : 'middle'} of the others`;
}

/** Each value's place among the different ones, from 0. */
export function ranksOf(values: number[]): number[] {
  const sorted = [...new Set(values)].sort((one, other) => one - other);
  return values.map((value) => sorted.indexOf(value));
}

/** Every way in which so many numbers can be ordered, with ties. */
export function orderingsOf(count: number): number[][] {
  const all = Array.from({ length: count ** count }, (_, index) =>
    Array.from({ length: count }, (_, at) => Math.floor(index / count ** at) % count),
  );
  return all.filter((values) => ranksOf(values).join() === values.join());
}
