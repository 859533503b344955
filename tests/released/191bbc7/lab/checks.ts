import type { Dice, DiceProbe, HintFunction, Player, Roll, Scenario } from 'gradewright';

const MENU = { roll: /roll/i, double: /double/i, quit: /quit/i };

function calibration(t: Scenario): Promise<Dice> {
  const probe: DiceProbe = {
    dicePerRoll: 2,
    totals: [10, 9, 8, 6, 5, 3, 7],
    play: async (load: (player: Player) => void) => {
      const player = await t.start({ title: 'Calibrate' });
      load(player);
      for (let roll = 0; roll < 7; roll++) await player.choose(MENU, 'roll');
    },
  };
  return t.calibrateDice(probe);
}

export async function fair(t: Scenario): Promise<void> {
  const { unfair } = await t.once(calibration);
  if (unfair) t.fail(unfair, { credit: 0.5 });
}

export async function showsTotal(t: Scenario): Promise<void> {
  const dice = await t.once(calibration);
  const player = await t.start();
  await player.passPauses();
  if (!player.isAt(MENU) || !player.offers(MENU, 'quit')) player.unsure('No menu.');
  player.loadDice(dice, [8]);
  await player.choose(MENU, 'roll');
  const rolls: Roll[] = player.rolls();
  if (player.rollCount !== 1 || !rolls[0]?.showsTotal) player.fail('The total is not shown.');
  await player.choose(MENU, 'quit');
  if (!t.numbersIn(player.files()['rolls.txt'] ?? '').includes(1)) player.fail('The roll is not counted.');
}

export const explain: HintFunction = async (t) =>
  (await t.attempt(() => t.call('double', [5]))).value === 10 ? undefined : 'Mend double first.';
