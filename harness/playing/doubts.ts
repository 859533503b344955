/** What a person is asked before a program fails: whether the grader has played it rightly at all. */
import { quoted } from '../core/answers.ts';
import type { Question } from '../core/result.ts';
import { shapeOf } from '../matching/lines.ts';
import { type Fault, isFault, type Objection, sentence } from '../wording/asker.ts';
import type { Halt, Performance, Typed, Ways } from './driver.ts';
import type { Ruling } from './judge.ts';
import { isRead } from './options.ts';
import type { GamePlan } from './playbook.ts';
import { endsInPrompt, promptOn } from './screens.ts';
import { optionsBorneOut, type PlayedGames, type Table } from './search.ts';
import { type GameOption, optionNameIn } from './steps.ts';
import { storyUpTo } from './story.ts';

export const NO_OPTION = 'none of them';
const DETOURS: Halt['why'][] = ['asks again', 'no question', 'starts over', 'back at menu', 'other menu', 'lost'];

/** A failure stands once the answer is `stands`. With the other answer, a person must play the program. */
export interface PlayDoubt {
  question: Question;
  stands: string;
}

/** A program that never goes the solution's way at some step may be following the handout in its own. */
export function doubtOfFlow(
  { asker, plans }: Table,
  { played, rulings }: PlayedGames,
  run: number,
): PlayDoubt | undefined {
  const [plan, { halt }, { facts, faultAt }] = [
    plans[run] as GamePlan,
    played[run] as Performance,
    rulings[run] as Ruling,
  ];
  if (!halt || halt.at !== faultAt || !DETOURS.includes(halt.why)) return undefined;
  const { kind, next } = plan.beats[halt.at] ?? {};
  const isEverFollowed = plans.some(({ beats }, other) => {
    const { halt: own, skipped } = played[other] as Performance;
    const passed = beats.slice(0, own?.at).filter((_, at) => !skipped.some((each) => each.at === at));
    return passed.some((beat) => beat.kind === kind && beat.next === next);
  });
  const fault = facts[halt.at]?.find(({ name }) => name === 'flow')?.objections.find(isFault) as Fault;
  if (isEverFollowed) return undefined;
  const told = [`${storyUpTo(plan, halt.at)}, ${fault.expected}`, `The program ${fault.got}`].map(sentence).join(' ');
  const text = `${told} Does the handout allow that?`;
  return {
    question: asker.question(['detour', halt.why, String(kind), String(next)], text, ['yes', 'no'], 'no'),
    stands: 'no',
  };
}

/** A prompt that takes one thing in the runs that are right was given another here, so the grader may be out of step. */
export function doubtOfStep({ asker }: Table, { played, rulings }: PlayedGames, run: number): PlayDoubt | undefined {
  const roleOf = ({ as, field }: Typed): string => field ?? as;
  const sound = played.flatMap(({ typed }, other) =>
    typed.filter(({ at }) => other !== run && at < (rulings[other]?.faultAt ?? Number.POSITIVE_INFINITY)),
  );
  const odd = played[run]?.typed.find((each) => {
    const roles = sound.filter(({ id, as }) => id === each.id && as !== 'stray').map(roleOf);
    const isInTime = each.at <= (rulings[run]?.faultAt ?? 0) && endsInPrompt(each.screen) && !each.isAtList;
    return (
      isInTime && each.as !== 'stray' && roles.length > 1 && new Set(roles).size === 1 && roles[0] !== roleOf(each)
    );
  });
  if (!odd) return undefined;
  const text = `At ${quoted(promptOn(odd.screen))}, the grader typed ${quoted(odd.line)}, and the run went wrong. Was it played as it should be?`;
  return { question: asker.question(['played', odd.id, odd.line], text, ['yes', 'no'], 'no'), stands: 'yes' };
}

/** A guess at how to answer a prompt is borne out only by a run that comes out right. */
export function doubtOfPlay({ asker }: Table, { ways, played, rulings }: PlayedGames): PlayDoubt | undefined {
  const isGuess = ({ id, as, line }: Typed): boolean =>
    (ways.replies?.[id] ?? ways.answersAt?.[id]) !== undefined ||
    [ways.noPauses, ways.menusAt].some((ids) => ids?.includes(id)) ||
    (as === 'extra' && line !== '');
  const guess = played.flatMap(({ typed }) => typed).find(isGuess);
  const isRight = ({ faultAt }: Ruling, run: number): boolean =>
    faultAt === undefined && (played[run]?.typed.length ?? 0) > 3;
  if (!guess || rulings.some(isRight)) return undefined;
  const text = `No run of the program comes out right. At ${quoted(promptOn(guess.screen))}, the grader typed ${quoted(guess.line)}. Was it played as it should be?`;
  const question = asker.question(['played', guess.id, guess.line], text, ['yes', 'no'], 'yes');
  return { question, stands: 'yes' };
}

/** A secret that is drawn anew for each guess cannot be steered, and nor can a move that is drawn once for all rounds. */
export function doubtOfDraws({ asker, plans }: Table, { played }: PlayedGames): Objection[] {
  const sites = new Set(played.flatMap(({ draws }) => draws.map(({ site }) => site)));
  const counts = plans.map(({ draws }, run) => ({ due: draws.length, made: played[run]?.draws.length ?? 0 }));
  const isAlwaysOne = (side: 'due' | 'made'): boolean => counts.every((each) => each[side] <= 1);
  const [most] = counts.sort((a, b) => Math.abs(b.due - b.made) - Math.abs(a.due - a.made));
  if (sites.size !== 1 || !most || isAlwaysOne('due') === isAlwaysOne('made')) return [];
  const times = (count: number): string => (count === 1 ? 'once' : `${count} times`);
  const text = `In a game where the reference draws a random value ${times(most.due)}, the program draws ${times(most.made)}, and its play comes out otherwise. Is its use of chance right all the same?`;
  const opening = played[0]?.records[0]?.conversation[0]?.output ?? '';
  const fault = {
    expected: `a random value should be drawn ${times(most.due)} in a game such as the one recorded`,
    got: `draws ${times(most.made)}`,
  };
  return asker.unless(['how often', String(most.made > most.due), opening], text, 'no', fault);
}

