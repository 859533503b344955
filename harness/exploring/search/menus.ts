/** Most random steps in a menu are refused, or change nothing. This finds those that do change something, and strings them together. */

import { Luck } from '../../core/luck.ts';
import { type Step, stepsOf } from '../aims/steps.ts';
import type { TriedInput } from '../surface.ts';
import { improvising, replaying } from '../values/choosers.ts';
import { type Chooser, type InputSlot, isMenuGate, MAX_COUNT, MORE, type Picked } from '../values/form.ts';
import type { InputSearch } from './search.ts';

const SAMPLES = 4;
const WALKS = 20;
const TRIES_IN_A_WALK = 12;
const MAX_STEPS = 8;

export async function walkMenus(search: InputSearch): Promise<void> {
  const gate = search.slots.find(isMenuGate);
  if (!gate) return;
  const { clues } = search.solution;
  const rounds = (attempt: TriedInput): Step[] =>
    stepsOf(attempt, clues).filter(({ picks }) => picks[0]?.value === MORE);
  const examples = new Map(
    search.allowed
      .flatMap(rounds)
      .reverse()
      .map((step) => [step.kind, step]),
  );
  const bare = [...examples.values()].filter(({ picks }) =>
    picks.every(({ slot, value }) => slot.kind === 'choice' && !slot.strays.has(value)),
  );
  const looks = [...new Map(bare.map(({ picks }) => [picks.map(({ value }) => value).join(), picks])).values()];
  await findInert(search, gate, looks.flat());
  const { inert, showing } = search.inertia;
  const replies = (kind: string): number =>
    new Set(
      search.sound
        .flatMap(rounds)
        .filter((step) => step.kind.split(' ')[0] === kind.split(' ')[0])
        .map(({ reply }) => reply),
    ).size;
  for (const { kind } of bare) if (inert.has(kind) && replies(kind) > 1) showing.add(kind);
  const closing = looks
    .filter((picks) =>
      bare.some(
        (step) =>
          step.picks.map(({ value }) => value).join() === picks.map(({ value }) => value).join() &&
          showing.has(step.kind),
      ),
    )
    .slice(0, 2)
    .flat();
  search.forgetAims();

  const opening = (attempt: TriedInput): Picked[] =>
    attempt.picks.slice(
      0,
      attempt.picks.findIndex(({ slot }) => slot === gate),
    );
  const walk = async (seed: string, start: Picked[], tries: number): Promise<TriedInput[]> => {
    const made: TriedInput[] = [];
    for (
      let [picks, at] = [start, 0];
      at < tries && picks.filter(({ slot }) => slot === gate).length < MAX_STEPS + start.length / 2;
      at++
    ) {
      const attempt = await search.peekAt(
        extending(picks, gate, improvising(`${seed} ${at}`, clues, 'plain'), closing),
      );
      const step = rounds(attempt)[picks.filter(({ slot }) => slot === gate).length];
      made.push(attempt);
      if (step && !inert.has(step.kind) && !attempt.outcome.trouble && search.doubts.open(attempt).length === 0)
        picks = [...picks, ...step.picks];
    }
    return made;
  };
  const starts = search.allowed.filter(({ picks }) => picks.some(({ slot }) => slot === gate)).map(opening);
  const active = [...examples.values()].filter(({ kind }) => !inert.has(kind));
  const filled = await Promise.all(
    active
      .slice(0, 4)
      .flatMap((step) => fillingsOf(search, step).map((picks) => search.peek([...(starts[0] ?? []), ...picks]))),
  );
  const full = filled.filter(
    (attempt) => !attempt.outcome.trouble && rounds(attempt).every(({ kind }) => !inert.has(kind)),
  );
  const walks = await Promise.all([
    ...Array.from({ length: WALKS }, (_, at) =>
      walk(`walk ${at}`, new Luck(`${at}`).oneOf(starts) ?? [], TRIES_IN_A_WALK),
    ),
    ...full.flatMap((attempt, at) =>
      Array.from({ length: TRIES_IN_A_WALK }, (_, more) =>
        walk(
          `full ${at} ${more}`,
          [...opening(attempt), ...rounds(attempt).flatMap(({ picks }) => picks)],
          more < 4 ? 4 : 1,
        ),
      ),
    ),
  ]);
  for (const attempt of [...filled, ...walks.flat()]) search.keep(attempt);
}

/** A step is inert if all the other replies stay the same without it. */
async function findInert(search: InputSearch, gate: InputSlot, looks: Picked[]): Promise<void> {
  const { clues } = search.solution;
  const samples = new Map<string, Promise<boolean>[]>();
  const ending = (picks: Picked[]): Picked[] =>
    picks.toSpliced(
      picks.findLastIndex(({ slot }) => slot === gate),
      0,
      ...looks,
    );
  for (const attempt of search.sound
    .toSorted((one, other) => other.picks.length - one.picks.length)
    .filter(({ picks }) => picks.length < 30))
    for (const [at, step] of stepsOf(attempt, clues).entries()) {
      const known = samples.get(step.kind) ?? [];
      if (step.picks[0]?.value !== MORE || known.length >= SAMPLES) continue;
      const tried = [attempt.picks, attempt.picks.filter((pick) => !step.picks.includes(pick))].map((picks) =>
        search.peek(ending(picks)),
      );
      const isSame = ([whole, cut]: TriedInput[]): boolean =>
        String(
          stepsOf(whole as TriedInput, clues)
            .toSpliced(at, 1)
            .map(({ reply }) => reply),
        ) === String(stepsOf(cut as TriedInput, clues).map(({ reply }) => reply));
      samples.set(step.kind, [...known, Promise.all(tried).then(isSame)]);
    }
  for (const [kind, verdicts] of samples)
    if ((await Promise.all(verdicts)).every(Boolean)) search.inertia.inert.add(kind);
}

/** A step taken as often as each small constant of the solution says, with new texts each time. */
function fillingsOf({ solution }: InputSearch, { picks }: Step): Picked[][] {
  const counts = solution.clues.numbers.filter((each) => Number.isInteger(each) && each > 2 && each <= MAX_COUNT);
  const round = picks.filter(({ slot }) => slot.kind !== 'text');
  return counts
    .sort((one, other) => other - one)
    .slice(0, 2)
    .map((length) => Array.from({ length }, () => round).flat());
}

/** These picks, then one round that is picked afresh, then the closing rounds. */
function extending(picks: Picked[], gate: InputSlot, fresh: Chooser, closing: Picked[]): Chooser {
  const [again, close] = [replaying(picks), replaying(closing)];
  return (slot, earlier, screen) => {
    if (earlier.length < picks.length) return again(slot, earlier, screen);
    const next = earlier.findIndex((pick, at) => at > picks.length && pick.slot === gate);
    if (next >= 0 || (slot === gate && earlier.length > picks.length))
      return close(slot, next < 0 ? [] : earlier.slice(next), screen);
    return slot === gate ? MORE : fresh(slot, earlier, screen);
  };
}
