/** The file of further runs of the solution, which carry no points and only show what its answers are. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import * as z from 'zod';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import type { WordedCase } from './pool.ts';

const probeSchema = z.strictObject({
  conversation: z.array(z.strictObject({ output: z.string(), input: z.string().optional() })).min(1),
  endOfInput: z.boolean().optional(),
});
const fileSchema = z.strictObject({
  format: z.literal(1),
  /** By the name of the pool. `beside` has a digest of each run that was recorded from the same solution. */
  programs: z.record(z.string(), z.strictObject({ beside: z.array(z.string()), probes: z.array(probeSchema) })),
});

export type KeptProbe = z.infer<typeof probeSchema>;
export type KeptProbes = z.infer<typeof fileSchema>['programs'];

export function probesPath(assignmentFile: string): string {
  return assignmentFile.replace(/(\.ya?ml)?$/i, '.probes.json');
}

export function readProbes(assignmentFile: string): KeptProbes {
  const path = probesPath(assignmentFile);
  if (!existsSync(path)) return {};
  const text = readText(path);
  try {
    return fileSchema.parse(JSON.parse(text)).programs;
  } catch {
    throw new GradewrightError(
      `${relative('.', path)} is damaged, or comes from a later Gradewright. Delete it, and run \`grade record --accept\`.`,
    );
  }
}

/** One probe to a line, so that a change to the solution makes a diff that can be read. */
export function formatProbes(programs: KeptProbes): string {
  return `${JSON.stringify({ format: 1, programs }).replace(/(?<!\\)\{"conversation":/g, '\n$&')}\n`;
}

export function digestOf({ recorded: { conversation, given } }: WordedCase<never>): string {
  const text = JSON.stringify([given, conversation.map(({ output }) => output.trim())]);
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

/** Probes in an earlier solution's words would pass for other messages, so they count only beside the same goldens. */
export function freshProbes(kept: KeptProbes[string] | undefined, cases: WordedCase<never>[]): KeptProbe[] | undefined {
  const digests = kept ? cases.map(digestOf) : [];
  return kept?.beside.every((digest) => digests.includes(digest)) ? kept.probes : undefined;
}
