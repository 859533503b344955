import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { gamesOf } from '../assignment/games.ts';
import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { withReferenceIn } from '../authoring/with-reference.ts';
import { poolsToProbe } from '../authoring/wording.ts';
import { readText, writeAtomically } from '../core/files.ts';
import { plural } from '../core/printable.ts';
import { findGameProbes } from '../exploring/games/probes.ts';
import { findProbes } from '../exploring/probes.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { type RunnerSettings, withRunner } from '../languages/with-runner.ts';
import { formatProbes, probesPath } from '../wording/probes.ts';
import { onFirstUse, say } from './terminal.ts';

/** Finds the probes anew, where the wording is free or the program is a game. */
export async function keepProbes(
  assignment: Assignment,
  sandbox: RunnerSettings['sandbox'] = 'if-available',
): Promise<void> {
  if (gamesOf(assignment).length === 0 && poolsToProbe(assignment).length === 0) return;
  const source = await readReference(assignment);
  const [jobs, quiet] = [DEFAULT_JOBS, (): void => undefined];
  const { programs, skipped } = await withRunner({ sandbox, jobs, onFirstUse }, async (runner) => {
    const found = await findProbes({ assignment, runner, jobs, source, tell: quiet, progress: () => quiet });
    const ofGames = await withReferenceIn(runner, assignment, (reference) => findGameProbes(assignment, reference));
    return { ...found, programs: { ...found.programs, ...ofGames } };
  });
  const [path, text] = [probesPath(assignment.file), formatProbes(programs)];
  if (existsSync(path) && readText(path) === text) return;
  writeAtomically(path, text);
  const count = Object.values(programs).flatMap(({ probes }) => probes).length;
  say(
    `Kept ${plural(count, 'probe')} in ${relative('.', path)}. They carry no points, and help to read students' wording.`,
    ...skipped.map(({ what, why }) => `No probe was found for ${what}: ${why}`),
  );
}
