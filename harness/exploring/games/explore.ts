/** Finds the recordings for a game of chance, and for saving and loading, from the solution alone. */
import { existsSync } from 'node:fs';
import { playableChecks } from '../../assignment/games.ts';
import type { Assignment } from '../../assignment/load.ts';
import { programSpecs } from '../../assignment/programs.ts';
import type { ReferenceFor } from '../../authoring/with-reference.ts';
import { FEW_VALUES, type KeptChance, usesChance } from '../../chance/kept.ts';
import { isSameRun } from '../../chance/study.ts';
import { inputsOf } from '../../checks/conversation.ts';
import { recordingOf, studioFor } from '../../checks/games.ts';
import { kindOfCheck } from '../../checks/registry.ts';
import {
  firstRecording,
  playReference,
  type RecordingSetup,
  type ReferenceRun,
  recordAgain,
  typistOf,
} from '../../checks/transcript/reference-run.ts';
import { mayDraw } from '../../languages/may-draw.ts';
import { plainText } from '../../matching/lines.ts';
import type { ExpectedStep } from '../../playing/expected.ts';
import { playbookOf } from '../../playing/playbook.ts';
import { optionListsOn } from '../../playing/screens.ts';
import { hasMenus, type Playthrough } from '../../playing/steps.ts';
import { daysLater, RECORDING_SEED } from '../../session/session.ts';
import { isExplored } from '../names.ts';
import { learnLore } from './how-to-play.ts';
import { type GameWalk, walksOf, withLooks } from './walks.ts';

const WALKS = 120;
const SAVING_WALKS = 16;
const [FEWEST_KEPT, MOST_KEPT, MOST_SAVING] = [6, 16, 3];

export interface FoundGame {
  entry: string;
  /** It uses chance, so no other way of exploring suits it. */
  isOfChance: boolean;
  tried: number;
  /** The arguments and files of its first transcript, which the new ones get. */
  model?: { file: string; header: { args?: string[]; before?: Record<string, string> } };
  runs: { recording: ReferenceRun; chance: KeptChance; reason: string }[];
}

export async function exploreGames(assignment: Assignment, reference: ReferenceFor): Promise<FoundGame[]> {
  const found: FoundGame[] = [];
  for (const entry of programSpecs(assignment).keys()) {
    const own = assignment.definition.checks.filter(
      (check) =>
        (check.entry ?? assignment.spec.entry) === entry &&
        kindOfCheck(check).judges === 'behaviour' &&
        !isExplored(check.id),
    );
    const checks = playableChecks(assignment).get(entry) ?? [];
    if (own.length > 0 && checks.length === 0) continue;
    const program = await reference(entry).catch(() => undefined);
    const sources = [...(program?.sources.values() ?? [])];
    if (!program?.seesReads || !(mayDraw(sources) || sources.some((text) => /open|file|stream/i.test(text)))) continue;
    const first = checks.find(({ isHidden }) => !isHidden);
    const { limits } = assignment.spec;
    const setup = { ...(first ? studioFor(first, program, limits) : { program, limits }), starts: 1 };
    const game = await exploreGame(setup, checks.map(recordingOf));
    const path = assignment.definition.checks.flatMap((check) =>
      check.id === first?.id && check.kind === 'transcript' ? check.transcript : [],
    )[0];
    const model =
      first && path && existsSync(assignment.resolve(path))
        ? { file: assignment.resolve(path), header: first.golden.header }
        : undefined;
    if (game) found.push({ ...game, entry, model });
  }
  return found;
}

