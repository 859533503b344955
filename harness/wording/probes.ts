/** The file of further runs of the solution, which carry no points and only show what its answers are. */
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import * as z from 'zod';
import { keptChanceSchema } from '../chance/kept.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { hiddenWords, wordsAndNumbersOf } from '../core/hidden-words.ts';
import type { Exchange } from '../core/result.ts';
import type { WordedCase } from './run-group.ts';

const conversationSchema = z.array(z.strictObject({ output: z.string(), input: z.string().optional() })).min(1);
const probeSchema = z.strictObject({
  conversation: conversationSchema,
  endOfInput: z.boolean().optional(),
  /** For a game: its restarts, its draws, and the digest of the recording that it repeats with looks at the state. */
  later: z.array(conversationSchema).optional(),
  draws: keptChanceSchema.shape.draws,
  watches: z.string().optional(),
});
const fileSchema = z.strictObject({
  format: z.literal(1),
  /** By the name of the run group. `beside` has a digest of each run that was recorded from the same solution. */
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
  return digest([given, conversation.map(({ output }) => output.trim())]);
}

export function digestOfRun({ sessions }: { sessions: Exchange[][] }): string {
  return digest(sessions.flat().map(({ output, input }) => [output.trim(), input]));
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 8);
}

/** Probes in an earlier solution's words would pass for other messages, so they count only beside the same goldens. */
export function freshProbes(kept: KeptProbes[string] | undefined, cases: WordedCase<never>[]): KeptProbe[] | undefined {
  return probesBeside(kept, kept ? cases.map(digestOf) : []);
}

export function probesBeside(kept: KeptProbes[string] | undefined, digests: string[]): KeptProbe[] | undefined {
  return kept?.beside.every((each) => digests.includes(each)) ? kept.probes : undefined;
}

/** The probes that print no word which only hidden runs print. With nothing visible, all of them come from hidden input. */
export function withoutSecrets(probes: KeptProbe[], hidden: Exchange[][], visible: Exchange[][]): KeptProbe[] {
  const textsOf = (runs: Exchange[][]): string[] => runs.flat().map(({ output }) => output);
  const secrets = hiddenWords(textsOf(hidden), textsOf(visible));
  const isSecret = (word: string): boolean => /\p{L}/u.test(word) && secrets.has(word);
  return probes.filter(
    ({ conversation, later = [] }) =>
      visible.length > 0 &&
      !textsOf([conversation, ...later])
        .flatMap(wordsAndNumbersOf)
        .some(isSecret),
  );
}
