import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve as resolvePath } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import { drawsInWords, usesChance } from '../chance/kept.ts';
import type { GoldenFile } from '../checks/kind.ts';
import { kindOfCheck, usesOf } from '../checks/registry.ts';
import type { Subject } from '../checks/subject.ts';
import { recordTranscript } from '../checks/transcript/record.ts';
import { FileError, GradewrightError } from '../core/errors.ts';
import { RECORDING_SEED, type RunChance } from '../session/session.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import type { ReferenceFor } from './with-reference.ts';
import { wordingWarnings } from './wording.ts';

export function isOutOfDate({ current, recorded }: GoldenFile): boolean {
  return current === undefined || !isSameContent(current, recorded);
}

export function isSameContent(one: string | Uint8Array, other: string | Uint8Array): boolean {
  return Buffer.from(one).equals(Buffer.from(other));
}

/** A golden is recorded under the first. It must come out the same under the others. */
export const CHANCES: [RunChance, ...RunChance[]] = [
  { seed: RECORDING_SEED },
  { seed: 2, reordered: true },
  { seed: 3, reordered: true },
];

export const VARIES =
  'differs from run to run, so right programs will fail it. In your solution, print no clock, and sort a set or a hash map before printing it.';

/** The goldens as the reference makes them now, and the paths of those that it does not make the same every time. */
export async function recordRepeatedly(
  assignment: Assignment,
  reference: ReferenceFor,
): Promise<{ files: GoldenFile[]; varying: string[] }> {
  const [first, ...others] = CHANCES;
  const files = await recordGoldens(assignment, reference, first);
  const varying = new Set<string>();
  for (const chance of others) {
    // Under other chance, the same input may not even get it to its end.
    const again = await recordGoldens(assignment, reference, chance).catch((error: unknown) => {
      if (!(error instanceof GradewrightError)) throw error;
      varying.add(error instanceof FileError ? resolvePath(error.file) : assignment.file);
      return files;
    });
    for (const [index, { path, recorded }] of files.entries())
      if (!isSameContent(recorded, again[index]?.recorded ?? '')) varying.add(path);
  }
  return { files, varying: [...varying] };
}

/** What each transcript that uses chance keeps of it. */
export function drawsKept(files: GoldenFile[]): string[] {
  return files.flatMap(({ path, chance = {} }) =>
    usesChance(chance) ? `${relative('.', path)}: ${drawsInWords(chance)}` : [],
  );
}

/** What an author should hear about the checks before students do. */
export function warningsOf(assignment: Assignment, runGroups?: RunGroups<Subject>): string[] {
  return [
    ...new Set(assignment.definition.checks.flatMap((check) => kindOfCheck(check).warnings?.(check, assignment) ?? [])),
    ...wordingWarnings(assignment, runGroups),
  ];
}

async function recordGoldens(
  assignment: Assignment,
  reference: ReferenceFor,
  chance: RunChance,
): Promise<GoldenFile[]> {
  const { definition, resolve, spec, comparison } = assignment;
  const files: GoldenFile[] = [];
  for (const path of definition.goldens ?? [])
    files.push(
      ...(await recordTranscript(resolve(path), await reference(), { chance, limits: spec.limits, comparison })),
    );
  for (const check of definition.checks)
    files.push(
      ...((await kindOfCheck(check).recording?.record(check, assignment, await reference(check.entry), chance)) ?? []),
    );
  // Two checks may share a golden.
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** Transcripts that lie beside the assignment's own, and that nothing uses. */
export function orphansOf(assignment: Assignment): string[] {
  const { goldens = [], checks } = assignment.definition;
  const used = [...goldens, ...checks.flatMap((check) => usesOf(check).paths)].map(assignment.resolve);
  const folders = [...new Set(used.map(dirname))].filter((folder) => existsSync(folder));
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => /\.(transcript|examples)$/.test(path) && !used.includes(path));
}