async function exploreGame(
  setup: RecordingSetup,
  recordings: Playthrough[],
): Promise<Omit<FoundGame, 'entry'> | undefined> {
  const opening = await playReference(setup, { seed: RECORDING_SEED }, () => undefined);
  if (opening.trouble && !opening.lacksInput) return undefined;
  if (!mayDraw(setup.program.sources.values()) && !looksLikeMenu(opening)) return undefined;
  const howToPlay = await learnLore(recordings, setup);
  const few = await walksOf(setup, howToPlay, SAVING_WALKS);

  const drawing = few.find(({ draws }) => draws);
  // A solution that seeds itself gives one input one answer.
  const isOfChance = !!drawing && !(await isSeeded(setup, drawing));
  const saves =
    hasMenus(...few.map(({ sessions }) => sessions)) &&
    few.some(({ recording }) => JSON.stringify(recording.files) !== JSON.stringify(setup.files ?? {}));
  if (!isOfChance && !saves) return undefined;
  const walks = [
    ...(isOfChance ? await walksOf(setup, howToPlay, WALKS) : []),
    ...(saves ? await walksOf({ ...setup, starts: 2 }, howToPlay, WALKS / 2) : []),
  ];
  const all = [...recordings, ...walks];
  const plain = playbookOf(all, []);
  const watched = [];
  for (const walk of walks) watched.push({ ...walk, watched: await withLooks(setup, walk, plain, all, walk.seed) });
  const { plans } = playbookOf([...recordings, ...watched], []);
  const aims = plans.map(({ beats }, at) =>
    aimsOf(beats, all[at] as Playthrough, Math.max(...plans.map((each) => each.beats.length)), isOfChance),
  );
  const chosen = cover(
    aims.slice(recordings.length),
    aims.slice(0, recordings.length).flat(),
    walks,
    isOfChance ? MOST_KEPT : MOST_SAVING,
    isOfChance && recordings.length === 0 ? FEWEST_KEPT : 0,
  );
  const runs = [];
  for (const { walk, reason } of chosen) {
    const lines = walk.sessions.map(inputsOf);
    const run = await firstRecording({ ...setup, starts: lines.length }, typistOf(lines), [], walk);
    if (
      !run.recording.trouble &&
      !run.chance.unsteered &&
      isSameRun(run.recording, walk.recording) &&
      (isOfChance || !usesChance(run.chance))
    )
      runs.push({ ...run, reason });
  }
  return chosen.length > 0 && runs.length === 0 ? undefined : { isOfChance, tried: walks.length, runs };
}

function looksLikeMenu({ screens }: ReferenceRun): boolean {
  return optionListsOn(plainText(screens[0] ?? ''), undefined).length > 0;
}

async function isSeeded(setup: RecordingSetup, { recording, seed }: GameWalk): Promise<boolean> {
  for (let other = 1; other <= 8; other++) {
    const { draws } = await recordAgain(setup, recording, {
      seed: seed + other,
      secondsAhead: daysLater(other),
      fractions: [],
    });
    if (draws[0]?.fraction !== recording.draws[0]?.fraction) return false;
  }
  return true;
}

