/** Plants small faults in the solution, and finds an input that catches each. */
import pLimit from 'p-limit';
import { spread } from '../../core/spread.ts';
import { type SmallFault, smallFaultsIn } from '../../syntax/small-faults.ts';
import type { Exploring } from '../solution.ts';
import type { Behaviour, Input, Runnable, TriedInput } from '../surface.ts';
import { mostVaried } from './cover.ts';
import { differingAmong, differingOn, likeliestFor } from './hunt.ts';
import { type InputSearch, sizeOf } from './search.ts';
import { shrink } from './shrink.ts';

const MAX_FAULTS = 150;
const MAX_HUNTED = 80;
const MAX_CALLED = 240;
/** A fault that so many calls show says little about any of them. */
const COMMON = 30;
const TRIES_FOR_A_DOUBT = 6;
const SHRINKING_TRIES = 12;

export interface Hunted {
  fault: SmallFault;
  /** One of the assignment's own checks catches it. */
  isCaught: boolean;
  /** Inputs that catch it. Those that are in doubt are there only if no other does. */
  by: TriedInput[];
  /** Few inputs do. */
  isRare: boolean;
}

type Recorded = Input & { outcome: Behaviour };

/** The inputs to try on a faulty program, the most telling first, and for each open doubt some that have only that one. */
export interface FaultInputs {
  allowed: TriedInput[];
  doubtful: TriedInput[][];
  isFair(attempt: TriedInput): Promise<boolean>;
}

export function faultInputsOf(
  search: InputSearch,
  isFair: FaultInputs['isFair'],
  first: TriedInput[] = [],
): FaultInputs {
  const odd = search.sound
    .map((attempt) => ({ attempt, open: search.doubts.open(attempt) }))
    .filter(({ open }) => open.length === 1 && !open[0]?.isFirm);
  const kinds = [...new Set(odd.map(({ open }) => open[0]?.text))];
  return {
    isFair,
    allowed: [
      ...new Set([
        ...first,
        ...mostVaried(search, search.allowed, search.surface.kind === 'call' ? MAX_CALLED : MAX_HUNTED),
        ...search.allowed,
      ]),
    ],
    doubtful: kinds.map((text) =>
      mostVaried(
        search,
        odd.filter(({ open }) => open[0]?.text === text).map(({ attempt }) => attempt),
        4 * TRIES_FOR_A_DOUBT,
      ),
    ),
  };
}

/** `first` of the fault inputs are tried as they are. One that is found after those is made as small as it can be. */
export async function hunt(
  search: InputSearch,
  program: Runnable,
  line: string,
  { allowed, doubtful, isFair }: FaultInputs,
  first: number,
): Promise<Pick<Hunted, 'by' | 'isRare'>> {
  const test = differingOn(search, program, isFair);
  const smallest = (attempt: TriedInput): Promise<TriedInput> => shrink(search, attempt, test, SHRINKING_TRIES);
  // Calls cost so little that each can be tried, which shows in what different ways a fault is reached.
  const isCheap = search.surface.kind === 'call' && first > 0;
  const places = await differingAmong(
    search,
    program,
    allowed.slice(0, isCheap ? MAX_CALLED : first),
    isCheap ? COMMON : 2,
  );
  if (places.length > 0)
    return {
      by: places.map((at) => allowed[at] as TriedInput),
      isRare: places.length < (isCheap ? COMMON : 2) && places[0] !== 0,
    };
  const found = await test(likeliestFor(line, allowed.slice(isCheap ? MAX_CALLED : first)).slice(0, MAX_HUNTED));
  if (found) return { by: [await smallest(found)], isRare: true };
  const by: TriedInput[] = [];
  for (const some of doubtful) {
    const odd = await test(
      likeliestFor(line, some)
        .slice(0, TRIES_FOR_A_DOUBT)
        .sort((one, other) => sizeOf(one) - sizeOf(other)),
    );
    if (odd) by.push(await smallest(odd));
  }
  return { by, isRare: true };
}

export async function huntFaults(
  search: InputSearch,
  recorded: Recorded[],
  first: TriedInput[],
  { jobs, progress, isFair }: Pick<Exploring, 'jobs' | 'progress'> & Pick<FaultInputs, 'isFair'>,
): Promise<Hunted[]> {
  const { solution, surface, doubts } = search;
  const { grammar } = solution.language;
  const all = grammar ? (await Promise.all(solution.files.map((file) => smallFaultsIn(grammar, file)))).flat() : [];
  const isReached = ({ within }: SmallFault): boolean =>
    within === undefined || (surface.reaches?.has(within) ?? (surface.kind === 'keyboard' || within !== 'main'));
  const faults = spread(all.filter(isReached), MAX_FAULTS);
  const faultInputs = faultInputsOf(search, isFair, first);
  const advance = progress(faults.length);
  const hunted = await pLimit(jobs).map(faults, async (fault): Promise<Hunted[]> => {
    const program = await solution.changed([{ path: fault.place.file, text: fault.text }]);
    try {
      if (!program) return [];
      if ((await differingAmong(search, program, recorded)).length > 0)
        return [{ fault, isCaught: true, by: [], isRare: false }];
      return [
        { fault, isCaught: false, ...(await hunt(search, program, fault.place.text, faultInputs, first.length)) },
      ];
    } finally {
      await program?.close();
      advance();
    }
  });
  const found = hunted.flat().map((each) => ({ ...each, by: each.by.map((attempt) => search.keep(attempt)) }));
  // Code that only one kind of input needs was written for that kind.
  const needing = found.filter(
    ({ fault, by }) => fault.isOmission && by.every((attempt) => doubts.open(attempt).length > 0),
  );
  for (const { fault, open } of needing.map((each) => ({
    ...each,
    open: each.by.flatMap((attempt) => doubts.open(attempt)),
  }))) {
    // Code for zero may happen to run for negative numbers too, and an `else` may stand for one more option.
    const isForZero =
      !/[<>]|abs/.test(fault.place.text) && open.some(({ oddity }) => oddity === 'zero' || oddity === 'empty');
    for (const doubt of open.filter(({ oddity }) => oddity !== 'unlisted' && !(isForZero && oddity === 'negative'))) {
      // A tier that starts at some size goes on past it.
      const reach = doubt.slot?.kind === 'number' && doubt.slot.isSettled ? 1 : 2;
      doubts.settle(
        { ...doubt, size: reach * (doubt.size ?? 0) },
        `line ${fault.place.line} of your solution is there for that`,
      );
    }
  }
  return found;
}
