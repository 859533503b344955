/** Finds the inputs on which the solution picks among equals, as the first of two longest words. */
import { hasSteps } from '../aims/all.ts';
import type { TriedInput } from '../surface.ts';
import type { Picked } from '../values/form.ts';
import type { InputSearch } from './search.ts';

/** Where the order changes more answers than this, it is what the program is about. */
const MOST_TIES = 0.6;

export async function tiesAmong(search: InputSearch, attempts: TriedInput[]): Promise<Set<TriedInput>> {
  const pairs = await Promise.all(
    attempts
      .filter((attempt) => !hasSteps(attempt))
      .map((attempt) => ({ attempt, picks: backwards(attempt.picks) }))
      .filter(({ attempt, picks }) => picks.some(({ value }, at) => value !== attempt.picks[at]?.value))
      .map(async ({ attempt, picks }) => ({ attempt, mirror: await search.peek(picks) })),
  );
  const answerOf = ({ outcome }: TriedInput): string => outcome.replies.join('');
  const answered = pairs.filter(({ mirror }) => !mirror.outcome.trouble && search.doubts.open(mirror).length === 0);
  const changed = answered.filter(({ attempt, mirror }) => answerOf(attempt) !== answerOf(mirror));
  // In a tie the answer is another of the values. A count or a verdict that changes is none.
  const picksAnother = ({ attempt, mirror }: (typeof pairs)[number]): boolean => {
    const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
    const [given, own] = [words(attempt.picks.map(({ value }) => value).join(' ')), words(answerOf(attempt))];
    return words(answerOf(mirror)).every((word) => own.includes(word) || given.includes(word));
  };
  const isAboutOrder = changed.length > MOST_TIES * answered.length || !changed.every(picksAnother);
  return new Set(isAboutOrder ? [] : changed.map(({ attempt }) => attempt));
}

/** Each list, and the words of each text, from the other end. */
function backwards(picks: Picked[]): Picked[] {
  return picks.map((pick) => {
    const { slot } = pick;
    if ((slot.kind === 'choice' && slot.gate) || (slot.kind === 'number' && slot.isCount)) return pick;
    const list = picks.filter((each) => each.slot === slot);
    const { value } = list.at(-1 - list.indexOf(pick)) as Picked;
    return { ...pick, value: slot.kind === 'text' ? value.split(' ').reverse().join(' ') : value };
  });
}
