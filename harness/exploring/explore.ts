/** Finds the inputs for an assignment from its solution. */
import { type ExploreJob, type Field, forEachField, type Skipped } from './fields.ts';
import { type Chosen, choose } from './search/choose.ts';
import { type Doubt, labelOf } from './search/doubts.ts';
import type { Hunted } from './search/faults.ts';
import { type InputSearch, sizeOf } from './search/search.ts';
import { firstWhere, shrink } from './search/shrink.ts';
import { tiesAmong } from './search/ties.ts';
import { inputKey, type Surface, type TriedInput } from './surface.ts';

const MOST_INPUTS = 24;

const MAX_BUGS = 5;

const TIE: Caution = {
  text: 'a tie that your solution settles by position',
  evidence: 'if the handout leaves that open, delete the check',
};

/** A kind of input that the handout may not allow. */
export interface Caution {
  text: string;
  /** Why it is kept all the same. */
  evidence?: string;
}

export interface Exploration {
  surface: Surface;
  entry: string;
  tried: number;
  kept: (Chosen & { cautions: Caution[] })[];
  /** How many inputs were found that are checks already. */
  known: number;
  faults: { planted: number; caught: number };
  /** One input for each kind that was left out for being in doubt. */
  leftOut: { attempt: TriedInput; doubt: Doubt; fault?: Hunted['fault'] }[];
  /** One input for each way in which the solution goes wrong. */
  bugs: { attempt: TriedInput; isInDoubt: boolean }[];
}

export async function exploreSolution(job: ExploreJob): Promise<{ explorations: Exploration[]; skipped: Skipped[] }> {
  const explorations: Exploration[] = [];
  const skipped = await forEachField(job, async (field) => void explorations.push(await exploreField(job, field)));
  return { explorations, skipped };
}

async function exploreField(job: ExploreJob, { search, isFair, watched }: Field): Promise<Exploration> {
  const { surface, solution } = search;
  job.tell('Planting faults in your solution, and choosing the inputs that catch them…');

  const { chosen, hunted } = await choose(search, {
    ...job,
    most: surface.most ?? MOST_INPUTS,
    isFair,
    watched,
  });
  const attempts = chosen.map(({ attempt }) => attempt);
  const earlier = new Set(surface.earlier.map(inputKey));
  const isNew = ({ attempt }: Chosen): boolean => !earlier.has(inputKey(attempt));
  const isCaught = ({ isCaught: already, by }: Hunted): boolean =>
    already || by.some((attempt) => attempts.includes(attempt));
  const ties = await tiesAmong(search, attempts);
  return {
    surface,
    entry: solution.spec.entry,
    kept: chosen
      .filter(isNew)
      .sort((one, other) => sizeOf(one.attempt) - sizeOf(other.attempt))
      .map((each) => ({
        ...each,
        cautions: [...cautionsOf(search, each.attempt), ...(ties.has(each.attempt) ? [TIE] : [])],
      })),
    known: chosen.filter((each) => !isNew(each)).length,
    faults: { planted: hunted.length, caught: hunted.filter(isCaught).length },
    leftOut: leftOutOf(
      search,
      hunted.filter((each) => !isCaught(each)),
    ),
    bugs: await bugsOf(search),
    tried: search.attempts.length,
  };
}

export function cautionsOf({ doubts }: InputSearch, attempt: TriedInput): Caution[] {
  const odd = doubts.of(attempt);
  const beyond = attempt.picks.flatMap(({ slot, value }) => {
    if (
      slot.kind !== 'number' ||
      slot.isGiven ||
      slot.isCount ||
      slot.recorded.length === 0 ||
      odd.some((doubt) => doubt.slot?.name === slot.name)
    )
      return [];
    const [low, high] = [Math.min(...slot.recorded), Math.max(...slot.recorded)];
    return Number(value) < low || Number(value) > high
      ? [
          `a number for ${labelOf(slot)} outside those of your own checks, which have ${low === high ? `only ${low}` : `${low} to ${high}`}`,
        ]
      : [];
  });
  return [
    ...odd.map(({ text }) => ({ text, evidence: doubts.meant.get(text) })),
    ...[...new Set(beyond)].map((text) => ({ text })),
  ];
}

function leftOutOf(search: InputSearch, missed: Hunted[]): Exploration['leftOut'] {
  const found = new Map<string, Exploration['leftOut'][number]>();
  const telling = missed.flatMap(({ fault, by }) => by.map((attempt) => ({ attempt, fault })));
  const others = search.sound.toSorted((one, other) => sizeOf(one) - sizeOf(other)).map((attempt) => ({ attempt }));
  for (const each of [...telling, ...others]) {
    const [doubt, ...more] = search.doubts.open(each.attempt);
    if (doubt && more.length === 0 && !found.has(doubt.text)) found.set(doubt.text, { ...each, doubt });
  }
  return [...found.values()];
}

export async function bugsOf(search: InputSearch): Promise<Exploration['bugs']> {
  const { doubts } = search;
  // What is no option, or is no text at all, is typed only to see what happens.
  const isHonest = (attempt: TriedInput): boolean =>
    doubts
      .of(attempt)
      .every(({ oddity, slot }) => oddity !== 'unlisted' && !(oddity === 'empty' && slot?.kind === 'text'));
  const troubled = search.attempts
    .filter((attempt) => attempt.outcome.trouble && attempt.outcome.trouble.kind !== 'unfit' && isHonest(attempt))
    .sort((one, other) => doubts.open(one).length - doubts.open(other).length || sizeOf(one) - sizeOf(other));
  const causes = [
    ...new Map(troubled.toReversed().map((attempt) => [attempt.outcome.trouble?.cause, attempt])).values(),
  ].sort((one, other) => troubled.indexOf(one) - troubled.indexOf(other));
  const bugs: Exploration['bugs'] = [];
  for (const found of causes.slice(0, MAX_BUGS)) {
    const attempt = await shrink(
      search,
      found,
      firstWhere(() => true),
      found.outcome.trouble?.kind === 'hang' ? 2 : 16,
      1,
    );
    bugs.push({ attempt, isInDoubt: doubts.of(attempt).length > 0 });
  }
  return bugs;
}
