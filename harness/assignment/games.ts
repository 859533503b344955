/** Finds the programs whose transcripts are played step by step: those with menus, chance or restarts. */
import { existsSync } from 'node:fs';
import { type KeptChance, usesChance } from '../chance/kept.ts';
import { chanceBehind, Game, type GameCheck, gameName, recordingOf } from '../checks/games.ts';
import { type Check, kindOfCheck } from '../checks/registry.ts';
import { cachedValue } from '../core/cached-value.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { groupBy } from '../core/remember.ts';
import { fingerprintOf } from '../core/submission.ts';
import { mayDraw } from '../languages/may-draw.ts';
import type { Program } from '../languages/program.ts';
import { languageOfFile } from '../languages/registry.ts';
import { hasMenus } from '../playing/steps.ts';
import { digestOfRun, type KeptProbes, probesBeside, readProbes } from '../wording/probes.ts';
import { namedFiles } from './files.ts';
import type { Assignment } from './load.ts';
import { solutionOf } from './reference.ts';

export interface GameSources {
  checks?: Check[];
  probes?: KeptProbes;
  /** By a check's id, the chance of a transcript that was recorded without its draws. */
  found?: Map<string, KeptChance>;
}

/** The checks that could be part of a game, by the name of their program. */
export function playableChecks(
  assignment: Assignment,
  checks: Check[] = assignment.definition.checks,
): Map<string, GameCheck[]> {
  const all = checks.flatMap((check) => {
    const isThere = namedFiles(assignment, check).every((file) => existsSync(file));
    const played = isThere ? kindOfCheck(check).recording?.played?.(check, assignment) : undefined;
    return played ? { ...played, isHidden: check.hidden, entry: check.entry ?? assignment.spec.entry } : [];
  });
  // The visible ones come first, since answers are named after the first run that has them.
  return groupBy(
    all.sort((a, b) => Number(a.isHidden ?? false) - Number(b.isHidden ?? false)),
    ({ entry }) => entry,
  );
}

export function gamesOf(assignment: Assignment, { checks, probes, found }: GameSources = {}): Game[] {
  return [...playableChecks(assignment, checks)].flatMap(([entry, plain]) => {
    const own = plain.map((check) => ({
      ...check,
      golden: { ...check.golden, header: { ...check.golden.header, ...found?.get(check.id) } },
    }));
    const isFree = own.some(({ comparison }) => comparison.wording === 'free' && comparison.input !== 'batch');
    const recordings = own.map(recordingOf);
    const isGame =
      recordings.some((each) => usesChance(each) || each.sessions.length > 1) ||
      (isFree && hasMenus(...recordings.map(({ sessions }) => sessions)));
    if (!isGame) return [];
    const kept = (probes ?? readProbes(assignment.file))[gameName(entry)];
    const digests = recordings.map(digestOfRun);
    const fresh = probesBeside(kept, digests) ?? [];
    const all = fresh.map(({ conversation, later = [], draws, watches }) => ({
      sessions: [conversation, ...later],
      draws,
      watches,
    }));
    const watched = own.map((check, at) => ({ ...check, watched: all.find(({ watches }) => watches === digests[at]) }));
    return new Game(
      entry,
      watched,
      all.filter(({ watches }) => !watches),
    );
  });
}

/** A transcript that was recorded without its draws gets them from the solution, if that still plays it alike. */
export async function unkeptDraws(
  assignment: Assignment,
  reference: (entry: string) => Promise<Program>,
): Promise<Map<string, KeptChance>> {
  const found = new Map<string, KeptChance>();
  if (!assignment.definition.checks.some((check) => kindOfCheck(check).recording?.played)) return found;
  // A solution that cannot be read is reported by whatever needs it.
  const solution = await solutionOf(assignment).catch(() => undefined);
  if (!solution || !mayDraw(solution.files.filter(({ path }) => languageOfFile(path)).map(sourceTextOf))) return found;
  const { limits, provided, settings } = assignment.spec;
  const program = fingerprintOf({ ...solution, files: [...solution.files, ...provided] });
  for (const [entry, checks] of playableChecks(assignment)) {
    for (const check of checks.filter(({ golden }) => !usesChance(golden.header))) {
      // A solution with a fixed or typed seed has no draws to keep, and it takes some twenty runs to show that.
      const input = JSON.stringify([program, settings, entry, check.golden]);
      const hasNone = cachedValue<true>(`no draws ${assignment.file} ${check.id}`, input);
      const chance = hasNone.value ? undefined : await chanceBehind(check, () => reference(entry), limits);
      if (chance && usesChance(chance)) found.set(check.id, chance);
      else if (chance) hasNone.save(true);
    }
  }
  return found;
}
