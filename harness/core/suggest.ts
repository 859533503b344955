import { distance } from 'fastest-levenshtein';

/** A sentence that offers the nearest known name, with a space before it, or nothing if none is near. */
export function didYouMean(typed: string, known: readonly string[]): string {
  const plain = (name: string): string => name.toLowerCase().replace(/[^a-z0-9]/g, '');
  const gap = (name: string): number =>
    plain(typed).length > 2 && plain(name).startsWith(plain(typed)) ? 1 : distance(plain(typed), plain(name));
  const [nearest] = known.toSorted((a, b) => gap(a) - gap(b));
  return nearest !== undefined && gap(nearest) <= Math.max(2, typed.length / 3) ? ` Did you mean "${nearest}"?` : '';
}
