import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { KeptChance } from '../../chance/kept.ts';
import { FileError } from '../../core/errors.ts';
import { readBytes, readText } from '../../core/files.ts';
import { kept } from '../../core/remember.ts';
import type { Exchange } from '../../core/result.ts';
import type { Program } from '../../languages/program.ts';
import type { Comparison } from '../../matching/comparison.ts';
import { firstMismatch } from '../../matching/text.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { ForcedDraw } from '../../session/chance.ts';
import { RECORDING_SEED, type RunChance } from '../../session/session.ts';
import { inputsOf } from '../conversation.ts';
import type { GoldenFile } from '../kind.ts';
import type { Transcript } from './file.ts';
import {
  fixtureOf,
  fixturePath,
  formatSessions,
  formatTranscript,
  readFixtures,
  readTranscript,
  sessionsOf,
  withChance,
} from './file.ts';
import { chanceOf, firstRecording, orRefuse, type RecordingSetup, recordAgain, typistOf } from './reference-run.ts';

export interface RecordOptions {
  title?: string;
  chance: RunChance;
  /** What to type, in place of the transcript's own input. */
  lines?: string[];
  force?: ForcedDraw[];
  limits: Limits;
  args?: string[];
  comparison: Comparison;
}

/** A transcript is recorded under several chances, and its draws are studied once for them all. */
const firstTakes = new WeakMap<Program, Map<string, ReturnType<typeof firstRecording>>>();

/** Plays a transcript's input to the reference. Returns the transcript and its `after` files. */
export async function recordTranscript(
  path: string,
  program: Program,
  { title, chance, lines, force, limits, args, comparison }: RecordOptions,
): Promise<GoldenFile[]> {
  const name = relative('.', path);
  const current = lines && !existsSync(path) ? undefined : readText(name);
  const known: Transcript =
    current === undefined ? { header: { format: 1, title, args }, conversation: [] } : readTranscript(name);
  const { header } = known;
  if (comparison.output === 'included' && current !== undefined) return [];
  const isFixed = header.source === 'handout';
  const inputs = sessionsOf(known).map((each, at) => (at === 0 && lines && !isFixed ? lines : inputsOf(each)));
  const files = readFixtures(path, header.before);
  const setup: RecordingSetup = { program, limits, args: header.args, files, starts: inputs.length };
  const first = await kept(
    kept(firstTakes, program, () => new Map()),
    JSON.stringify([path, inputs, force]),
    () => firstRecording(setup, typistOf(inputs, header.endOfInput || comparison.input === 'batch'), force, header),
  );
  orRefuse(name, first.recording);
  if ((force?.length ?? 0) > (first.chance.draws?.length ?? 0))
    throw new FileError(
      name,
      `\`force\` has ${force?.length} values, and the reference takes ${first.chance.draws?.length ?? 0} in this run.`,
    );
  const recording =
    chance.seed === RECORDING_SEED
      ? first.recording
      : await recordAgain(setup, first.recording, chanceOf(first.chance, chance));
  const { sessions, endOfInput, exit } = orRefuse(name, recording);
  const hasNewChance = !isDeepStrictEqual(plainChance(header), plainChance(first.chance));
  // The header stays as its author wrote it, comments and all.
  const written = current?.slice(0, current.search(/(?<=.\n+)---[ \t]*(\n|$)/));
  const head = written !== undefined && hasNewChance ? withChance(written, first.chance) : written;
  const recorded =
    head === undefined
      ? formatTranscript({
          header: { ...header, endOfInput: endOfInput || undefined, exit: exit || undefined, ...first.chance },
          conversation: sessions[0] ?? [],
        })
      : `${head}---\n${formatSessions(sessions)}`;
  // An editor may add a last newline or trim the ends of lines. Where grading ignores that, it is not staleness.
  const { lineEnds, trailingSpaces, finalNewline } = comparison;
  // With batch input, it does not matter where the typed lines stand.
  const textOf = (all: Exchange[][]): string =>
    comparison.input === 'batch' && !lines
      ? all.flatMap((each) => each.map(({ output }) => output)).join('')
      : formatSessions(all);
  const differs = firstMismatch(
    textOf(sessionsOf(known)),
    textOf(sessions),
    { lineEnds, trailingSpaces, finalNewline },
    true,
  );
  const unchanged = current === undefined ? recorded : `${head}${current.slice(written?.length)}`;
  const goldens: GoldenFile[] = [
    {
      path,
      current,
      recorded: differs ? recorded : unchanged,
      isFixed: isFixed && !!differs,
      chance: first.chance,
      onlyGainsDraws: !differs && !header.draws,
    },
  ];
  for (const [file, fixture] of Object.entries(header.after ?? {})) {
    const [target, text] = [fixturePath(path, fixture), recording.files[file]];
    if (text === undefined) throw new FileError(name, `the reference leaves no file ${file}.`);
    goldens.push({
      path: target,
      current: existsSync(target) ? fixtureOf(file, readBytes(target)) : undefined,
      recorded: text,
      isFixed,
    });
  }
  return goldens;
}

function plainChance({ draws, unsteered }: KeptChance): unknown {
  return JSON.parse(JSON.stringify({ draws, unsteered }));
}
