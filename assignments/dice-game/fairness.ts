import type { Scenario } from 'gradewright';
import { BET, placeBet, rollOn } from './betting.ts';
import { sitDown } from './entry.ts';
import type { Line } from './judging.ts';
import { steering } from './table.ts';

const MAY_BE_SEEDED = /(new\s+Random|setSeed)\s*\(\s*(\d+L?|[A-Z_]+)\s*\)/;
/** Fair dice start this many games alike less than once in a million. */
const GAMES = 8;

export const fairDice: Line = async (t) => {
  const { unfair, provenFair } = await steering(t);
  if (unfair) t.fail(`The dice are not fair. ${unfair}`, { hint: 'Roll each die on its own, with nextInt(6) + 1.' });
  // The seed may stand in a comment, or belong to a generator that rolls no dice.
  if (MAY_BE_SEEDED.test(t.sourceText) && (await playsAlike(t)))
    t.fail('The generator has a fixed seed, so every game has the same dice.');
  if (!provenFair) t.unsure('The grader saw too few rolls to say whether the dice are fair.');
};

async function playsAlike(t: Scenario): Promise<boolean> {
  const games = new Set<string>();
  for (let count = 0; count < GAMES && games.size < 2; count++) {
    const { player } = await sitDown(t, "Play with the program's own dice", undefined, { ownChance: true });
    const text = await player.during(async () => {
      await placeBet(player, String(BET));
      await rollOn(player, 1);
    });
    games.add(String(t.numbersIn(text)));
  }
  return games.size === 1;
}
