/** The rubric's lines on a first roll that wins or craps out. */

import type { Roll, Scenario } from 'gradewright';
import { QUIETLY } from './entry.ts';
import { expectAmount, expectGameMenu, expectNet, type Line, type Rounds, showsDice, verdictLines } from './judging.ts';
import { crapsRounds, missedPoints, naturals } from './round.ts';

function comeOutLines(played: Rounds, outcome: 'won' | 'lost'): Record<'dice' | 'message' | 'bankroll' | 'menu', Line> {
  return {
    dice: showsDice(played),
    message: async (t) => {
      const neutral = (await t.attempt(() => t.once(pointIsSet, QUIETLY))).value ?? [];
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

export const comeOut = comeOutLines(naturals, 'won');
export const craps = comeOutLines(crapsRounds, 'lost');