/** What a run is good for, each in words. Nothing, where the handout may not allow it. */
function aimsOf(beats: ExpectedStep[], { draws = [] }: Playthrough, longest: number, isOfChance: boolean): string[] {
  const valuesOf = ({ moves, kind }: ExpectedStep): string =>
    `${kind} ${moves.flatMap((move) => (move.kind === 'value' ? move.text : []))}`;
  const isGuess = (beat: ExpectedStep): boolean =>
    beat.moves.length === 1 && beat.moves[0]?.kind === 'value' && draws.length < 2;
  const isRepeat = (beat: ExpectedStep, at: number): boolean =>
    isGuess(beat) && beats.slice(0, at).some((other) => valuesOf(other) === valuesOf(beat));
  const isOdd = (beat: ExpectedStep, at: number): boolean =>
    isRepeat(beat, at) || beat.moves.some(({ kind, text }) => kind === 'value' && Number(text) <= 0);
  // Only a message of its own shows that the solution was meant to take such a value.
  if (beats.some((beat, at) => isOdd(beat, at) && !beat.messages.some(({ need }) => need === 'marked'))) return [];
  const loaded = beats.flatMap(({ session, isLook, reply }, at) => {
    const change = beats.slice(0, at).findLast(({ changes, moves }) => changes?.length && moves.length > 0);
    if (!isLook || !change || change.session === session || reply.numbers.length + reply.texts.length === 0) return [];
    const texts = reply.texts.map(({ text }) => text);
    const isUnsorted = String(texts) !== String(texts.toSorted());
    return [`keeps what "${change.option?.label}" did`, ...(isUnsorted ? ['keeps the order'] : [])].map(
      (aim) => `${aim} when it is started again`,
    );
  });
  if (!isOfChance) return loaded;
  const last = beats.findLast(({ messages }) => messages.some(({ closes }) => closes));
  const ending = last?.messages.find(({ closes }) => closes)?.name;
  const picks = draws.filter(({ from, to, remark }) => remark === undefined && to - from < FEW_VALUES);
  return [
    ...beats.flatMap(({ messages, option }) =>
      messages.map(({ name }) => `prints "${name}"${option ? ` after "${option.label}"` : ''}`),
    ),
    ...loaded,
    ...beats.flatMap(limitsAt),
    ...(ending && beats.length === longest ? [`prints "${ending}" as late as it can`] : []),
    ...(ending && beats.length === 2 ? [`prints "${ending}" at once`] : []),
    ...picks.map(
      ({ value, from, to }) =>
        `draws ${value} of ${from} to ${to}${draws.length === 1 && ending ? `, and prints "${ending}"` : ''}`,
    ),
    ...beats.flatMap(({ option, due }) =>
      due.numbers.map(({ variable }) => `shows ${variable.name}${option ? ` after "${option.label}"` : ''}`),
    ),
    ...beats.flatMap(({ due: { numbers } }) =>
      numbers.length > 1 && new Set(numbers.map(({ token }) => token.value)).size === numbers.length
        ? 'shows numbers that all differ'
        : [],
    ),
  ];
}

function limitsAt({ moves, before, option, drawn }: ExpectedStep): string[] {
  const state = before.numbers.map(({ token }) => Number(token.value)).filter((each) => each > 9);
  return moves.flatMap(({ kind, text }) => {
    const value = Number(text);
    const limits = {
      zero: value === 0,
      'a negative number': value < 0,
      'a fraction': value % 1 > 0,
      'the first of three or more': value === 1 && (before.lists[0]?.length ?? 0) > 2,
      'the last on the list': value > 1 && value === before.lists[0]?.length,
      'all that there is': state.includes(value),
      'just too much': state.includes(value - 1),
    };
    const met = kind === 'value' && drawn.length === 0 ? Object.entries(limits).filter(([, isMet]) => isMet) : [];
    return met.map(([name]) => `is given ${name}${option ? ` for "${option.label}"` : ''}`);
  });
}

/** The fewest that reach every aim, and then some more if those are very few. */
function cover(
  aims: string[][],
  reached: string[],
  walks: GameWalk[],
  most: number,
  fewest: number,
): { walk: GameWalk; reason: string }[] {
  const [chosen, done] = [[] as { walk: GameWalk; reason: string }[], new Set(reached)];
  const left = walks.map((walk, at) => ({ walk, own: [...new Set(aims[at])] })).filter(({ own }) => own.length > 0);
  while (chosen.length < most && left.length > 0) {
    const newIn = ({ own }: (typeof left)[0]): string[] => own.filter((aim) => !done.has(aim));
    const worth = (each: (typeof left)[0]): number => newIn(each).length - each.walk.recording.lines.length / 100;
    left.sort((a, b) => worth(b) - worth(a));
    const [reason] = newIn(left[0] as (typeof left)[0]);
    if (!reason && chosen.length >= fewest) break;
    const [best] = left.splice(reason ? 0 : left.length >> 1, 1) as [(typeof left)[0]];
    for (const aim of best.own) done.add(aim);
    chosen.push({ walk: best.walk, reason: reason ?? 'is one more game' });
  }
  return chosen;
}
