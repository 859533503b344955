/** Holds all the plays of a student's program against the playbook. */
import type { KeptDraw } from '../chance/kept.ts';
import { quoted } from '../core/answers.ts';
import { shapeOf } from '../matching/lines.ts';
import type { Commas } from '../matching/numbers.ts';
import { type Asker, isFault, type Objection } from '../wording/asker.ts';
import { promptKey } from '../wording/operator.ts';
import { readingsOf } from '../wording/run-group.ts';
import type { Halt, Performance, Typed } from './driver.ts';
import type { ExpectedStep } from './expected.ts';
import { type Fact, factOf, type JudgingContext, type Moment } from './findings.ts';
import { GridJudge } from './judge-grids.ts';
import { NumberJudge } from './judge-numbers.ts';
import { TextJudge } from './judge-texts.ts';
import { WordJudge } from './judge-words.ts';
import type { GamePlan } from './playbook.ts';
import { forgetRows, repliesOf } from './replies.ts';
import { promptOn } from './screens.ts';
import { isLeaving } from './senses.ts';
import { THE_END } from './steps.ts';

/** What one play comes to. */
export interface Ruling {
  /** For each step that was reached. */
  facts: Fact[][];
  /** The first step with a fault, or at which the play left its recording. */
  faultAt?: number;
  /** Higher where more is right. */
  score: number;
  /** Nothing in it suggests that the program should be played in another way. */
  isSettled: boolean;
}

export interface Rules {
  asker: Asker;
  tolerance?: number;
  /** The words must be the solution's. */
  isExact: boolean;
}

/** Of the ways to read the commas in its numbers, that counts under which the most is right. */
export function rulingsOn(plans: GamePlan[], played: Performance[], rules: Rules): Ruling[] {
  const printed = played.flatMap(({ screens }) =>
    screens.flatMap((own) => own?.map(({ text }) => ({ output: text })) ?? []),
  );
  const total = (rulings: Ruling[]): number => rulings.reduce((sum, { score }) => sum + score, 0);
  return readingsOf(printed)
    .map((commas) => rulingsUnder(commas, plans, played, rules))
    .reduce((best, each) => (total(each) > total(best) ? each : best));
}

function rulingsUnder(commas: Commas, plans: GamePlan[], played: Performance[], rules: Rules): Ruling[] {
  const replies = repliesOf(
    plans.map(({ beats }, run) => ({ steps: beats, screens: played[run]?.screens ?? [] })),
    commas,
  );
  if (!plans[0]?.hasLists) forgetRows(replies.flat());
  const moments = plans.map(({ beats }, run) => {
    const own: Moment[] = [];
    for (const [at, beat] of beats.entries()) {
      const reply = replies[run]?.[at];
      if (reply) own.push({ beat, reply, run, at, previous: beat.moves.length > 0 ? own.at(-1) : undefined });
    }
    return own;
  });
  const asked = new Set(played.flatMap(({ typed }) => typed.flatMap(({ as, id }) => (as === 'reply' ? id : []))));
  const judging: JudgingContext = { ...rules, moments: moments.flat() };
  const judges = [new TextJudge(judging), new GridJudge(judging), new NumberJudge(judging), new WordJudge(judging)];
  return moments.map((own, run) => {
    const { halt, skipped, typed } = played[run] as Performance;
    const facts: Fact[][] = [];
    for (const moment of own) {
      const { beat, at } = moment;
      const stop = [halt, ...skipped, askingAgain(typed, asked)].find((each) => each?.at === at);
      const flow = factOf(
        'flow',
        stop ? judgeHalt(stop, beat, stop !== halt, rules.asker) : [],
        beat.closes && beat.next === THE_END && beat.moves.at(-1)?.kind === 'value' ? 3 : 0,
      );
      const judged =
        stop?.why === 'broken' || stop?.why === 'does not ask' ? [] : judges.flatMap((judge) => judge.judge(moment));
      // It asks for the next guess, and has not said that the game is over.
      const isStillPlaying =
        stop?.why === 'goes on' &&
        typed.some(({ as, id }) => as === 'value' && id === stop.id) &&
        judged.some(({ proof, worth }) => proof >= 3 && worth === 0);
      if (isStillPlaying)
        judged.unshift(factOf('over', [{ expected: 'the game is over', got: `asks ${quoted(stop.prompt)} again` }]));
      facts[at] = [...judged, flow, ...(rules.isExact ? [verbatim(moment)] : [])];
    }
    const all = facts.flat();
    const steered = facts.slice(0, stepsSteered(plans[run] as GamePlan, played[run] as Performance)).flat();
    const faultAt = facts.findIndex((each) => each?.some(({ objections }) => objections.some(isFault)));
    return {
      facts,
      faultAt: faultAt >= 0 ? faultAt : halt && halt.why !== 'goes on' ? halt.at : undefined,
      score: scoreOf(steered),
      isSettled: !halt && skipped.length === 0 && all.every(({ worth }) => worth > 0.85),
    };
  });
}

