/** Plays a student's program through all the recordings, and gives the verdict on each. */
import { quoted } from '../core/answers.ts';
import type { Question } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import { shapeOf } from '../matching/lines.ts';
import { type Fault, isFault, type Objection, sentence } from '../wording/asker.ts';
import { askedTogether } from '../wording/together.ts';
import type { Performance, Typed, Ways } from './driver.ts';
import { judgeRanges, judgeSeed, reasonNotSteered } from './fairness.ts';
import { type Ruling, rulingsOn } from './judge.ts';
import { isRead } from './options.ts';
import type { GamePlan } from './playbook.ts';
import { endsInPrompt, promptOn } from './screens.ts';
import { findWays, type Outing, optionsBorneOut, type Table } from './search.ts';
import { type GameOption, optionNameIn } from './steps.ts';
import { feedbackOn, storyUpTo } from './story.ts';

const NO_OPTION = 'none of them';
const MAX_ANSWER_ROUNDS = 4;
const MISPLAYED = 'The grader could not find how this program is played.';
const OTHER_DRAW = 'The program shows another random value than the one that the grader meant to give it.';

export interface Examined {
  /** One for each recording. */
  verdicts: Verdict[];
  outing: Outing;
  /** Why a failure of a recording with draws proves nothing. */
  unsteered?: string;
  /** For each recording, what its chance alone comes to. */
  fairness: Verdict[];
}

export async function examineGame(table: Table): Promise<Examined> {
  const examined = await examineOnce(table);
  const together = askedTogether(
    table.asker,
    examined.verdicts.flatMap(({ questions = [] }) => questions),
  );
  if (!together || together.choice === 'no') return examined;
  if (together.choice) return examineOnce({ ...table, asker: table.asker.accepting(together.parts) });
  const verdicts = examined.verdicts.map((each) =>
    each.questions ? waitingFor([together.question], each.runs) : each,
  );
  return { ...examined, verdicts };
}

async function examineOnce(table: Table): Promise<Examined> {
  let outing = await findWays(table);
  for (let round = 0; round < MAX_ANSWER_ROUNDS; round++) {
    const keys = keysTold(table, outing);
    if (JSON.stringify(keys) === JSON.stringify(outing.ways.told ?? {})) break;
    outing = await findWays(table, keys);
  }
  const hasDraws = table.plans.some(({ draws }) => draws.length > 0);
  const isFaultless = outing.rulings.every(({ isSettled }) => isSettled);
  const hasPlayed = outing.played.some(({ halt, typed, draws }) => !halt || typed.length > 1 || draws.length > 0);
  const isDrawing = hasDraws && outing.played.some(({ draws }) => draws.some(({ steered }) => steered));
  const ranges = isDrawing ? await judgeRanges(table, outing) : { best: outing, unfair: [] };
  outing = { ...ranges.best, isCutShort: outing.isCutShort };
  let unsteered = hasDraws && !isFaultless && hasPlayed ? await reasonNotSteered(table, outing) : undefined;
  if (outing.isCutShort && isDrawing && !isFaultless)
    unsteered ??= 'The grader ran out of tries to find how the program turns a random number into a value.';
  const unfair = isDrawing && !unsteered ? [...ranges.unfair, ...(await judgeSeed(table, outing))] : [];
  // A run with a value that it cannot draw would muddle what its words go with in the others.
  const lost = unfair.flatMap(({ runs, areOutOfReach }) => (areOutOfReach ? runs : []));
  const heard = outing.played.map((each, run) => (lost.includes(run) ? { ...each, screens: [] } : each));
  if (lost.length > 0) outing = { ...outing, rulings: rulingsOn(table.plans, heard, table) };
  const fairness = table.plans.map((_, run): Verdict => {
    const objections = unfair.flatMap((each) => (each.runs.includes(run) ? each.objections : []));
    const [fault, runs] = [objections.find(isFault), outing.played[run]?.records];
    if (!fault) return objections.length > 0 ? waitingFor(objections as Question[], runs) : PASSED;
    const message = [fault.expected.replace(/^./, (first) => first.toUpperCase()), `Your program ${fault.got}`];
    return { status: 'failed', message: message.map(sentence).join(' '), runs };
  });
  const verdicts = table.plans.map((plan, run): Verdict => {
    const fair = fairness[run] as Verdict;
    if (fair.status === 'failed') return fair;
    const own = verdictOn(table, outing, run);
    if (unsteered && plan.draws.length > 0 && own.status !== 'passed') return forAPerson(unsteered, own);
    if (own.status === 'failed' && showsOtherDraw(outing, run)) return forAPerson(OTHER_DRAW, own);
    if (own.status === 'passed') return fair.status === 'passed' ? own : fair;
    return own.questions && fair.questions ? waitingFor([...own.questions, ...fair.questions], own.runs) : own;
  });
  return { verdicts, outing, unsteered, fairness };
}

