/** Plays the reference, and keeps all that a recording needs of it. */
import { type KeptChance, withForced } from '../../chance/kept.ts';
import { DrawStudy, isSameRun, type WatchedRun } from '../../chance/study.ts';
import { FileError, GradewrightError } from '../../core/errors.ts';
import type { Exchange } from '../../core/result.ts';
import { mayDraw, mayReadClock } from '../../languages/may-draw.ts';
import type { Program } from '../../languages/program.ts';
import type { Limits } from '../../sandbox/limits.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import { drawFor, type ForcedDraw } from '../../session/chance.ts';
import { describeEnding, endedCleanly, exitStatusOf } from '../../session/describe-ending.ts';
import { daysLater, RECORDING_SEED, type RunRequest } from '../../session/session.ts';
import { inputsOf } from '../conversation.ts';
import { fixtureOf } from './file.ts';

/** A coin falls alike under so many seeds once in 4,000 times. */
const OTHER_DAYS = Array.from({ length: 12 }, (_, at) => ({
  seed: RECORDING_SEED + 1 + at,
  secondsAhead: daysLater(1 + at),
}));
/** Where output is compared, a date that is printed must stay the same. */
const OTHER_MINUTES = OTHER_DAYS.slice(0, 5).map(({ seed }, at) => ({ seed, secondsAhead: 61 * (1 + at) }));
const TIME_OF_DAY = /(?<!\d)\d\d?(:\d\d){1,2}(\.\d+)?/g;
/** A simulation draws more than a header can hold. */
const MAX_KEPT_DRAWS = 500;

/** Given what the reference has printed, the line to type, null to close the input, or nothing to give up. */
export type Typist = (
  output: string,
  sofar: ReferenceRun,
) => Promise<string | null | undefined> | string | null | undefined;

export interface ReferenceRun extends WatchedRun {
  /** One for each time that it was started. */
  sessions: Exchange[][];
  /** The reference's folder when it ended. */
  files: FileContents;
  endOfInput: boolean;
  exit: number;
  /** Why it did not come to its end. */
  trouble?: string;
  /** The trouble is that it asked for more lines than there were. */
  lacksInput?: boolean;
}

/** The reference, and how a recording starts it. */
export interface RecordingSetup {
  program: Program;
  limits: Limits;
  args?: string[];
  files?: FileContents;
  /** How many times it is started. */
  starts: number;
}

export type RecordingChance = Pick<RunRequest, 'seed' | 'secondsAhead' | 'reordered'> & {
  /** Its first draws. With none given, its chance is not even watched. */
  fractions?: number[];
};

/** A program that is started again must not draw what it drew before. */
export function seedOfStart(seed: number, session: number): number {
  return seed + 100 * session;
}

export async function playReference(
  setup: RecordingSetup,
  { fractions, ...chance }: RecordingChance,
  typist: Typist,
): Promise<ReferenceRun> {
  const { program, limits, args, files = {}, starts } = setup;
  if (!program.seesReads)
    throw new GradewrightError('Recording a reference in this language needs Linux, to see when it waits for input.');
  const recording: ReferenceRun = {
    sessions: [],
    screens: [],
    lines: [],
    draws: [],
    files,
    endOfInput: false,
    exit: 0,
  };
  while (recording.sessions.length < starts && !recording.trouble) {
    const steering = fractions && {
      draws: fractions.slice(recording.draws.length),
      ignoredSites: [],
      rest: 'own' as const,
    };
    const seed = seedOfStart(chance.seed, recording.sessions.length);
    const session = await program.start({
      ...chance,
      seed,
      args,
      files: recording.files,
      steerable: !!steering,
      steering,
    });
    const conversation: Exchange[] = [];
    recording.sessions.push(conversation);
    try {
      let output = '';
      for (;;) {
        const { output: printed, ending, draws } = await session.next();
        output += printed.replaceAll('\r\n', '\n');
        recording.draws.push(...draws.map((draw) => ({ ...draw, after: recording.lines.length })));
        if (ending && !endedCleanly(ending)) {
          const { message, source = [] } = describeEnding(ending, 'The reference', limits);
          recording.trouble = [
            message,
            ...source.map(({ file, line, text }) => `${file}:${line}: ${text.trim()}`),
          ].join('\n');
        }
        recording.exit = exitStatusOf(ending);
        if (ending) break;
        const input = await typist(output, recording);
        if (input === undefined) {
          recording.lacksInput = true;
          recording.trouble = `the reference asks for more input than there is, after printing ${JSON.stringify(output.slice(-200))}.`;
          break;
        }
        recording.endOfInput = input === null;
        if (input === null) session.endInput();
        else {
          conversation.push({ output, input });
          recording.lines.push(input);
          output = '';
          session.type(input);
        }
      }
      conversation.push({ output });
      recording.screens.push(...conversation.map((exchange) => exchange.output));
      recording.files = Object.fromEntries(
        Object.entries(session.files()).map(([file, bytes]) => [file, fixtureOf(file, bytes)]),
      );
    } finally {
      await session.close();
    }
  }
  return recording;
}

