import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Assignment } from '../assignment/load.ts';
import type { GoldenFile } from '../checks/kind.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { recordTranscript } from '../checks/transcript/record.ts';
import type { Program } from '../languages/program.ts';

export function isOutOfDate({ current, recorded }: GoldenFile): boolean {
  return current !== recorded;
}

/** Makes every golden anew from the reference. Another `seed` shows up a reference that leaves things to chance. */
export async function recordGoldens(assignment: Assignment, reference: Program, seed: number): Promise<GoldenFile[]> {
  const { definition, resolve, spec, whitespace } = assignment;
  const files: GoldenFile[] = [];
  for (const path of definition.goldens ?? [])
    files.push(...(await recordTranscript(resolve(path), reference, { seed, limits: spec.limits, whitespace })));
  for (const check of definition.checks)
    files.push(...((await kindOfCheck(check).record?.(check, assignment, reference, seed)) ?? []));
  // Two checks may share a golden.
  return [...new Map(files.map((file) => [file.path, file])).values()];
}

/** Transcripts that lie beside the assignment's own, and that nothing uses. */
export function orphansOf(assignment: Assignment): string[] {
  const { goldens = [], checks } = assignment.definition;
  const used = [...goldens, ...checks.flatMap((check) => kindOfCheck(check).paths?.(check) ?? [])].map(
    assignment.resolve,
  );
  const folders = [...new Set(used.map(dirname))].filter((folder) => existsSync(folder));
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.transcript') && !used.includes(path));
}