/** Where the draw itself comes out otherwise, the grader may have steered the wrong one. */
function showsOtherDraw({ rulings }: Outing, run: number): boolean {
  const { facts, faultAt = -1 } = rulings[run] as Ruling;
  return facts[faultAt]?.some(({ isDraw, objections }) => isDraw && objections.some(isFault)) ?? false;
}

export function forAPerson(reason: string, { runs }: Verdict): Verdict {
  return { status: 'review', message: `${reason} A person will play it. It has lost no points.`, runs };
}

function verdictOn(table: Table, outing: Outing, run: number): Verdict {
  const [plan, played, ruling] = [
    table.plans[run] as GamePlan,
    outing.played[run] as Performance,
    outing.rulings[run] as Ruling,
  ];
  const { facts, faultAt } = ruling;
  const objections = (at?: number): Objection[] =>
    (at === undefined ? facts.flat() : (facts[at] ?? [])).flatMap((each) => each.objections);
  const session = plan.beats[faultAt ?? 0]?.session ?? 0;
  const runs = played.records.slice(0, faultAt === undefined ? undefined : session + 1).reverse();
  if (faultAt === undefined) {
    const questions = [...(objections() as Question[]), ...doubtsOfOrder(table, outing, plan)];
    return questions.length > 0 ? waitingFor(questions, runs) : { ...PASSED, runs };
  }
  const unknown = unknownOptions(table, outing, run, faultAt);
  const lacking = unknown.find(({ told }) => told === NO_OPTION);
  if (lacking) return { status: 'failed', message: `The menu has no option for "${lacking.option.label}".`, runs };
  const open = unknown.flatMap(({ told, question }) => (told ? [] : question));
  if (open.length > 0) return waitingFor(open, runs);
  const doubt = doubtOfPlay(table, outing);
  if (doubt?.told === 'no') return forAPerson(MISPLAYED, { ...PASSED, runs });
  if (doubt && !doubt.told) return waitingFor([doubt.question], runs);
  const { halt } = played;
  if (halt?.verdict && halt.at === faultAt) {
    const { verdict } = halt;
    const when =
      verdict.status === 'failed' && faultAt > 0
        ? `\nThat was ${storyUpTo(plan, faultAt).replace(/^./, (first) => first.toLowerCase())}.`
        : '';
    return { ...verdict, message: verdict.message + when, runs: verdict.runs?.length === 0 ? [] : runs };
  }
  return { status: 'failed', message: feedbackOn(plan, faultAt, objections(faultAt).find(isFault) as Fault), runs };
}

/** A guess at how to answer a prompt is borne out only by a run that comes out right. */
function doubtOfPlay(
  { asker }: Table,
  { ways, played, rulings }: Outing,
): { question: Question; told?: string } | undefined {
  const isGuess = ({ id, as, line }: Typed): boolean =>
    ways.replies?.[id] !== undefined ||
    [ways.noPauses, ways.menusAt].some((ids) => ids?.includes(id)) ||
    (as === 'extra' && line !== '');
  const guess = played.flatMap(({ typed }) => typed).find(isGuess);
  const isRight = ({ faultAt }: Ruling, run: number): boolean =>
    faultAt === undefined && (played[run]?.typed.length ?? 0) > 3;
  if (!guess || rulings.some(isRight)) return undefined;
  const text = `No run of the program comes out right. At ${quoted(promptOn(guess.screen))}, the grader typed ${quoted(guess.line)}. Was it played as it should be?`;
  const question = asker.question(['played', guess.id, guess.line], text, ['yes', 'no'], 'yes');
  return { question, told: asker.answerTo(question) };
}

/** Two values of one sort in the other order may be a program that mixes them up. */
function doubtsOfOrder({ asker }: Table, { ways, played }: Outing, { beats }: GamePlan): Question[] {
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
  { ways, played }: Outing,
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
function unknownOptions(table: Table, outing: Outing, run: number, faultAt: number): UnknownOption[] {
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
function seemsRefused({ played }: Outing, option: GameOption): boolean {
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
function keysTold(table: Table, outing: Outing): NonNullable<Ways['told']> {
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