/** The solution has its own "Again?" too, and where it ends without asking, the game is over. */
function askingAgain(typed: Typed[], asked: Set<string>): Halt | undefined {
  const closing = typed.find(({ as, id }) => as === 'closing' && asked.has(id));
  return closing && { at: closing.at, why: 'goes on', prompt: promptOn(closing.screen), id: closing.id };
}

/** A program that stops drawing has been steered only so far, and the rest is luck. One that draws nothing is scored as it is. */
export function stepsSteered(plan: GamePlan, played: Performance): number {
  const taken = played.draws.filter(({ steered }) => steered).length;
  return stepsBefore(plan, plan.draws[taken || plan.draws.length]) || plan.beats.length;
}

/** How many steps are over when a draw is made. */
export function stepsBefore({ beats }: GamePlan, draw: KeptDraw | undefined): number {
  const end = beats.findIndex(
    ({ moves }) => (moves.at(-1)?.line ?? -1) + 1 >= (draw?.after ?? Number.POSITIVE_INFINITY),
  );
  return end < 0 ? beats.length : end;
}

export function scoreOf(facts: Fact[]): number {
  return facts.reduce((sum, { worth, proof, name }) => sum + (name.startsWith('other') ? -1 : worth * (1 + proof)), 0);
}

function verbatim({ beat, reply }: Moment): Fact {
  const textOf = ({ lines }: Moment['reply']): string => shapeOf(lines.map(({ printed }) => printed).join(''));
  return { name: 'verbatim', worth: Number(textOf(reply) === textOf(beat.reply)), proof: 0, objections: [] };
}

function judgeHalt({ why, prompt }: Halt, beat: ExpectedStep, isPassed: boolean, asker: Asker): Objection[] {
  const asks = prompt ? `asks ${quoted(prompt)}` : 'waits for more';
  if (why === 'broken') return [{ expected: 'the program should go on', got: 'stopped' }];
  if (why === 'ended') return [{ expected: 'the program should go on', got: 'ended' }];
  if (why === 'back at menu') return [{ expected: 'the program should ask for a value', got: 'went back to its menu' }];
  if (why === 'no question') return [{ expected: 'the program should ask for yes or no', got: asks }];
  if (why === 'starts over')
    return [{ expected: 'the program should ask for the refused value', got: `${asks} again` }];
  if (why === 'other menu') return [{ expected: 'another menu should follow', got: 'showed the wrong one' }];
  if (why === 'lost') return [{ expected: 'the program should go on', got: `${asks} again and again` }];
  if (why === 'does not ask') {
    const text =
      'The reference asks a question here, and a no calls the step off. The program does not ask. Is that allowed?';
    return asker.unless(['does not ask', beat.kind], text, 'yes', {
      expected: 'the program should ask whether to go ahead',
      got: 'does not ask',
    });
  }
  if (why === 'asks again') {
    const fault = { expected: 'the menu should follow', got: `${asks} again` };
    const text = 'After a refusal the reference goes back to its menu, and the program asks again. Is that allowed?';
    return isPassed ? asker.unless(['asks again', beat.kind], text, 'yes', fault) : [fault];
  }
  const fault = { expected: 'the program should end', got: asks };
  const hasQuit = beat.moves.some((move) => move.kind === 'choice' && isLeaving(move.option.label));
  const text = `Where the reference ends, the program ${asks}. Is that allowed?`;
  return asker.unless(
    ['goes on', promptKey(prompt)],
    text,
    hasQuit || beat.moves.at(-1)?.kind === 'value' ? 'no' : 'yes',
    fault,
  );
}
