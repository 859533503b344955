/** Finds by experiment how a program wants to be played, and how to give it a recording's draws. */
import { otherAimings } from '../chance/aim.ts';
import { keysOffered } from '../matching/prompts.ts';
import { isTimeout } from '../session/timeout-budget.ts';
import type { Performance, Typed, Ways } from './driver.ts';
import { LEFT_OUT } from './findings.ts';
import { type Rules, type Ruling, rulingsOn } from './judge.ts';
import type { GamePlan } from './playbook.ts';
import { endsInPrompt, isKeyed, optionListsOn, repliesOn } from './screens.ts';
import type { GameOption } from './steps.ts';

/** A try of all the recordings counts for more. */
const MAX_TRIES = 300;
const MAX_RUNS_STUDIED = 4;
const MAX_ASSIGNMENTS = 60;
const MAX_PROMPTS = 5;

/** One student's program, and the recordings that it is held to. */
export interface Table extends Rules {
  plans: GamePlan[];
  /** The solution draws and does not shuffle, so a student's shuffle stands for a draw. */
  turnsShuffles: boolean;
  /** Each play is made once, however often it is asked for. */
  play(run: number, ways: Ways): Promise<Performance>;
  /** The files that were handed in, and that a play has changed. */
  leftoversIn(played: Performance): string[];
}

/** All the recordings, played in one way. */
export interface PlayedGames {
  ways: Ways;
  played: Performance[];
  rulings: Ruling[];
  score: number;
  /** The search stopped while it was still finding better ways. */
  isCutShort?: boolean;
}

export async function outingOf(table: Table, ways: Ways): Promise<PlayedGames> {
  const played: Performance[] = [];
  for (const run of table.plans.keys()) played.push(await table.play(run, ways));
  const rulings = rulingsOn(table.plans, played, table);
  return { ways, played, rulings, score: rulings.reduce((sum, { score }) => sum + score, 0) };
}

/** What the program's words suggest, before any experiment. */
export function plainWays({ turnsShuffles }: Table, told?: Ways['told']): Ways {
  return { told, aiming: { turnsShuffles } };
}

/** Changes one thing at a time, for as long as that makes more come out right. */
export async function findWays(table: Table, told?: Ways['told']): Promise<PlayedGames> {
  let best = await outingOf(table, plainWays(table, told));
  const [tried, spent] = [new Set([JSON.stringify(best.ways)]), new Set<number>()];
  let tries = 0;
  while (spent.size < MAX_RUNS_STUDIED && tries < MAX_TRIES) {
    const from = best;
    const open = [...from.rulings.keys()].filter((at) => !from.rulings[at]?.isSettled && !spent.has(at));
    const run = open.find((at) => from.rulings[at]?.faultAt !== undefined) ?? open[0] ?? -1;
    const before = from.played[run];
    if (!before) break;
    let slow = Number(isTimeout(before.last.turn.ending));
    for (const ways of otherWays(table, from, run)) {
      const name = JSON.stringify(ways);
      if (tried.has(`${run} ${name}`) || tries++ >= MAX_TRIES || slow > 2) continue;
      tried.add(`${run} ${name}`);
      const after = await table.play(run, ways);
      slow += Number(isTimeout(after.last.turn.ending));
      if (consoleTextOf(after) === consoleTextOf(before)) continue;
      const alone = rulingsOn(table.plans, from.played.with(run, after), table)[run] as Ruling;
      // Words that are not read yet can be weighed only when all the runs are played alike.
      const isUnread = alone.facts
        .flat()
        .some(({ worth, objections }) => worth > 0 && worth < 1 && objections.length > 0 && worth !== LEFT_OUT);
      if (alone.score <= (from.rulings[run]?.score ?? 0) && !(isUnread && !after.halt)) continue;
      tries += table.plans.length * 0.6;
      const outing = await outingOf(table, ways);
      const hasFault = ({ rulings }: PlayedGames): boolean => rulings.some(({ faultAt }) => faultAt !== undefined);
      if (outing.score > best.score + 0.01 && (hasFault(best) || !hasFault(outing))) best = outing;
      if (best.rulings.every(({ isSettled }) => isSettled)) return best;
    }
    if (best === from) spent.add(run);
    else spent.clear();
  }
  return { ...best, isCutShort: tries >= MAX_TRIES && spent.size === 0 };
}

/** The options that have done something in two runs that are all right. Any option may refuse, and one run may be luck. */
export function optionsBorneOut({ plans }: Table, rulings: Ruling[]): GameOption[] {
  const used = plans.flatMap(({ beats }, run) => {
    const telling = beats.filter(
      ({ messages }) => rulings[run]?.isSettled && !messages.some(({ need }) => need === 'marked'),
    );
    return [
      ...new Set(telling.flatMap(({ moves }) => moves.flatMap((move) => (move.kind === 'choice' ? move.option : [])))),
    ];
  });
  return used.filter((option, at) => used.indexOf(option) < at);
}

