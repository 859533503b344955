import type { Dice, Player, Scenario } from 'gradewright';
import { BET, placeBet, rollOn } from './betting.ts';
import { QUIETLY, sitDown } from './entry.ts';
import { GAME_MENU, getPast, placeOf } from './menus.ts';
import type { Aim } from './prompts.ts';
import { NEIGHBOURS } from './user-file.ts';

const VIEW: Aim = { to: 'return to the game menu', likely: 'no' };

/** How to steer this program's dice. The probe is one long round that shows all six faces. */
export function calibration(t: Scenario): Promise<Dice> {
  const totals = [10, 9, 8, 6, 5, 10, 7];
  return t.calibrateDice({
    dicePerRoll: 2,
    totals,
    play: async (load) => {
      const { player } = await sitDown(t, 'Calibrate the dice');
      load(player);
      await placeBet(player, String(BET));
      await rollOn(player, totals.length);
    },
  });
}

export function steering(t: Scenario): Promise<Dice> {
  return t.once(calibration, QUIETLY);
}

/** Chooses View Bank Roll, and returns the amounts that it shows. Those in the menu's heading count only if it shows none. */
export function viewBankRoll(t: Scenario, player: Player): Promise<number[]> {
  const menu = player.screen;
  const amountsIn = (lines: string): number[] => t.numbersIn(lines).filter((number) => number > 12 || number === 0);
  const onFile = t.numbersIn(Object.values(player.files()).join('\n').replaceAll(',', ' '));
  const view = async (): Promise<number[]> => {
    const text = await player.during(async () => {
      await player.choose(GAME_MENU, 'view');
      await getPast(player, VIEW);
    });
    const own = amountsIn(t.newLines(text, menu).join('\n'));
    return own.length > 0 ? own : amountsIn(player.withoutMenus(text)).filter(Boolean);
  };
  return player.confirming(view, (amounts) => {
    // A list of all the players shows the bank roll too.
    const showsOthers = NEIGHBOURS.some(({ bankRoll }) => amounts.includes(bankRoll));
    const isMoney = (amount: number): boolean => onFile.some((saved) => (amount - saved) % BET === 0);
    return placeOf(player) === 'game menu' && amounts.some(isMoney) && !showsOthers;
  });
}