/** Two values of one sort in the other order may be a program that mixes them up. */
export function doubtsOfOrder({ asker }: Table, { ways, played }: PlayedGames, { beats }: GamePlan): Question[] {
  return beats.flatMap(({ kind, moves }) => {
    const values = moves.filter((move) => move.kind === 'value');
    if (!ways.reversed?.includes(kind) || new Set(values.map(({ text }) => /\p{L}/u.test(text))).size > 1) return [];
    const prompts = [
      ...new Set(played.flatMap(({ typed }) => typed.flatMap(({ as, id }) => (as === 'value' ? id : [])))),
    ];
    const wanted = values.map(({ prompt }) => quoted(prompt)).reverse();
    const text = `The program's answers are right only if it is given ${wanted.join(' and then ')}. Do its prompts ask for them in that order?`;
    const question = asker.question(['reversed', kind, ...prompts], text, ['yes', 'no'], 'yes');
    return asker.answerTo(question) ? [] : question;
  });
}

interface UnknownOption {
  option: GameOption;
  question: Question;
  told?: string;
}

function questionOn(
  { asker }: Table,
  { ways, played }: PlayedGames,
  option: GameOption,
): UnknownOption & { keyOf(choice: string): string | undefined } {
  const offer = played.map(({ offers }) => offers.get(option.menu)).find(Boolean);
  const list = offer?.list ?? [];
  const choices = list.map(({ key, label }) => `${key}: ${optionNameIn(key, label).replace(/\d[\d,.]*/g, '#')}`);
  const key = ways.keys?.[option.id] ?? offer?.pairs.get(option)?.own.key;
  const screen = played.flatMap(({ typed }) => typed).find(({ as }) => as === 'choice')?.screen ?? '';
  const shown =
    list.length > 0 ? `shows the menu ${quoted(choices.join(' / '))}` : `printed ${quoted(screen.slice(-200))}`;
  const question = asker.question(
    ['game option', option.label, ...(list.length > 0 ? choices : [screen])],
    `The program ${shown}. Which option is "${option.label}"?`,
    [...(list.length > 0 ? choices : [`${key ?? option.key}: as it was typed`]), NO_OPTION],
    choices[list.findIndex((each) => each.key === key)] ?? NO_OPTION,
  );
  return { option, question, told: asker.answerTo(question), keyOf: (choice) => list[choices.indexOf(choice)]?.key };
}

/** The options on the way to a fault that neither words nor play have shown to be the right ones. */
export function unknownOptions(table: Table, outing: PlayedGames, run: number, faultAt: number): UnknownOption[] {
  const moves = table.plans[run]?.beats.slice(0, faultAt + 1).flatMap((beat) => beat.moves) ?? [];
  const borneOut = optionsBorneOut(table, outing.rulings);
  const { offers } = outing.played[run] as Performance;
  return [...new Set(moves.flatMap((move) => (move.kind === 'choice' ? move.option : [])))]
    .filter(
      (option) =>
        (!isRead(offers.get(option.menu), option) || seemsRefused(outing, option)) && !borneOut.includes(option),
    )
    .map((option) => questionOn(table, outing, option));
}

/** Its key always brings the one reply that another key always brings, and no new prompt. The menu may have been misread. */
function seemsRefused({ played }: PlayedGames, option: GameOption): boolean {
  const choices = played.flatMap(({ typed }) =>
    typed.flatMap((each, at) => {
      const { screen = '', id, isAtList } = typed[at + 1] ?? {};
      const isBack = isAtList || id === each.id || (/\n\W*[>$#] ?$/.test(screen) && !endsInPrompt(screen));
      return each.as === 'choice' || each.as === 'stray'
        ? {
            ...each,
            reply: isBack
              ? shapeOf(each.screen.includes(each.line) ? screen : screen.replaceAll(each.line, ''))
              : undefined,
          }
        : [];
    }),
  );
  const repliesTo = (wanted: GameOption | undefined): (string | undefined)[] => [
    ...new Set(choices.filter((each) => each.option === wanted).map(({ reply }) => reply)),
  ];
  const [reply, ...more] = repliesTo(option);
  const others = [undefined, ...option.menu.options.filter((each) => each !== option)];
  return !!reply && more.length === 0 && others.some((other) => String(repliesTo(other)) === reply);
}

/** The keys that people have named. */
export function keysTold(table: Table, outing: PlayedGames): NonNullable<Ways['told']> {
  const options = new Set(table.plans.flatMap(({ beats }) => beats.flatMap(({ option }) => option ?? [])));
  const isUnread = (option: GameOption): boolean =>
    outing.played.some(({ offers }) => offers.has(option.menu) && !isRead(offers.get(option.menu), option)) ||
    seemsRefused(outing, option);
  const entries = [...options].filter(isUnread).flatMap((option) => {
    const { told, keyOf } = questionOn(table, outing, option);
    const key = told && keyOf(told);
    return key ? [[option.id, key]] : [];
  });
  return Object.fromEntries(entries);
}