export function consoleTextOf({ records }: Performance): string {
  return JSON.stringify(records.map(({ conversation }) => conversation));
}

function* otherWays(table: Table, { ways, played, rulings }: PlayedGames, run: number): Generator<Ways> {
  const [plan, performance, ruling] = [
    table.plans[run] as GamePlan,
    played[run] as Performance,
    rulings[run] as Ruling,
  ];
  const unsure = ruling.facts.findIndex((own) => own?.some(({ worth }) => worth < 0.85));
  const at = ruling.faultAt ?? (unsure < 0 ? plan.beats.length : Math.max(unsure, performance.halt?.at ?? 0));
  const names = [...new Set(played.flatMap(table.leftoversIn))].sort();
  if (names.length > 0 && !ways.leftovers)
    for (const as of ['left out', 'emptied'] as const) yield { ...ways, leftovers: { names, as } };
  const line = plan.beats[Math.min(at, plan.beats.length - 1)]?.moves.at(-1)?.line ?? 0;
  const early = plan.draws.filter(({ after = 0 }) => after <= line + 1);
  const suspects = [...early.toReversed(), ...plan.draws.slice(early.length)];
  for (const aiming of otherAimings(
    ways.aiming,
    suspects,
    played.flatMap(({ draws }) => draws),
  ))
    yield { ...ways, aiming };
  // What has worked in a run that is all right is not what went wrong here, unless this one has lost its way.
  const sound = performance.halt
    ? []
    : played.flatMap(({ typed }, other) => (rulings[other]?.isSettled && typed.length > 2 ? typed : []));
  const isNew = ({ id, as }: Typed): boolean =>
    as === 'closing' || !sound.some((each) => each.id === id && each.as === as);
  // A prompt of its own would put a program out of step with its menus.
  const choices = performance.typed.filter(({ as }) => as === 'choice');
  const isInStep =
    !performance.halt &&
    choices.length > 1 &&
    choices.every(({ isAtList }) => isAtList) &&
    performance.typed.every(({ as }) => as !== 'extra');
  if (plan.beats.some(({ moves }) => moves.some(({ kind }) => kind === 'reply')))
    yield* otherAnswers(ways, performance, at);
  if (!isInStep) {
    yield* otherReplies(
      ways,
      performance.typed.filter((each) => each.at <= at + 1 && isNew(each)),
    );
    yield* otherEndings(ways, performance);
  }
  const proven = optionsBorneOut(table, rulings);
  const beats = plan.beats.slice(0, at + 1).filter(({ option }) => !option || !proven.includes(option));
  yield* otherKeys(
    ways,
    performance,
    beats.flatMap(({ moves }) => moves.flatMap((move) => (move.kind === 'choice' ? move.option : []))),
  );
  const several = beats.filter(({ moves }) => moves.filter(({ kind }) => kind === 'value').length > 1);
  for (const { kind } of several)
    if (!ways.reversed?.includes(kind)) yield { ...ways, reversed: [...(ways.reversed ?? []), kind] };
  // A program that numbers its options or has asked for a value would refuse it on the command's line, and seem right wherever that changes nothing.
  const cursorOf = ({ screen }: Typed): string => screen.slice(screen.lastIndexOf('\n') + 1);
  const hasAsked = performance.typed.some(
    (each) => each.as === 'value' && endsInPrompt(each.screen) && !choices.map(cursorOf).includes(cursorOf(each)),
  );
  if (ways.joins === undefined && beats.some(({ moves }) => moves.length > 1 && moves[0]?.kind === 'choice'))
    for (const joins of hasAsked || choices.every(({ line }) => /^\d/.test(line)) ? [false] : [true, false])
      yield { ...ways, joins };
}

/** A prompt with two keys may be the solution's yes-or-no question. */
function* otherAnswers(ways: Ways, { typed, halt, screens }: Performance, at: number): Generator<Ways> {
  const stop = halt ? [{ id: halt.id, screen: screens[halt.at]?.at(-1)?.text ?? '' }] : [];
  const prompts = [...stop, ...typed.filter((each) => each.at <= at + 1 && !each.isAtList && each.as !== 'reply')];
  for (const { id, screen } of new Map(prompts.map((each) => [each.id, each])).values()) {
    const pair = optionListsOn(screen, undefined).find(({ length }) => length === 2);
    const [one, other, ...more] = pair?.map(({ key }) => key) ?? keysAt(screen);
    if (!one || !other || more.length > 0 || repliesOn(screen)) continue;
    for (const answers of [
      { yes: one, no: other },
      { yes: other, no: one },
    ])
      yield { ...ways, answersAt: { ...ways.answersAt, [id]: answers } };
  }
}

