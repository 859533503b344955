/** Further runs of a game's solution: random ones, and the recorded ones with a look at the state after each step. */
import type { KeptDraw } from '../../chance/kept.ts';
import { DrawStudy } from '../../chance/study.ts';
import { inputsOf } from '../../checks/conversation.ts';
import {
  chanceOf,
  playReference,
  type RecordingSetup,
  type ReferenceRun,
  recordAgain,
  typistOf,
} from '../../checks/transcript/reference-run.ts';

import type { Playbook } from '../../playing/playbook.ts';

import { type GameStep, gameStepsOf, type Playthrough, THE_END } from '../../playing/steps.ts';
import { RECORDING_SEED } from '../../session/session.ts';
import { type HowToPlay, walker } from './walker.ts';

export type GameWalk = Playthrough & { recording: ReferenceRun; seed: number };

/** The walks that came to their end. Each chance is played twice, the second time knowing what the first revealed. */
export async function walksOf(setup: RecordingSetup, howToPlay: HowToPlay, count: number): Promise<GameWalk[]> {
  const study = new DrawStudy(setup.program.sources.values());
  const play = async (
    seed: number,
    name: string,
    hints?: string[],
  ): Promise<{ recording: ReferenceRun; seed: number }> => ({
    recording: await playReference(setup, { seed, fractions: [] }, walker(name, howToPlay, hints)),
    seed,
  });
  const first = [];
  for (let at = 0; at < count / 2; at++) first.push(await play(RECORDING_SEED + at, `walk ${at}`));
  const wordsOf = ({ screens }: ReferenceRun): string[] =>
    screens
      .at(-1)
      ?.toLowerCase()
      .match(/\p{L}{3,}/gu) ?? [];
  const endings = first.map(({ recording }) => wordsOf(recording));
  const second = [];
  for (const { recording, seed } of first) {
    const timesOf = (word: string): number => endings.filter((own) => own.includes(word)).length;
    const hints =
      recording.draws.length > 0
        ? wordsOf(recording)
            .sort((a, b) => timesOf(b) - timesOf(a))
            .slice(-1)
        : [];
    second.push(await play(seed, `again ${seed}`, hints));
  }
  const walks: GameWalk[] = [];
  // The longest shows the most of what a draw does.
  for (const { recording, seed } of [...first, ...second]
    .filter(({ recording }) => !recording.trouble)
    .sort((a, b) => b.recording.lines.length - a.recording.lines.length)) {
    const draws: KeptDraw[] = await study.of(recording, (fractions) =>
      recordAgain(setup, recording, { seed, fractions }),
    );
    walks.push({ sessions: recording.sessions, draws: draws.length > 0 ? draws : undefined, recording, seed });
  }
  return walks;
}

/** The same run with each look put in before each choice. Nothing, where that changes what else it prints. */
export async function withLooks(
  setup: RecordingSetup,
  run: Playthrough,
  playbook: Playbook,
  examples: Playthrough[],
  seed: number = RECORDING_SEED,
): Promise<Playthrough | undefined> {
  const [steps = [], ...others] = gameStepsOf([run, ...examples]);
  const looks = playbook.looks.flatMap(({ id, menu }) => {
    const lines = others.map((own, at) => linesOfLook(id, own, examples[at] as Playthrough)).find(Boolean);
    return lines ? { menu: menu.id, lines } : [];
  });
  if (looks.length === 0) return undefined;
  let line = 0;
  const lines = run.sessions.map((conversation) =>
    inputsOf(conversation).flatMap((typed) => {
      const at = steps.findIndex(({ moves }) => moves[0]?.line === line);
      line++;
      return [...looks.flatMap((look) => (look.menu === steps[at - 1]?.next ? look.lines : [])), typed];
    }),
  );
  const recording = await playReference({ ...setup, starts: lines.length }, chanceOf(run, { seed }), typistOf(lines));
  const left = [...recording.screens];
  const isKept = run.sessions
    .flat()
    .every(({ output }) => left.splice(0, left.findIndex((each) => each.trim() === output.trim()) + 1).length > 0);
  if (recording.trouble || !isKept) return undefined;
  const draws = run.draws?.map((draw, at) => ({ ...draw, after: recording.draws[at]?.after }));
  return { sessions: recording.sessions, draws };
}

/** A look's choice, with the pauses and replies that lead back to the menu. */
function linesOfLook(id: string, steps: GameStep[], { sessions }: Playthrough): string[] | undefined {
  const at = steps.findIndex(({ kind, next }) => kind === id && next !== THE_END);
  return at < 0
    ? undefined
    : sessions.flatMap(inputsOf).slice(steps[at]?.moves[0]?.line, steps[at + 1]?.moves[0]?.line);
}
