/** Plays a student's program through all the recordings, and gives the verdict on each. */
import type { Question } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import { type Fault, isFault, type Objection, sentence } from '../wording/asker.ts';
import { askedTogether } from '../wording/together.ts';
import {
  doubtOfDraws,
  doubtOfFlow,
  doubtOfPlay,
  doubtOfStep,
  doubtsOfOrder,
  keysTold,
  NO_OPTION,
  unknownOptions,
} from './doubts.ts';
import type { Performance } from './driver.ts';
import { judgeRanges, judgeSeed, reasonNotSteered } from './fairness.ts';
import { type Ruling, rulingsOn } from './judge.ts';
import type { GamePlan } from './playbook.ts';
import { findWays, type PlayedGames, type Table } from './search.ts';
import { feedbackOn, storyUpTo } from './story.ts';
import { unshownOption } from './unshown.ts';

const MAX_ANSWER_ROUNDS = 4;
const OWN_WAY = 'The program goes its own way, and the recording cannot follow it.';
const OTHER_DRAW = 'The program shows another random value than the one that the grader meant to give it.';

export interface Examined {
  /** One for each recording. */
  verdicts: Verdict[];
  outing: PlayedGames;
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
    return verdictOnObjections(objections, outing.played[run]?.records);
  });
  const verdicts = table.plans.map((plan, run): Verdict => {
    const fair = fairness[run] as Verdict;
    if (fair.status === 'failed') return fair;
    const own = verdictOn(table, outing, run);
    const uneven = unfair.find(({ unaimed }) => unaimed?.includes(run))?.objections;
    const isUnaimed = own.status === 'failed' && (uneven ? !uneven.some(isFault) : showsOtherDraw(outing, run));
    if (isUnaimed || (unsteered && plan.draws.length > 0 && own.status !== 'passed')) {
      const objections = uneven ?? doubtOfDraws(table, outing);
      return objections.length > 0
        ? verdictOnObjections(objections, own.runs)
        : forAPerson(unsteered ?? OTHER_DRAW, own);
    }
    if (own.status === 'passed') return fair.status === 'passed' ? own : fair;
    return own.questions && fair.questions ? waitingFor([...own.questions, ...fair.questions], own.runs) : own;
  });
  return { verdicts, outing, unsteered, fairness };
}

function verdictOnObjections(objections: Objection[], runs: Verdict['runs']): Verdict {
  const fault = objections.find(isFault);
  if (!fault) return objections.length > 0 ? waitingFor(objections as Question[], runs) : PASSED;
  const message = [fault.expected.replace(/^./, (first) => first.toUpperCase()), `Your program ${fault.got}`];
  return { status: 'failed', message: message.map(sentence).join(' '), runs };
}

/** Where the draw itself comes out otherwise, the grader may have steered the wrong one. */
function showsOtherDraw({ rulings }: PlayedGames, run: number): boolean {
  const { facts, faultAt = -1 } = rulings[run] as Ruling;
  return facts[faultAt]?.some(({ isDraw, worth }) => isDraw && worth === 0) ?? false;
}

export function forAPerson(reason: string, { runs }: Verdict): Verdict {
  return { status: 'review', message: `${reason} A person will play it. It has lost no points.`, runs };
}

function verdictOn(table: Table, outing: PlayedGames, run: number): Verdict {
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
    const open = [...objections(), ...doubtsOfOrder(table, outing, plan), ...unshownOption(table, outing, run)];
    return { runs, ...verdictOnObjections(open, runs) };
  }
  const unknown = unknownOptions(table, outing, run, faultAt);
  const lacking = unknown.find(({ told }) => told === NO_OPTION);
  if (lacking) return { status: 'failed', message: `The menu has no option for "${lacking.option.label}".`, runs };
  const open = unknown.flatMap(({ told, question }) => (told ? [] : question));
  if (open.length > 0) return waitingFor(open, runs);
  const doubt = doubtOfPlay(table, outing) ?? doubtOfFlow(table, outing, run) ?? doubtOfStep(table, outing, run);
  const told = doubt && table.asker.answerTo(doubt.question);
  if (doubt && !told) return waitingFor([doubt.question], runs);
  if (told !== doubt?.stands) return forAPerson(OWN_WAY, { ...PASSED, runs });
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
