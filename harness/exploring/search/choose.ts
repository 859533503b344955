/** Chooses the few inputs that become checks. */
import { type Aim, aim, WEIGHT } from '../aims/aim.ts';
import type { Exploring } from '../solution.ts';
import { inputKey, outcomesOn, type Runnable, type TriedInput } from '../surface.ts';
import { type Cover, covering, dullnessAmong } from './cover.ts';
import { type Hunted, huntFaults } from './faults.ts';
import type { InputSearch } from './search.ts';
import { firstWhere, shrink } from './shrink.ts';
import { vet } from './vet.ts';

const SHRINKING_TRIES = 12;
const MAX_VETTINGS = 4;

export interface Chosen {
  attempt: TriedInput;
  reason: string;
}

export interface Choice {
  chosen: Chosen[];
  hunted: Hunted[];
}

export interface ChoosingTools extends Pick<Exploring, 'jobs' | 'progress'> {
  most: number;
  isFair(attempt: TriedInput): Promise<boolean>;
  /** The solution as it crashes where it misuses memory. */
  watched: Runnable | undefined;
}

export async function choose(search: InputSearch, tools: ChoosingTools): Promise<Choice> {
  const { surface, solution } = search;
  const { isFair } = tools;
  const outcomes = await outcomesOn(surface, solution.program, surface.recorded);
  const recorded = surface.recorded.flatMap((input, at) =>
    outcomes[at] && !outcomes[at].trouble ? [{ ...input, outcome: outcomes[at], picks: [] }] : [],
  );
  const reached = recorded.flatMap((each) =>
    search
      .aimsOf(each)
      .filter(({ weight }) => weight === WEIGHT.message)
      .map(({ id }) => id),
  );
  const taken = new Set(recorded.map(({ lines }) => String(lines)));

  let hunted: Hunted[] = [];
  const faultAims = (attempt: TriedInput): Aim[] => catchAims(attempt, hunted, solution.files.length > 1);
  const aimsOf = (attempt: TriedInput): Aim[] => [...search.aimsOf(attempt), ...faultAims(attempt)];
  const smallest = new Set<TriedInput>();
  const select = async (): Promise<Cover[]> => {
    const refused = new Set<TriedInput>();
    const covers: Cover[] = [];
    const candidates = search.allowed.filter(({ lines }) => !taken.has(String(lines)));
    for (const cover of covering(candidates, aimsOf, reached, (attempt) => refused.has(attempt))) {
      if (covers.length >= tools.most) break;
      if (await isFair(cover.attempt)) covers.push(cover);
      else refused.add(cover.attempt);
    }
    const dullnessOf = dullnessAmong(search.allowed);
    const shrunk = await Promise.all(
      covers.map((cover) =>
        smallest.has(cover.attempt) || faultAims(cover.attempt).length > 0
          ? cover.attempt
          : shrinkFor(cover, dullnessOf),
      ),
    );
    const seen = new Set(covers.map(({ attempt }) => inputKey(attempt)));
    return covers.map((cover, at) => {
      const small = shrunk[at] as TriedInput;
      const attempt = seen.has(inputKey(small)) ? cover.attempt : search.keep(small);
      seen.add(inputKey(attempt));
      smallest.add(attempt);
      return { ...cover, attempt };
    });
  };
  const shrinkFor = ({ attempt, job }: Cover, dullnessOf: (attempt: TriedInput) => number): Promise<TriedInput> => {
    const doesJob = (other: TriedInput): boolean => {
      if (dullnessOf(other) > dullnessOf(attempt) + 0.1) return false;
      const ids = new Set(search.aimsOf(other).map(({ id }) => id));
      return job.every(({ id }) => ids.has(id)) && !taken.has(String(other.lines));
    };
    return shrink(
      search,
      attempt,
      firstWhere(async (other) => doesJob(other) && (await isFair(other))),
      SHRINKING_TRIES,
    );
  };

  let covers = await select();
  hunted = await huntFaults(
    search,
    recorded,
    covers.map(({ attempt }) => attempt),
    tools,
  );
  const vetted = new Set<TriedInput>();
  for (let round = 0; round < MAX_VETTINGS; round++) {
    covers = await select();
    const fresh = covers.map(({ attempt }) => attempt).filter((attempt) => !vetted.has(attempt));
    await vet(search, fresh, tools.watched);
    for (const attempt of fresh) vetted.add(attempt);
    if (covers.every(({ attempt }) => !attempt.outcome.trouble)) break;
  }
  const sound = covers.map(({ attempt }) => attempt).filter(({ outcome }) => !outcome.trouble);
  return { chosen: sound.map((attempt) => ({ attempt, reason: reasonFor(attempt, sound, aimsOf) })), hunted };
}

/** The weightiest aim among those that the fewest other inputs reach. */
function reasonFor(attempt: TriedInput, all: TriedInput[], aimsOf: (attempt: TriedInput) => Aim[]): string {
  const others = all.filter((other) => other !== attempt).map((other) => new Set(aimsOf(other).map(({ id }) => id)));
  const worth = ({ id, weight }: Aim): number =>
    Math.min(weight, id.startsWith('fault') ? weight : 100) / (1 + others.filter((ids) => ids.has(id)).length) ** 2;
  return aimsOf(attempt)
    .filter(({ reason }) => reason !== '')
    .reduce((best, aim) => (worth(aim) > worth(best) ? aim : best)).reason;
}

/** Inputs that catch the same rare faults take the same way through the solution, so each mixture of them is worth having. */
function catchAims(attempt: TriedInput, hunted: Hunted[], namesFile: boolean): Aim[] {
  const caught = hunted.flatMap((each, at) => (each.by.includes(attempt) ? [{ ...each, at }] : []));
  const rare = caught.filter(({ isRare, by }) => isRare && by.length > 1);
  return [
    ...caught.map(({ fault: { summary, place }, isRare, by, at }) => ({
      id: `fault ${at}`,
      weight: WEIGHT.fault + Number(/^`[<>=]/.test(summary)) - by.length,
      reason: isRare ? `catches ${summary} on line ${place.line}${namesFile ? ` of ${place.file}` : ''}` : '',
    })),
    ...rare.map(({ at }) =>
      aim(WEIGHT.answer / Math.sqrt(rare.length), '', `with ${attempt.picks.length} values, fault ${at}`),
    ),
    ...(rare.length > 0 ? [aim(WEIGHT.boundary, '', `together ${rare.map(({ at }) => at)}`)] : []),
  ];
}
