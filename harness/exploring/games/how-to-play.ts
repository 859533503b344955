/** Learns what a game's prompts take: from its recordings, and else by typing things at them. */
import { wholeNumbersIn } from '../../chance/study.ts';
import { playReference, type RecordingSetup, type ReferenceRun } from '../../checks/transcript/reference-run.ts';
import { groupBy } from '../../core/remember.ts';
import { plainText } from '../../matching/lines.ts';
import { numbersIn } from '../../matching/numbers.ts';
import { anyText, askingIdOn } from '../../playing/screens.ts';
import { speltIn } from '../../playing/spelling.ts';
import { gameStepsOf, type Playthrough, THE_END, textsTyped } from '../../playing/steps.ts';
import { RECORDING_SEED } from '../../session/session.ts';
import { wholeText } from '../../wording/run-text.ts';
import { ALPHABET, type HowToPlay, SOME_TEXTS, walker } from './walker.ts';

const TRIALS = 4;
const MAX_PROMPTS = 8;
const USUAL_LARGEST = 20;
/** It is typed at one prompt only, to see whether the program keeps it. */
const OWN_TEXT = 'walrus';

/** Each move of some runs, with the id of its prompt and what was printed after it. */
function movesIn(
  runs: Pick<Playthrough, 'sessions'>[],
): { kind: string; text: string; id: string; ends: boolean; before: string; after: string }[] {
  return gameStepsOf(runs).flatMap((steps, run) => {
    const all = runs[run]?.sessions.flat() ?? [];
    const exchanges = all.filter(({ input }) => input !== undefined);
    return steps.flatMap(({ moves, next }, at) =>
      moves
        .filter(({ line }, index) => moves[index - 1]?.line !== line)
        .map(({ kind, text, line }) => {
          const before = plainText(exchanges[line]?.output ?? '');
          const after = all[all.indexOf(exchanges[line] as (typeof all)[0]) + 1]?.output ?? '';
          return {
            kind,
            text,
            before,
            after,
            id: askingIdOn(before, anyText(textsTyped(steps, at))),
            ends: next === THE_END,
          };
        }),
    );
  });
}

export function howToPlayFrom(recordings: Playthrough[], { program }: RecordingSetup): HowToPlay {
  const moves = movesIn(recordings);
  const byPrompt = (kinds: string[]): Map<string, string[]> => {
    const own = moves.filter(({ kind }) => kinds.includes(kind));
    return new Map([...groupBy(own, ({ id }) => id)].map(([id, all]) => [id, all.map(({ text }) => text)]));
  };
  const samples = new Map([...byPrompt(['value'])].map(([id, own]) => [id, [...new Set(own)]]));
  // Each is typed as often as in the recordings, so that a stray is rare.
  const choices = byPrompt(['choice', 'stray']);
  const staying = moves.filter(({ ends }) => !ends).map(({ text }) => text);
  const exits = moves.flatMap(({ kind, text, ends }) =>
    ends && kind === 'choice' && !staying.includes(text) ? text : [],
  );
  const kept = recordings.flatMap(({ draws = [] }) => draws.map(({ from, to }) => to - from + 1));
  const sizes = [
    ...new Set(kept.length > 0 ? kept : wholeNumbersIn(program.sources.values()).filter((each) => each > 9)),
  ];
  const usual = [...samples.values()].flat();
  return { samples, choices, exits, usual: usual.length > 0 ? usual : ['1', String(USUAL_LARGEST)], sizes };
}

/** Every option is tried, and each new prompt gets the sort of value that the program makes use of. */
export async function learnLore(recordings: Playthrough[], setup: RecordingSetup): Promise<HowToPlay> {
  const howToPlay = { ...howToPlayFrom(recordings, setup), choices: new Map<string, string[]>() };
  const tryOut = async (samples: HowToPlay['samples']): Promise<ReferenceRun[]> => {
    const takes: ReferenceRun[] = [];
    for (let at = 0; at < TRIALS; at++)
      takes.push(
        await playReference(
          setup,
          { seed: RECORDING_SEED + at, fractions: [] },
          walker(`trial ${at}`, { ...howToPlay, samples }),
        ),
      );
    return takes;
  };
  for (let round = 0; round < MAX_PROMPTS; round++) {
    const takes = await tryOut(howToPlay.samples);
    const met = movesIn(takes).find(({ kind, id }) => kind === 'value' && !howToPlay.samples.has(id));
    if (!met) break;
    // A game that draws from 1 to 100 says so.
    const stated = numbersIn(`${takes[0]?.screens[0]} ${met.before}`).filter((each) => howToPlay.sizes.includes(each));
    const numbers = [
      '1',
      String(
        stated.length > 0
          ? Math.max(...stated)
          : (takes[0]?.draws[0]?.size ?? 0) > USUAL_LARGEST
            ? takes[0]?.draws[0]?.size
            : USUAL_LARGEST,
      ),
    ];
    const outcomeOf = async (samples: string[]): Promise<{ replies: number; printed: string }> => {
      const tried = await tryOut(new Map(howToPlay.samples).set(met.id, samples));
      const hasCrashed = tried.some(({ trouble, lacksInput }) => trouble && !lacksInput);
      // A word where a number belongs may make a program run to its end by itself.
      const own =
        hasCrashed && samples !== numbers ? [] : movesIn(tried).filter(({ id, ends }) => id === met.id && !ends);
      const replies = new Set(
        own.map(({ after, text }) => after.replace(wholeText(text, 'gu'), '').replace(/\d+/g, '')),
      ).size;
      return { replies, printed: own.length > 0 ? tried.flatMap(({ screens }) => screens).join('\n') : '' };
    };
    const [byNumber, byLetter] = [await outcomeOf(numbers), await outcomeOf(['e'])];
    const hasBlanks = byLetter.printed
      .split('\n')
      .some(
        (line) =>
          speltIn(line, ALPHABET).some(({ cells }) => /_/.test(cells) && /[^_]/.test(cells)) &&
          !byNumber.printed.includes(line),
      );
    const isText = !hasBlanks && byLetter.printed !== '' && (await outcomeOf([OWN_TEXT])).printed.includes(OWN_TEXT);
    const best = isText ? SOME_TEXTS : hasBlanks || byLetter.replies > 2 * byNumber.replies ? ['e'] : numbers;

    // A prompt that changes as the game goes on takes what the first one does.
    if (howToPlay.samples.size === 0) howToPlay.usual = best;
    howToPlay.samples.set(met.id, best);
  }
  return howToPlay;
}
