/** What shows, without planting a fault, that an odd kind of input is meant. */
import { quoted } from '../../core/answers.ts';
import { hasSteps } from '../aims/all.ts';
import { signedNumbersIn, wordsIn } from '../clues.ts';
import type { TriedInput } from '../surface.ts';
import { asksForAnyNumber, asksForItems, namesNegative } from '../values/cues.ts';
import type { InputSlot, NumberSlot, Picked } from '../values/form.ts';
import { ownWordsIn } from './answers.ts';
import { doubtAbout } from './doubts.ts';
import { type InputSearch, sizeOf } from './search.ts';
import { firstWhere, shrink } from './shrink.ts';

const SHIFTS = [6, 40];
const SAMPLES = 4;
const SHRINKING_TRIES = 20;
/** A solution that asks what kind a character is expects other kinds than letters. */
const SORTS_CHARACTERS = /is_?(alpha|letter|alnum|digit|punct)|a-z|[<>]=? ?['"][azAZ]['"]|punctuation/i;

/** What holds before any search: the instructor's own runs, the prompts, and how the solution treats a few inputs. */
export async function presume(search: InputSearch): Promise<void> {
  const { doubts, surface } = search;
  const numbers = search.slots.filter(
    (slot): slot is NumberSlot => slot.kind === 'number' && !slot.isCount && !slot.isGiven,
  );
  const endsAtNegative = search.slots.some(
    (slot) => slot.kind === 'choice' && slot.gate === 'list' && Number(slot.keys[1]) < 0 && Number(slot.keys[1]) > -10,
  );
  const hasFarEnd = search.slots.some(
    (slot) => slot.kind === 'choice' && slot.gate === 'list' && Number(slot.keys[1]) <= -10,
  );
  const bare = numbers.filter(
    ({ cue, isSettled }) => (asksForAnyNumber(cue) || hasFarEnd) && !isSettled && !endsAtNegative,
  );
  if (bare.length > 0 && (await isIndifferentToSign(search, numbers)))
    for (const slot of bare)
      doubts.settle(doubtAbout(slot, 'negative'), 'your solution treats them like any other number');
  for (const slot of numbers)
    if (namesNegative(slot.cue) && !endsAtNegative)
      doubts.settle(doubtAbout(slot, 'negative'), 'the prompt names them');

  for (const slot of search.slots) {
    if (slot.kind === 'choice')
      for (const oddity of slot.strays.values())
        if (oddity === 'other case') doubts.settle(doubtAbout(slot, oddity), 'your solution takes either case');
    const isLength = slot.kind === 'number' && slot.isCount;
    if (
      surface.kind === 'call' &&
      (isLength || slot.kind === 'text') &&
      !asksForItems(slot.cue) &&
      (await extendsToEmpty(search, slot))
    )
      doubts.settle(doubtAbout(slot, 'empty'), 'your solution has an answer for it');
    if (slot.kind !== 'text') continue;
    if (slot.extent === 'line')
      for (const oddity of ['punctuation', 'digits', 'double spaces', 'outer spaces'] as const)
        if (await isPassedOver(search, slot, oddity))
          doubts.settle(doubtAbout(slot, oddity), 'your solution copes with them');
    if (await isPassedOver(search, slot, 'capitals'))
      doubts.settle(doubtAbout(slot, 'capitals'), 'your solution copes with them');
  }
}

function plainOnes(search: InputSearch, holds: (pick: Picked) => boolean): TriedInput[] {
  return search.sound
    .filter((attempt) => attempt.picks.some(holds) && search.doubts.of(attempt).length === 0)
    .slice(0, SAMPLES);
}

/** Whether moving all the numbers down past zero changes the answer just as moving them up does. */
async function isIndifferentToSign(search: InputSearch, slots: NumberSlot[]): Promise<boolean> {
  const moves = ({ slot }: Picked): boolean => slots.includes(slot as NumberSlot);
  const bases = plainOnes(search, moves).filter(
    (attempt) => attempt.picks.filter(moves).length > 1 && !hasSteps(attempt),
  );
  const verdicts = await Promise.all(
    bases.flatMap(({ picks }) =>
      SHIFTS.map(async (shift) => {
        const far = shift + 2 * Math.ceil(Math.max(...picks.filter(moves).map(({ value }) => Number(value))) / 2);
        const attempts = await Promise.all(
          [-far, 0, far].map((by) =>
            search.peek(
              picks.map((pick) =>
                moves(pick) ? { ...pick, value: String(Number((Number(pick.value) + by).toFixed(2))) } : pick,
              ),
            ),
          ),
        );
        if (attempts.some(({ outcome }) => outcome.trouble)) return false;
        const [low = [], middle = [], high = []] = attempts.map(({ outcome }) =>
          signedNumbersIn(outcome.replies.join('\n')),
        );
        return (
          low.length === middle.length &&
          middle.every((value, at) => Math.abs((low[at] ?? 0) + (high[at] ?? 0) - 2 * value) < 0.21)
        );
      }),
    ),
  );
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** A place in a list, such as that of its largest item, is no answer for an empty one, though a solution may happen to give it. */
async function extendsToEmpty(search: InputSearch, slot: InputSlot): Promise<boolean> {
  const [base] = plainOnes(search, (pick) => pick.slot === slot);
  if (!base || slot.kind === 'text')
    return (
      slot.kind === 'text' &&
      slot.extent !== 'letter' &&
      base?.picks.filter((pick) => pick.slot.kind === 'text').length === 1
    );
  const withLength = (value: string, { picks }: TriedInput): Promise<TriedInput> =>
    search.peek(picks.map((pick) => (pick.slot === slot ? { ...pick, value } : pick)));
  const [empty, ...single] = await Promise.all([
    withLength('0', base),
    ...search.allowed.slice(0, 12).map((attempt) => withLength('1', attempt)),
  ]);
  return single.some(({ outcome }) => String(outcome.replies) !== String(empty?.outcome.replies));
}

const ODD_TWINS = {
  capitals: (text: string): string => text.toUpperCase(),
  punctuation: (text: string): string => `${text}!`,
  digits: (text: string): string => `${text}7`,
  'double spaces': (text: string): string => text.replace(' ', '  '),
  'outer spaces': (text: string): string => ` ${text} `,
};

/** Whether the solution copes with an odd text. It must give the same answer but for letter case and spacing, unless it sorts characters. */
async function isPassedOver(search: InputSearch, slot: InputSlot, oddity: keyof typeof ODD_TWINS): Promise<boolean> {
  const isUnmoved = !(
    SORTS_CHARACTERS.test(search.solution.clues.source) &&
    (oddity === 'punctuation' || oddity === 'digits')
  );
  const bases = plainOnes(search, (pick) => pick.slot === slot && ODD_TWINS[oddity](pick.value) !== pick.value);
  const twins = await Promise.all(
    bases.map(({ picks }) =>
      search.peek(picks.map((pick) => (pick.slot === slot ? { ...pick, value: ODD_TWINS[oddity](pick.value) } : pick))),
    ),
  );
  const gist = ({ outcome }: TriedInput): string => outcome.replies.join('\n').toLowerCase().replace(/\s/g, '');
  return (
    bases.length > 0 &&
    twins.some(({ outcome }) => !outcome.trouble) &&
    twins.every((twin, at) =>
      twin.outcome.trouble
        ? twin.outcome.trouble.kind === 'unfit'
        : !isUnmoved || gist(twin) === gist(bases[at] as TriedInput),
    )
  );
}

/** A message that only odd inputs reach was written for them. */
export async function settleByMessages(search: InputSearch): Promise<void> {
  const { doubts, solution } = search;
  const wordsOf = (attempt: TriedInput): string[] =>
    ownWordsIn(attempt.outcome.replies.join('\n'), attempt, solution.clues).filter((word) => word.length > 1);
  const plain = search.sound.filter((attempt) => doubts.of(attempt).length === 0);
  if (plain.length === 0) return;
  const usual = new Set(plain.flatMap(wordsOf));
  // An ending that the solution puts on words stands alone where a word is empty.
  const endings = plain
    .filter(({ picks }) => picks.some(({ slot }) => slot.kind === 'text'))
    .flatMap(({ outcome }) => wordsIn(outcome.replies.join(' ')));
  const isFresh = (word: string): boolean =>
    !usual.has(word) && endings.filter((other) => other.endsWith(word) || other.startsWith(word)).length < 3;
  const odd = search.sound
    .map((attempt) => ({
      attempt,
      count: doubts.of(attempt).length,
      word: wordsOf(attempt).find(isFresh),
    }))
    .filter(({ attempt, word }) => word !== undefined && doubts.of(attempt).every(({ isFirm }) => !isFirm))
    .sort((one, other) => one.count - other.count || sizeOf(one.attempt) - sizeOf(other.attempt));
  for (const { attempt, count, word = '' } of odd) {
    // Several doubts at once are settled only by a message that needs them all.
    const isReached = count > 1 && search.allowed.some((other) => wordsOf(other).includes(word));
    if (isReached || doubts.open(attempt).every(({ text }) => doubts.meant.has(text))) continue;
    const needed =
      count > 1
        ? search.keep(
            await shrink(
              search,
              attempt,
              firstWhere((other) => wordsOf(other).includes(word)),
              SHRINKING_TRIES,
            ),
          )
        : attempt;
    const line =
      needed.outcome.replies
        .join('\n')
        .split('\n')
        .find((each) => each.toLowerCase().includes(word)) ?? '';
    for (const doubt of doubts.open(needed)) doubts.settle(doubt, `your solution answers ${quoted(line)}`);
  }
}