function keysAt(screen: string): string[] {
  const listed = optionListsOn(screen, undefined).find(isKeyed);
  return listed?.map(({ key }) => key) ?? keysOffered(screen.trim().split('\n').at(-1) ?? '');
}

function repliesAt(screen: string): string[] {
  const { yes, no } = repliesOn(screen) ?? {};
  if (yes && no) return [no, yes];
  const isMenu = optionListsOn(screen, undefined).some(isKeyed);
  return [...new Set([...keysAt(screen).slice(0, 4), '', ...(isMenu ? [] : ['Sam', 'y', 'n'])])];
}

/** A prompt that took a line may be one of the program's own: a pause, a name, a level, or another way round. */
function* otherReplies(ways: Ways, typed: Typed[]): Generator<Ways> {
  const suspects = new Map(
    typed.filter(({ isAtList, as }) => !isAtList && as !== 'closing').map((each) => [each.id, each]),
  );
  for (const { id, screen, line, as } of [...suspects.values()].slice(0, MAX_PROMPTS))
    for (const reply of repliesAt(screen))
      if (as !== 'extra' || reply !== line) yield { ...ways, replies: { ...ways.replies, [id]: reply } };
  for (const { id, screen } of suspects.values())
    if (repliesOn(screen)) yield { ...ways, menusAt: [...(ways.menusAt ?? []), id] };
  for (const { id, as, line } of suspects.values())
    if (as === 'extra' && line === '') yield { ...ways, noPauses: [...(ways.noPauses ?? []), id] };
}

/** A prompt that has taken the recording's own lines is no way out, or one guess too many would pass. */
function* otherEndings(ways: Ways, { halt, screens, typed }: Performance): Generator<Ways> {
  if (halt?.why !== 'goes on' && halt?.why !== 'broken') return;
  const closing = [
    ...typed.filter(({ as }) => as === 'closing').slice(0, 2),
    { id: halt.id, screen: screens[halt.at]?.at(-1)?.text ?? '' },
  ];
  for (const { id, screen } of closing) {
    if (typed.some((each) => each.id === id && each.as !== 'closing' && each.as !== 'extra')) continue;
    for (const reply of repliesAt(screen).reverse()) yield { ...ways, endings: { ...ways.endings, [id]: reply } };
  }
}

/** Only options whose words say nothing are moved, or a program whose Deposit withdraws would pass. */
function* otherKeys(ways: Ways, { offers }: Performance, used: GameOption[]): Generator<Ways> {
  for (const [menu, { list, pairs }] of offers) {
    const isSolutions = menu.options.every(
      (option) => pairs.get(option)?.by === 'words' && pairs.get(option)?.own.key === option.key,
    );
    if (isSolutions || !used.some((option) => option.menu === menu)) continue;
    if (!isKeyed(list) || list.length === 0)
      for (const spelling of ['initial', 'word', 'recorded', 'as listed'] as const) yield { ...ways, spelling };
    for (const option of isKeyed(list) ? [] : new Set(used))
      for (const key of pairs
        .get(option)
        ?.own.label.match(/[^\s<>()[\]"']+/g)
        ?.slice(0, 3) ?? [])
        yield { ...ways, keys: { ...ways.keys, [option.id]: key } };
    const isOpen = (option: GameOption): boolean => (pairs.get(option)?.by ?? 'place') === 'place';
    const open = menu.options.filter(isOpen);
    if (!open.some((option) => used.includes(option))) continue;
    const named = menu.options.filter((option) => !isOpen(option)).map((option) => pairs.get(option)?.own);
    const keys = list.filter((own) => !named.includes(own)).map(({ key }) => key);
    const wanted = [...new Set(used.filter((option) => open.includes(option)))];
    const ordered = [...wanted, ...open.filter((option) => !wanted.includes(option))].slice(0, keys.length);
    let count = 0;
    for (const chosen of arrangements(keys, keys.length > 4 ? Math.min(2, wanted.length) : ordered.length)) {
      const rest = keys.filter((key) => !chosen.includes(key));
      const kept = (option: GameOption): string | undefined => rest.find((key) => key === ways.keys?.[option.id]);
      const spare = rest.filter((key) => !ordered.slice(chosen.length).some((option) => kept(option) === key));
      const entries = ordered.map((option, at) => [option.id, chosen[at] ?? kept(option) ?? spare.shift()]);
      if (count++ < MAX_ASSIGNMENTS) yield { ...ways, keys: { ...ways.keys, ...Object.fromEntries(entries) } };
    }
  }
}

function* arrangements(keys: string[], length: number): Generator<string[]> {
  if (length === 0) yield [];
  else
    for (const key of keys)
      for (const rest of arrangements(
        keys.filter((each) => each !== key),
        length - 1,
      ))
        yield [key, ...rest];
}
