import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Assignment } from '../assignment/load.ts';
import { withProvided } from '../assignment/provided.ts';
import { readReference } from '../assignment/reference.ts';
import { inputsOf } from '../checks/conversation.ts';
import { CHECK_ID } from '../checks/fields.ts';
import { fixtureOf, formatTranscript, type TranscriptHeader } from '../checks/transcript/file.ts';
import type { Recording } from '../checks/transcript/record.ts';
import { recordRun, type Typist } from '../checks/transcript/record.ts';
import { trapsIn } from '../checks/traps.ts';
import { decodeLines } from '../core/decode.ts';
import { GradewrightError } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { dataFiles } from '../languages/data-files.ts';
import { languageOfFile } from '../languages/registry.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { RunChance } from '../session/session.ts';
import { addChecks } from './add-checks.ts';
import { CHANCES, VARIES } from './goldens.ts';
import { withReference } from './with-reference.ts';

export interface NewCheck {
  id: string;
  points: number;
  hidden?: boolean;
  entry?: string;
  args: string[];
  /** Paths of files to put in the program's folder first. */
  plant: string[];
}

/** Records a run that a person plays, with the files that it touched, and adds it to the assignment as a check. */
export async function captureGolden(
  assignment: Assignment,
  check: NewCheck,
  typist: Typist,
): Promise<{ lastOutput: string; written: string[]; warnings: string[] }> {
  const { id, points, hidden, entry, args } = check;
  const { checks } = assignment.definition;
  const sibling = checks.find((other) => other.kind === 'transcript')?.transcript;
  const file = assignment.resolve(join(sibling ? dirname(sibling) : 'transcripts', `${id}.transcript`));
  if (!CHECK_ID.test(id))
    throw new GradewrightError(
      `"${id}" cannot be a check's id. Use group or group.case, in letters, digits and hyphens.`,
    );
  if (checks.some((other) => other.id === id) || existsSync(file))
    throw new GradewrightError(`There is already a check or a transcript named ${id}.`);

  const { submission } = await readReference(assignment);
  const sourceText = submission.files
    .filter(({ path }) => languageOfFile(path))
    .map(({ bytes }) => decodeLines(bytes))
    .join('\n');
  const spec = { ...assignment.spec, entry: entry ?? assignment.spec.entry };
  const own = Object.entries(dataFiles(submission, sourceText, assignment.spec.limits).data);
  const planted = check.plant.map((path) => [basename(path), readBytes(path)] as const);
  const before = Object.fromEntries([...own, ...planted].map(([name, bytes]) => [name, fixtureOf(name, bytes)]));
  const { conversation, files, endOfInput, exit, varies } = await withReference(
    assignment,
    async (reference) => {
      const program = await reference();
      const play = (chance: RunChance, player: Typist): Promise<Recording> =>
        recordRun(program, assignment.spec.limits, id, { ...chance, args, files: before }, player);
      const [chance, ...others] = CHANCES;
      const first = await play(chance, typist);
      for (const other of others) {
        const lines = inputsOf(first.conversation);
        const again = await play(other, async () => lines.shift()).catch(() => undefined);
        if (!isDeepStrictEqual(again, first)) return { ...first, varies: true };
      }
      return { ...first, varies: false };
    },
    spec.entry,
  );
  // Provided files lie beside the program, so where they are depends on the layout of each submission.
  const given = Object.entries(dataFiles(withProvided(submission, spec), sourceText, spec.limits).data);
  const atFirst = { ...Object.fromEntries(given.map(([name, bytes]) => [name, fixtureOf(name, bytes)])), ...before };
  const after = Object.fromEntries(
    Object.entries(files).filter(([name, content]) => !isDeepStrictEqual(atFirst[name], content)),
  );

  const goldens: FileContents = {};
  const keep = (when: string, contents: FileContents): Record<string, string> | undefined => {
    const paths = Object.entries(contents).map(([name, text]) => {
      const path = `${id}/${when}/${name}`;
      goldens[join(dirname(file), path)] = text;
      return [name, path];
    });
    return paths.length > 0 ? Object.fromEntries(paths) : undefined;
  };
  const header: TranscriptHeader = {
    format: 1,
    args: args.length > 0 ? args : undefined,
    endOfInput: endOfInput || undefined,
    exit: exit || undefined,
    before: keep('before', before),
    after: keep('after', after),
  };
  const written = { [file]: formatTranscript({ header, conversation }), ...goldens };
  const transcript = relative(dirname(assignment.file), file).replaceAll(sep, '/');
  addChecks(assignment.file, [{ fields: { id, points, hidden, entry, transcript } }], written);
  const warnings = [...(varies ? [VARIES] : []), ...trapsIn(conversation)].map(
    (text) => `${relative('.', file)} ${text}`,
  );
  return {
    lastOutput: conversation.at(-1)?.output ?? '',
    written: [...Object.keys(written), assignment.file],
    warnings,
  };
}
