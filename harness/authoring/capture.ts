import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Assignment } from '../assignment/load.ts';
import { readReference } from '../assignment/reference.ts';
import { type KeptChance, usesChance } from '../chance/kept.ts';
import { CHECK_ID } from '../checks/fields.ts';
import { fixtureOf, formatTranscript, type TranscriptHeader } from '../checks/transcript/file.ts';
import {
  chanceOf,
  firstRecording,
  orRefuse,
  type ReferenceRun,
  recordAgain,
  type Typist,
} from '../checks/transcript/reference-run.ts';
import { trapsIn } from '../checks/traps.ts';
import { GradewrightError } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { Luck } from '../core/luck.ts';
import { sourceTextOf } from '../core/notebook.ts';
import { dataFiles } from '../languages/data-files.ts';
import { mayDraw } from '../languages/may-draw.ts';
import { languageOfFile } from '../languages/registry.ts';
import { withProvided } from '../languages/with-provided.ts';
import { hasMenus } from '../playing/steps.ts';
import type { FileContents } from '../sandbox/scratch.ts';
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
  /** How many times the program is started again, with its files kept. */
  restarts: number;
}

export interface Captured {
  lastOutput: string;
  chance: KeptChance;
  /** The files that the solution wrote, and that the check does not compare. */
  unchecked: string[];
  written: string[];
  warnings: string[];
}

/** Records a run that a person plays, with the files that it touched, and adds it to the assignment as a check. */
export async function captureGolden(assignment: Assignment, check: NewCheck, typist: Typist): Promise<Captured> {
  const { id, points, hidden, entry, args, restarts } = check;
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
    .map(sourceTextOf)
    .join('\n');
  const spec = { ...assignment.spec, entry: entry ?? assignment.spec.entry };
  const own = Object.entries(dataFiles(submission, sourceText, assignment.spec.limits).data);
  const planted = check.plant.map((path) => [basename(path), readBytes(path)] as const);
  const before = Object.fromEntries([...own, ...planted].map(([name, bytes]) => [name, fixtureOf(name, bytes)]));
  const { recording, chance, varies } = await withReference(
    assignment,
    async (reference) => {
      const setup = { program: await reference(), limits: spec.limits, args, files: before, starts: restarts + 1 };
      // Each new recording gets its own chance, or every game would have the same secret.
      const seed = mayDraw(setup.program.sources.values()) ? new Luck(id).within(1000, 999_999) : undefined;
      const first = await firstRecording(setup, typist, [], {}, seed);
      const gist = ({ sessions, files, exit }: ReferenceRun): unknown => [sessions, files, exit];
      orRefuse(id, first.recording);
      for (const other of CHANCES.slice(1)) {
        const again = await recordAgain(setup, first.recording, chanceOf(first.chance, other));
        if (!isDeepStrictEqual(gist(again), gist(first.recording))) return { ...first, varies: true };
      }
      return { ...first, varies: false };
    },
    spec.entry,
  );
  const { sessions, files, endOfInput, exit } = recording;
  const [conversation = [], ...later] = sessions;
  // Provided files lie beside the program, so where they are depends on the layout of each submission.
  const given = Object.entries(dataFiles(withProvided(submission, spec), sourceText, spec.limits).data);
  const atFirst = { ...Object.fromEntries(given.map(([name, bytes]) => [name, fixtureOf(name, bytes)])), ...before };
  const changed = Object.entries(files).filter(([name, content]) => !isDeepStrictEqual(atFirst[name], content));
  // How a menu program or a game saves is its own affair, unless the instructor hands it a file.
  const isOwnFormat =
    assignment.comparison.wording === 'free' && planted.length === 0 && (usesChance(chance) || hasMenus(sessions));
  const after = Object.fromEntries(restarts > 0 || isOwnFormat ? [] : changed);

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
    ...chance,
  };
  const written = { [file]: formatTranscript({ header, conversation, later }), ...goldens };
  const transcript = relative(dirname(assignment.file), file).replaceAll(sep, '/');
  addChecks(assignment.file, [{ fields: { id, points, hidden, entry, transcript } }], written);
  const warnings = [...(varies ? [VARIES] : []), ...trapsIn(sessions.flat())].map(
    (text) => `${relative('.', file)} ${text}`,
  );
  return {
    lastOutput: recording.screens.at(-1) ?? '',
    chance,
    unchecked: restarts === 0 && isOwnFormat ? changed.map(([name]) => name) : [],
    written: [...Object.keys(written), assignment.file],
    warnings,
  };
}
