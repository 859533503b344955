/** Opens each way into a solution, and gathers inputs for it. */

import { programSpecs } from '../assignment/programs.ts';
import { inoperableAdvice } from '../authoring/inoperable.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { kept } from '../core/remember.ts';
import type { Submission } from '../core/submission.ts';
import type { Language } from '../languages/language.ts';
import { callSurfaces } from './calls/targets.ts';
import { keyboardSurface } from './keyboard/surface.ts';
import { isExplored } from './names.ts';
import { gather } from './search/gather.ts';
import { Rounding } from './search/rounding.ts';
import { InputSearch } from './search/search.ts';
import { vet } from './search/vet.ts';
import { type Exploring, openSolution, type Solution } from './solution.ts';
import { inputKey, type Runnable, type Surface, type TriedInput, Unexplorable } from './surface.ts';

export interface Skipped {
  what: string;
  why: string;
}

/** A surface whose inputs have been gathered. */
export interface Field {
  search: InputSearch;
  /** Whether an input may become a check. */
  isFair(attempt: TriedInput): Promise<boolean>;
  /** The solution as it crashes where it misuses memory. */
  watched: Runnable | undefined;
}

export interface ExploreJob extends Exploring {
  source: { submission: Submission; language: Language };
  /** Odd inputs need no evidence. */
  acceptsDoubtful?: boolean;
  /** Only these programs are explored, and only by what is typed to them. */
  keyboardsOf?: string[];
  /** Only functions are explored, whatever the program reads. */
  isForCalls?: boolean;
  /** These are games of chance, which are explored by playing them. */
  played?: string[];
}

/** Hands over each surface in turn, and gives what could not be explored. */
export async function forEachField(job: ExploreJob, use: (field: Field) => Promise<void>): Promise<Skipped[]> {
  const { assignment, source } = job;
  const skipped: Skipped[] = [];
  const skip = (what: string, why: string): void => void skipped.push({ what, why });
  const orSkip = async <Made>(what: string, work: () => Promise<Made>): Promise<Made | undefined> => {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof Unexplorable)) throw error;
      return void skip(what, error.message);
    }
  };
  for (const entry of job.keyboardsOf ?? programSpecs(assignment).keys()) {
    const checks = assignment.definition.checks.filter(
      (check) =>
        (check.entry ?? assignment.spec.entry) === entry &&
        kindOfCheck(check).judges === 'behaviour' &&
        !isExplored(check.id),
    );
    const isPlayed = job.played?.includes(entry) ?? false;
    const mayBeWhole =
      checks.length > 0 || job.isForCalls
        ? checks.some((check) => kindOfCheck(check).runs === 'main')
        : !assignment.definition.explore?.functions || assignment.definition.explore.inputs !== undefined;
    const solution = await openSolution(job, source, entry);
    const rounding = new Rounding(solution);
    try {
      const before = skipped.length;
      job.tell(`Finding out what ${entry} takes…`);
      const keyboard = mayBeWhole && !isPlayed ? await orSkip(entry, () => playable(job, solution)) : undefined;
      const isWhole = isPlayed || keyboard !== undefined || (checks.length > 0 && mayBeWhole);
      const calls = job.keyboardsOf
        ? []
        : await callSurfaces(assignment, solution, isWhole || skipped.length > before, skip);
      const surfaces = [...(keyboard ? [keyboard] : []), ...calls];
      if (surfaces.length === 0 && skipped.length === before && !isPlayed)
        skip(
          entry,
          'It reads no input, and has no function that can be called by itself. For a class, write one example of its use first.',
        );
      const [strict, watched] =
        surfaces.length > 0
          ? await Promise.all([solution.program.trappingOverflow?.(), solution.program.watchingMemory?.('none')])
          : [];
      if (surfaces.length > 0 && solution.program.trappingOverflow && !strict)
        skip(entry, 'It could not be watched for overflow. Check its largest answers yourself.');
      for (const surface of surfaces)
        await orSkip(surface.title, async () => {
          const search = new InputSearch(surface, solution, strict, job.acceptsDoubtful ?? false);
          job.tell(`Trying inputs on ${surface.title}…`);
          await gather(search);
          await refuseChance(search);
          await use({ search, isFair: fairnessOf(search, rounding), watched });
        });
    } finally {
      await Promise.all([rounding.close(), solution.program.close()]);
    }
  }
  return skipped;
}

function playable({ assignment, jobs }: ExploreJob, solution: Solution): Promise<Surface | undefined> {
  if (inoperableAdvice(solution.program))
    throw new Unexplorable('It uses something that the grader cannot operate, such as a window.');
  return keyboardSurface(assignment, solution, jobs);
}

async function refuseChance(search: InputSearch): Promise<void> {
  const drawing = search.sound.filter(({ outcome }) => outcome.hasDrawn).slice(0, 6);
  await vet(search, drawing, undefined);
  if (drawing.some(({ outcome }) => outcome.trouble?.kind === 'varies'))
    throw new Unexplorable(
      'It uses chance that the grader cannot steer, or a game of it could not be played to its end. Record your own with `grade record --new`.',
    );
}

/** It remembers, since each answer costs several runs. */
function fairnessOf(search: InputSearch, rounding: Rounding): (attempt: TriedInput) => Promise<boolean> {
  const ties = new Map<string, Promise<boolean>>();
  return async (attempt) =>
    !attempt.outcome.trouble && !(await kept(ties, inputKey(attempt), () => rounding.isTie(search, attempt)));
}
