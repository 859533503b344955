/** The last tests of an input before students are held to it. */
import { CHANCES } from '../../authoring/goldens.ts';
import type { RunChance } from '../../session/session.ts';
import { type Behaviour, outcomesOn, type Runnable, type TriedInput, type Trouble } from '../surface.ts';
import { UNRUNNABLE } from '../trouble.ts';
import type { InputSearch } from './search.ts';

/** A run in another order is slow. Where no text is typed, a set that prints in any order shows in a few. */
const REORDERED = 4;
/** A set of two comes out alike in every second order, so a solution that has varied once is tried in this many more. */
const MORE_ORDERS = 12;
const VARIES: Trouble = { kind: 'varies', cause: 'varies', message: 'Its answer differs from run to run.' };
const UNSET: Trouble = {
  kind: 'nonsense',
  cause: 'unset',
  message: 'Its answer depends on a variable that is never set.',
};

/** Gives trouble to each input that the solution does not answer alike every time, or answers only by luck. */
export async function vet(search: InputSearch, attempts: TriedInput[], watched: Runnable | undefined): Promise<void> {
  const { surface } = search;
  const { program } = search.solution;
  const compare = async (
    other: Runnable | undefined,
    some: TriedInput[],
    chance: RunChance,
    troubleOf: (outcome: Behaviour) => Trouble | undefined,
  ): Promise<void> => {
    const sound = some.filter(({ outcome }) => !outcome.trouble);
    const outcomes = other ? await outcomesOn(surface, other, sound, chance) : [];
    for (const [at, outcome] of outcomes.entries()) {
      const own = (sound[at] as TriedInput).outcome;
      if (!surface.isAlike(own, outcome)) own.trouble = troubleOf(outcome);
    }
  };
  const [usual, reordered] = CHANCES as [RunChance, RunChance];
  const hasText = attempts.some(({ picks }) => picks.some(({ slot }) => slot.kind === 'text'));
  const first = attempts.slice(0, hasText ? undefined : REORDERED);
  await compare(program, first, reordered, () => VARIES);
  await compare(program, attempts.slice(first.length), { ...reordered, reordered: false }, () => VARIES);
  if ([...search.attempts, ...attempts].some(({ outcome }) => outcome.trouble === VARIES))
    for (let more = 0; more < MORE_ORDERS; more++)
      await compare(program, attempts, { ...reordered, seed: reordered.seed + more }, () => VARIES);
  // A sanitizer that cannot be built here shows nothing.
  await compare(watched, attempts, usual, ({ trouble }) =>
    trouble?.kind === 'crash' && trouble.cause !== UNRUNNABLE ? trouble : undefined,
  );
  await compare(await program.retrials?.find(({ doubt }) => doubt)?.prepare(), attempts, usual, () => UNSET);
}
