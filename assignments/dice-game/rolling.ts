/** The rubric's lines on rolling: the come-out, craps and the point. */
import type { Player, Roll, Scenario } from 'gradewright';
import { sitDown } from './entry.ts';
import { expectError, GAME_MENU, lost, pick, placeOf } from './menus.ts';
import { crapsRounds, dollars, madePoints, missedPoints, naturals, netOf, type Round } from './round.ts';
import { BET, steering } from './table.ts';

type Line = (t: Scenario) => Promise<void>;
type Rounds = (t: Scenario) => Promise<Round[]>;

const WIN_WORDS = /\b(w[io]n|winn|pa(id|y)|earn|gain|collect|add|congrat|natural)|\+/i;
const LOSS_WORDS = /\b(lo+s[et]|loss|deduct|subtract|crap|take|took|gone|cost)|-\s*\$?\d/i;

/** Chooses Roll, and says whether dice were thrown. */
export async function tryToRoll(t: Scenario, player: Player): Promise<{ rolled: boolean; message: string[] }> {
  if (!player.offers(GAME_MENU, 'roll')) return { rolled: false, message: ['Roll is not offered.'] };
  const { value: dice } = await t.attempt(() => steering(t));
  if (dice) player.loadDice(dice, [7, 7]);
  const [menu, drawn] = [player.screen, player.drawCount];
  const message = t
    .newLines(player.withoutMenus(await pick(player, GAME_MENU, 'roll')), menu)
    .filter((line) => !/^\W*(press|hit)\b/i.test(line));
  const showsNumbers = t.numbersIn(message.join('\n')).filter((number) => number >= 1 && number <= 12).length >= 2;
  if (!dice && (showsNumbers || player.drawCount > drawn))
    player.unsure('The grader cannot steer the dice, so it cannot tell whether they were rolled.');
  return {
    rolled: dice !== undefined && player.rolls().some(({ showsTotal, showsFaces }) => showsTotal || showsFaces),
    message,
  };
}

export async function rollWithoutBet(t: Scenario): Promise<{ player: Player; rolled: boolean; message: string[] }> {
  const { player } = await sitDown(t, 'Roll without a bet');
  return { player, ...(await tryToRoll(t, player)) };
}

export const needsBet: Line = async (t) => {
  const { player, rolled } = await t.once(rollWithoutBet);
  if (rolled) player.fail('The dice can be rolled before any bet is placed.');
};

export const noBetMessage: Line = async (t) => {
  await needsBet(t);
  const { player, message } = await t.once(rollWithoutBet);
  expectError(player, message, false, 'a roll with no bet');
};

function showsDice(played: Rounds): Line {
  return async (t) => {
    for (const { player, rolls, totals } of await played(t)) {
      for (const { faces, total, showsFaces, showsTotal, hasDrawing } of rolls.slice(0, totals.length)) {
        const roll = faces.length > 1 ? `${faces.join(' and ')}` : String(total);
        if (!showsFaces && hasDrawing)
          player.unsure(`The grader cannot read the drawing of the dice. It should show ${roll}.`);
        if (!showsFaces) player.fail(`The roll was ${roll}, and the program does not show each die.`);
        if (!showsTotal) player.fail(`The roll was ${roll}, and the program does not show the sum, ${total}.`);
      }
    }
  };
}

/** The lines of a roll that are about its outcome: those not printed before it, nor after a roll that decides nothing. */
function verdictLines(t: Scenario, round: Round, roll: Roll, neutral: Roll[]): string[] {
  const worded = t.newLines(roll.text, round.before, ...neutral.map(({ text }) => text));
  return [...worded, ...roll.text.split('\n').filter((line) => /^[^\p{L}]*[$+-]\s*\d[^\p{L}]*$/u.test(line))];
}

function expectAmount(t: Scenario, round: Round, roll: Roll, lines: string[], outcome: 'won' | 'lost'): void {
  // A win may be told with the stake included, or as the round's running total.
  const isAmount = (number: number): boolean =>
    number === BET ||
    (outcome === 'won' && number > 0 && number % BET === 0 && number <= 4 * BET) ||
    (number > 12 && [round.viewed, round.saved].some((net) => Math.abs(net ?? 0) === number));
  const told = lines.filter((line) => t.numbersIn(line).some(isAmount));
  if (told.length === 0)
    round.player.fail(`After a roll of ${roll.total}, the program does not say that the player ${outcome} $${BET}.`);
  const [right, wrong] = outcome === 'won' ? [WIN_WORDS, LOSS_WORDS] : [LOSS_WORDS, WIN_WORDS];
  if (
    !right.test(lines.join('\n').replace(/\d\s*[-+]\s*\d/g, '')) &&
    told.some((line) => wrong.test(line.replace(/\d\s*[-+]\s*\d/g, '')))
  ) {
    round.player.unsure(`After a roll of ${roll.total} the player ${outcome}, and the message may say the opposite.`);
  }
}

function comeOutLines(played: Rounds, outcome: 'won' | 'lost'): Record<'dice' | 'message' | 'bankroll' | 'menu', Line> {
  return {
    dice: showsDice(played),
    message: async (t) => {
      const neutral = (await t.attempt(() => t.once(pointIsSet, { evidence: false }))).value ?? [];
      for (const round of await played(t)) {
        const roll = round.rolls[0] as Roll;
        const isAlone = round.rolls.length === 1;
        if (!isAlone)
          round.player.fail(`A come-out roll of ${roll.total} should end the round, and the program goes on rolling.`);
        expectAmount(t, round, roll, verdictLines(t, round, roll, neutral), outcome);
      }
    },
    bankroll: async (t) => {
      for (const round of await played(t)) {
        if (round.rolls.length > 1)
          round.player.fail(
            `A come-out roll of ${round.totals[0]} should settle the bet, and the program goes on rolling.`,
          );
        expectNet(t, round, round.due);
      }
    },
    menu: async (t) => {
      for (const round of await played(t)) expectGameMenu(round);
    },
  };
}

/** The first roll of a round that set a point and went on. */
async function pointIsSet(t: Scenario): Promise<Roll[]> {
  return (await missedPoints(t)).flatMap(({ rolls }) => (rolls.length > 1 ? rolls.slice(0, 1) : []));
}

function expectNet(t: Scenario, round: Round, due: number, hint?: string): void {
  const net = netOf(t, round);
  if (net === due) return;
  const rolled = round.rolls.map(({ total }) => total).join(', ');
  round.player.fail(
    `With a bet of $${BET} and rolls of ${rolled}, the bank roll should ${dollars(due)}. The program makes it ${dollars(net)}.`,
    { hint },
  );
}

function expectGameMenu({ place, player, asksForBet }: Round): void {
  if (place === 'question' && !asksForBet) lost(player);
  const instead = {
    'main menu': 'goes to the main menu',
    ended: 'ends',
    question: 'asks for a new bet',
    'game menu': undefined,
  }[place];
  if (instead) player.fail(`After the round the program ${instead}. It should show the game menu.`);
}

export const comeOut = comeOutLines(naturals, 'won');
export const craps = comeOutLines(crapsRounds, 'lost');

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

export const fairDice: Line = async (t) => {
  const { unfair, provenFair } = await steering(t);
  if (unfair) t.fail(`The dice are not fair. ${unfair}`, { hint: 'Roll each die on its own, with nextInt(6) + 1.' });
  if (/new\s+Random\s*\(\s*\d+L?\s*\)/.test(t.sourceText))
    t.fail('The generator has a fixed seed, so every game has the same dice.');
  if (!provenFair) t.unsure('The grader saw too few rolls to say whether the dice are fair.');
};
