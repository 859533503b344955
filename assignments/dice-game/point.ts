/** The rubric's lines on rolling for the point. */
import type { Roll, Scenario } from 'gradewright';
import { BET } from './betting.ts';
import { expectAmount, expectGameMenu, expectNet, type Line, type Rounds, showsDice, verdictLines } from './judging.ts';
import { lost, placeOf } from './menus.ts';
import { madePoints, missedPoints, netOf, type Round } from './round.ts';

const allPoints: Rounds = async (t) => [...(await missedPoints(t)), ...(await madePoints(t))];
const hitsOf = ({ rolls, totals }: Round): Roll[] =>
  rolls.slice(1, totals.length).filter(({ total }) => total === totals[0]);
const missesOf = ({ rolls, totals }: Round): Roll[] =>
  rolls.slice(1, totals.length - 1).filter(({ total }) => total !== totals[0]);
const isWhole = ({ rolls, totals }: Round): boolean => rolls.length === totals.length;

/** Whether the wins were seen in the bank roll before the 7 came. */
function wasPaid(t: Scenario, round: Round): boolean {
  const balances = hitsOf(round).map((_, index) => round.start + (index + 1) * BET);
  const lastWords = t.numbersIn(round.rolls.at(-1)?.text ?? '');
  const tookMore = hitsOf(round).length > 1 && lastWords.includes((hitsOf(round).length + 1) * BET);
  return (
    round.wasAheadOnFile ||
    tookMore ||
    hitsOf(round).some(({ text }) => t.numbersIn(text).some((number) => balances.includes(number)))
  );
}

/** Where the wins were paid and the net is still that of no win, it is the 7-out that took them. */
function sevenTookWinnings(t: Scenario, round: Round): boolean {
  return isWhole(round) && netOf(t, round) < round.due && netOf(t, round) <= 0 && wasPaid(t, round);
}

export const point: Record<'dice' | 'message' | 'bankroll' | 'sevenOut' | 'menu', Line> = {
  dice: showsDice(allPoints),
  message: async (t) => {
    const played = await madePoints(t);
    const neutral = (await allPoints(t)).flatMap(missesOf);
    if (played.every((round) => hitsOf(round).length === 0))
      played[0]?.player.fail('The round ends before the point can be rolled again.');
    for (const round of played)
      for (const hit of hitsOf(round)) expectAmount(t, round, hit, verdictLines(t, round, hit, neutral), 'won');
  },
  bankroll: async (t) => {
    const plainLoss = (await missedPoints(t)).find(({ totals }) => totals.length === 2);
    // What a 7-out costs is judged on its own line.
    const cost = plainLoss && isWhole(plainLoss) ? netOf(t, plainLoss) : -BET;
    const played = (await madePoints(t)).filter((round) => hitsOf(round).length > 0);
    if (played.length === 0)
      (await madePoints(t))[0]?.player.fail('The round ends before the point can be rolled again.');
    const [longest] = played as [Round];
    if (sevenTookWinnings(t, longest) || (await startsAfresh(t))) return;
    for (const round of played) {
      if (netOf(t, round) !== round.due)
        expectNet(
          t,
          round,
          hitsOf(round).length * BET + (isWhole(round) ? cost : 0),
          'Each time the point is rolled, add one bet to the bank roll.',
        );
    }
  },
  sevenOut: async (t) => {
    for (const round of await allPoints(t)) {
      const { player, rolls, totals } = round;
      const hint = 'In this game the point pays every time, and only a 7 ends the round.';
      if (rolls.length > totals.length) player.fail(`With ${totals[0]} as the point, a 7 does not end the round.`);
      if (rolls.length < totals.length && placeOf(player) === 'question' && !round.asksForBet) lost(player);
      if (rolls.length < totals.length)
        player.fail(`With ${totals[0]} as the point, the round ends after a roll of ${rolls.at(-1)?.total}.`, { hint });
      if (hitsOf(round).length === 0) expectNet(t, round, round.due);
      else if (sevenTookWinnings(t, round))
        expectNet(t, round, round.due, 'A 7-out costs one bet. The player keeps what the point has paid.');
    }
    if (await startsAfresh(t))
      (await madePoints(t))[1]?.player.fail(
        'After the point is rolled, the next 7 wins, as in a new round. It should be a 7-out.',
      );
    for (const round of await missedPoints(t)) {
      const neutral = (await allPoints(t)).flatMap(missesOf);
      if (verdictLines(t, round, round.rolls.at(-1) as Roll, neutral).length === 0)
        round.player.fail('The program does not tell the player about the 7-out.', { credit: 0.6 });
    }
  },
  menu: async (t) => {
    for (const round of await allPoints(t)) if (round.rolls.at(-1)?.total === 7) expectGameMenu(round);
  },
};

/** Casino rules with the bet left standing: the point wins, and the 7 after it wins again as a come-out. */
async function startsAfresh(t: Scenario): Promise<boolean> {
  const once = (await madePoints(t)).find((round) => round.totals.length === 3);
  return once !== undefined && isWhole(once) && netOf(t, once) === 2 * BET;
}
