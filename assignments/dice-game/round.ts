import type { Attempt, Roll, Scenario } from 'gradewright';
import { asksForBet, BET, placeBet, rollOn } from './betting.ts';
import { type Seat, sitDown } from './entry.ts';
import { goBack, type Place, placeOf } from './menus.ts';
import { steering, viewBankRoll } from './table.ts';
import type { User } from './user-file.ts';

/** Sevens end a round that goes on when it should not. */
const SPARE_ROLLS = [7, 7];

/** One round with loaded dice, then View Bank Roll, then Back. */
export interface Round extends Seat {
  totals: number[];
  rolls: Roll[];
  /** What the rules say that it changes the bank roll by. */
  due: number;
  /** Where the program was when the rolling stopped. */
  place: Place;
  /** Whether it then asked for a new bet. */
  asksForBet: boolean;
  /** All that was printed before the first roll. */
  before: string;
  /** The bank roll at the start, as the program saw it. */
  start: number;
  /** The change by View Bank Roll, and by the file after Back, where each could be seen. */
  viewed?: number;
  saved?: number;
  /** Whether the file showed more than the start at some time during the round. */
  wasAheadOnFile: boolean;
  back?: Attempt<Place>;
}

function dueFor([point = 0, ...later]: number[]): number {
  if (later.length > 0) return (later.filter((total) => total === point).length - 1) * BET;
  return point === 7 || point === 11 ? BET : -BET;
}

export async function playRound(t: Scenario, totals: number[], users?: User[]): Promise<Round> {
  const dice = await steering(t);
  const title = `Bet $${BET} and roll ${totals.join(', ')}`;
  let seat = await sitDown(t, title, users);
  const opening = await t.attempt(() => viewBankRoll(t, seat.player));
  const canView = opening.value !== undefined && placeOf(seat.player) === 'game menu';
  if (!canView) seat = await sitDown(t, title, users);
  const { player, file, user } = seat;
  const shown = closest(opening.value, user.bankRoll);

  const menu = player.screen;
  player.loadDice(dice, [...totals, ...SPARE_ROLLS]);
  const { question, answer } = await placeBet(player, String(BET));
  const before = [seat.welcome, menu, question, player.rollCount === 0 ? answer : ''].join('\n');
  let wasAheadOnFile = false;
  await rollOn(player, totals.length, () => {
    wasAheadOnFile ||= file.amounts(player.files(), user).some((amount) => amount > user.bankRoll);
    return false;
  });
  const rolls = player.rolls();
  if (rolls.length === 0) player.unsure('A bet was placed and Roll was chosen, and the grader saw no dice.');

  const due = dueFor(totals);
  const place = placeOf(player);
  const round: Round = {
    ...seat,
    totals,
    rolls,
    due,
    place,
    before,
    wasAheadOnFile,
    start: shown ?? user.bankRoll,
    asksForBet: place === 'question' && asksForBet(player),
  };
  if (place === 'game menu' && canView && shown !== undefined) {
    const after = closest((await t.attempt(() => viewBankRoll(t, player))).value, shown + due);
    round.viewed = after === undefined ? undefined : after - shown;
  }
  const isSaved = (): boolean => file.amounts(player.files(), user).at(-1) !== user.bankRoll;
  if (placeOf(player) === 'game menu')
    round.back = await t.attempt(() => goBack(player, due === 0 ? undefined : isSaved));
  const onFile = file.amounts(player.files(), user).at(-1);
  // If login loaded another amount than the file's, the save is measured from that one.
  const from = onFile === user.bankRoll || onFile === user.bankRoll + due ? user.bankRoll : round.start;
  round.saved = onFile === undefined ? undefined : onFile - from;
  return round;
}

function closest(amounts: number[] | undefined, expected: number): number | undefined {
  if (!amounts?.length) return undefined;
  return amounts.includes(expected) ? expected : Math.max(...amounts);
}

/** What a round did to the money. View and the file are two witnesses, and a fault in one does not count here. */
export function netOf(t: Scenario, round: Round): number {
  const { viewed, saved, due, rolls, start, player } = round;
  if (viewed === due || saved === due) return due;
  const net = viewed || saved || viewed;
  if (net !== undefined) return net;
  if (t.numbersIn(rolls.at(-1)?.text ?? '').includes(start + due)) return due;
  return player.unsure('The grader could not see the bank roll after this round, on the screen or in the file.');
}

export function dollars(change: number): string {
  if (change === 0) return 'stay the same';
  return `go ${change > 0 ? 'up' : 'down'} by $${Math.abs(change)}`;
}

/** A set of rounds that is played once, however many rubric lines judge it. Totals that the dice cannot make are left out. */
export function rounds(...plans: number[][]): (t: Scenario) => Promise<Round[]> {
  const playAll = async (t: Scenario): Promise<Round[]> => {
    const dice = await steering(t);
    const played: Round[] = [];
    for (const plan of plans) {
      const totals = plan.filter((total, index) => index === 0 || dice.facesFor(total));
      if (dice.facesFor(plan[0] ?? 0)) played.push(await playRound(t, totals));
    }
    return played.length > 0 ? played : t.unsure("The program's dice cannot make the totals for this line.");
  };
  return (t) => t.once(playAll);
}

export const naturals = rounds([7], [11]);
export const crapsRounds = rounds([2], [3], [12]);
/** No win: totals that decide a come-out must not decide these. */
export const missedPoints = rounds([6, 2, 11, 12, 3, 8, 7], [4, 7], [5, 9, 7]);
/** Three wins, one win, and two. */
export const madePoints = rounds([8, 5, 8, 9, 8, 8, 7], [9, 9, 7], [10, 4, 10, 10, 7]);

/** The rounds that could be played to the game menu. A fault in one kind of round is for its own lines. */
export async function playedRounds(t: Scenario): Promise<Round[]> {
  // A program that cannot reach its game menu fails here, and is not left to review below.
  await sitDown(t, 'Reach the game menu');
  const sets = [];
  for (const set of [naturals, crapsRounds, madePoints]) sets.push(await t.attempt(() => set(t)));
  const played = sets
    .flatMap(({ value = [] }) => value)
    .filter(({ place, rolls, totals }) => place === 'game menu' && rolls.length === totals.length);
  if (played.length > 0) return played;
  const unsure = sets.find(({ problem }) => problem?.isUnsure)?.problem;
  if (unsure) throw unsure;
  return t.unsure('No round could be played to its end, so the grader could not test this.');
}