/** Types each start's own lines. */
export function typistOf(lines: string[][], closes: boolean = false): Typist {
  const left = lines.map((own) => [...own]);
  return (_, { sessions }) => left[sessions.length - 1]?.shift() ?? (closes ? null : undefined);
}

/** Plays a take's lines again. */
export function recordAgain(
  setup: RecordingSetup,
  { sessions, endOfInput }: ReferenceRun,
  chance: RecordingChance,
): Promise<ReferenceRun> {
  return playReference(setup, chance, typistOf(sessions.map(inputsOf), endOfInput));
}

export function orRefuse(name: string, recording: ReferenceRun): ReferenceRun {
  if (recording.trouble) throw new FileError(name, recording.trouble);
  return recording;
}

/** The chance under which a recording comes out again. Without draws of its own, it is `other`. */
export function chanceOf({ draws, unsteered }: KeptChance, other: RecordingChance): RecordingChance {
  const fractions = draws?.length ? draws.map(drawFor) : undefined;
  return { ...other, seed: unsteered ?? other.seed, fractions };
}

interface FirstRecording {
  recording: ReferenceRun;
  chance: KeptChance;
}

/** Makes a recording's first take, and finds what it must keep of chance. `known` is what its header has so far. */
export async function firstRecording(
  setup: RecordingSetup,
  typist: Typist,
  force: ForcedDraw[] = [],
  known: KeptChance = {},
  usualSeed: number = RECORDING_SEED,
): Promise<FirstRecording> {
  const given = withForced(force, known.draws);
  const [seed, sources] = [known.unsteered ?? usualSeed, [...setup.program.sources.values()]];
  const withoutDraws = async (plain: ReferenceRun): Promise<FirstRecording> => ({
    recording: plain,
    chance: !plain.trouble && (await isUnsteered(setup, plain, undefined, seed)) ? { unsteered: seed } : {},
  });
  if (given.length === 0 && !mayDraw(sources)) {
    const plain = await playReference(setup, { seed }, typist);
    // A generator of the solution's own makes no draws, and only another time of day shows it.
    return mayReadClock(sources) ? withoutDraws(plain) : { recording: plain, chance: {} };
  }
  const recording = await playReference(setup, { seed, fractions: given.map(drawFor) }, typist);
  if (recording.trouble) return { recording, chance: {} };
  const isSeeded = given.length === 0 && !(await someSeed(setup, recording, [], differsInDraws));
  if (isSeeded || recording.draws.length > MAX_KEPT_DRAWS)
    return withoutDraws(await recordAgain(setup, recording, { seed }));
  const fractions = recording.draws.map(({ fraction }) => fraction);
  const found = await new DrawStudy(sources).of(recording, (other) =>
    recordAgain(setup, recording, { seed, fractions: other }),
  );
  // A short run may fit several ranges, and the one that a person gave is the true one.
  const draws = found.map((draw, at) => {
    const own = given[at];
    const isAlike = own && own.to - own.from === draw.to - draw.from;
    return own && (isAlike || !recording.draws[at]?.size) ? { ...(isAlike && draw), ...own, after: draw.after } : draw;
  });
  const unsteered = (await isUnsteered(setup, recording, fractions, seed)) ? seed : undefined;
  return { recording, chance: { draws: draws.length > 0 ? draws : undefined, unsteered } };
}

function differsInDraws(one: ReferenceRun, other: ReferenceRun): boolean {
  return one.draws.some(({ fraction }, at) => fraction !== other.draws[at]?.fraction);
}

async function someSeed(
  setup: RecordingSetup,
  recording: ReferenceRun,
  fractions: number[] | undefined,
  differs: (one: ReferenceRun, other: ReferenceRun) => boolean,
  chances: RecordingChance[] = recording.draws.length > 0 ? OTHER_DAYS : [],
): Promise<boolean> {
  for (const chance of chances)
    if (differs(recording, await recordAgain(setup, recording, { ...chance, fractions }))) return true;
  return false;
}

/** It follows the seed or the clock, with all its draws given. A run that differs each time prints its speed, say. */
async function isUnsteered(
  setup: RecordingSetup,
  recording: ReferenceRun,
  fractions: number[] | undefined,
  seed: number,
): Promise<boolean> {
  const timeless = ({ screens }: ReferenceRun): Pick<ReferenceRun, 'screens'> => ({
    screens: screens.map((screen) => screen.replace(TIME_OF_DAY, '')),
  });
  const differs = (one: ReferenceRun, other: ReferenceRun): boolean => !isSameRun(timeless(one), timeless(other));
  // A second may begin between two takes, and change a seed that was made of it.
  for (let tries = 0, last = recording; tries < 4; tries++) {
    if (!(await someSeed(setup, last, fractions, differs, OTHER_MINUTES))) return false;
    const again = await recordAgain(setup, recording, { seed, fractions });
    if (!differs(last, again)) return true;
    last = again;
  }
  return false;
}
