import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { generateInputs } from '../assignment/inputs.ts';
import type { Assignment } from '../assignment/load.ts';
import type { Check } from '../assignment/schema.ts';
import {
  fixturePath,
  formatConversation,
  formatTranscript,
  inputsOf,
  readFixtures,
  readTranscript,
  type Transcript,
} from '../assignment/transcript.ts';
import { firstMismatch } from '../checks/compare.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import type { Program } from '../run/program.ts';
import { recordRun } from './recorder.ts';

/** A golden file as it is, and as the reference would write it. */
export interface GoldenFile {
  path: string;
  current: string | undefined;
  recorded: string;
  /** It belongs to a handout's transcript, so the reference must change instead. */
  isFixed: boolean;
}

export function isStale({ current, recorded }: GoldenFile): boolean {
  return current !== recorded;
}

function goldensOf({ definition, resolve }: Assignment): Map<string, Check | undefined> {
  return new Map([
    ...(definition.goldens ?? []).map((path) => [resolve(path), undefined] as const),
    ...definition.checks.flatMap((check) => (check.transcript ? [[resolve(check.transcript), check] as const] : [])),
  ]);
}

/** Plays every golden's input to the reference. Another `seed` shows up a reference that leaves things to chance. */
export async function recordGoldens(assignment: Assignment, reference: Program, seed: number): Promise<GoldenFile[]> {
  const files: GoldenFile[] = [];
  for (const [path, check] of goldensOf(assignment)) {
    const name = relative('.', path);
    const current = check?.inputs && !existsSync(path) ? undefined : readText(name);
    const known: Transcript =
      current === undefined ? { header: { format: 1, title: check?.title }, conversation: [] } : readTranscript(name);
    const { header } = known;
    const isFixed = header.source === 'handout';
    const inputs =
      check?.inputs && !isFixed ? generateInputs(check.inputs, check.seed ?? check.id) : inputsOf(known.conversation);
    const request = { seed, args: header.args, files: readFixtures(path, header.before) };
    const { conversation, files: after } = await recordRun(reference, assignment, name, request, async (output) => {
      if (inputs.length > 0 || header.endOfInput) return inputs.shift();
      throw new GradewrightError(
        `${name}: the reference asks for more input than there is, after printing ${JSON.stringify(output.slice(-200))}.`,
      );
    });
    // The header stays as its author wrote it, comments and all.
    const head = current?.slice(0, current.search(/(?<=.\n+)---[ \t]*(\n|$)/));
    const recorded =
      head === undefined
        ? formatTranscript({ header, conversation })
        : `${head}---\n${formatConversation(conversation)}`;
    // An editor may add a last newline or trim the ends of lines. Where grading ignores that, it is not staleness.
    const { lineEnds, trailingSpaces, finalNewline } = { ...assignment.definition.whitespace, ...check?.whitespace };
    const differs = firstMismatch(
      formatConversation(known.conversation),
      formatConversation(conversation),
      { lineEnds, trailingSpaces, finalNewline },
      true,
    );
    files.push({ path, current, recorded: differs ? recorded : (current ?? recorded), isFixed });
    for (const [file, fixture] of Object.entries(header.after ?? {})) {
      const [target, text] = [fixturePath(path, fixture), after[file]];
      if (text === undefined) throw new GradewrightError(`${name}: the reference leaves no file ${file}.`);
      files.push({ path: target, current: existsSync(target) ? readText(target) : undefined, recorded: text, isFixed });
    }
  }
  return files;
}

/** Transcripts that lie beside the assignment's own, and that nothing uses. */
export function orphansOf(assignment: Assignment): string[] {
  const used = goldensOf(assignment);
  const folders = [...new Set([...used.keys()].map(dirname))].filter((folder) => existsSync(folder));
  return folders
    .flatMap((folder) => readdirSync(folder).map((name) => join(folder, name)))
    .filter((path) => path.endsWith('.transcript') && !used.has(path));
}
