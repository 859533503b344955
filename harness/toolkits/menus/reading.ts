/** Reads meaning out of console text whose wording is not known. */

/** Patterns for one thing that a program may offer or ask for, the surest first. */
export type Meaning = RegExp | RegExp[];
export type Meanings<Name extends string = string> = Record<Name, Meaning>;

/** The meaning that fits a text best: by the surest pattern, then by the earliest match. */
export function bestMeaning<Name extends string>(
  text: string,
  meanings: Meanings<Name>,
): { name: Name; cost: number } | undefined {
  const fits = (Object.keys(meanings) as Name[]).flatMap((name) =>
    [meanings[name]].flat().flatMap((pattern, rank) => {
      const at = text.search(pattern as RegExp);
      return at < 0 ? [] : [{ name, cost: rank * 1000 + at }];
    }),
  );
  return fits.sort((a, b) => a.cost - b.cost)[0];
}
