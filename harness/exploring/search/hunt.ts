/** Looks for an input that tells a changed program from the solution. */
import { signedNumbersIn } from '../clues.ts';
import type { Behaviour, Input, Runnable, TriedInput } from '../surface.ts';
import type { InputSearch } from './search.ts';
import type { Tester } from './shrink.ts';

const MAX_BREAKS = 3;

/** Where the first inputs stand on which the program differs. It is tried no further once it hangs or keeps crashing, which is slow. */
export async function differingAmong(
  { surface }: InputSearch,
  program: Runnable,
  attempts: (Input & { outcome: Behaviour })[],
  most: number = 1,
): Promise<number[]> {
  const places: number[] = [];
  let [at, breaks] = [0, 0];
  for await (const outcome of surface.replay(program, attempts)) {
    if (!surface.isAlike((attempts[at] as TriedInput).outcome, outcome)) places.push(at);
    breaks += Number(outcome.trouble?.kind === 'crash');
    if (places.length >= most || outcome.trouble?.kind === 'hang' || breaks >= MAX_BREAKS) break;
    at++;
  }
  return places;
}

/** An input that is not fair is passed over. */
export function differingOn(
  search: InputSearch,
  program: Runnable,
  isFair: (attempt: TriedInput) => Promise<boolean>,
): Tester {
  return async (candidates) => {
    for (let rest = candidates; rest.length > 0; ) {
      const [at = -1] = await differingAmong(search, program, rest);
      if (at < 0 || (await isFair(rest[at] as TriedInput))) return rest[at];
      rest = rest.slice(at + 1);
    }
    return undefined;
  };
}

/** Inputs whose numbers, or whose answers' numbers, lie next to those of a line of source come first. */
export function likeliestFor(line: string, attempts: TriedInput[]): TriedInput[] {
  const constants = signedNumbersIn(line).filter((number) => Math.abs(number) > 2);
  const isNear = ({ lines, outcome }: TriedInput): boolean =>
    [...lines, ...outcome.replies]
      .flatMap((text) => [...signedNumbersIn(text), text.length])
      .some((number) => constants.some((constant) => Math.abs(number - constant) <= 1));
  const near = constants.length > 0 ? attempts.filter(isNear).slice(0, 30) : [];
  return [...new Set([...near, ...attempts])];
}
