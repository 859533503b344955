import type { Line } from './judging.ts';
import { steering } from './table.ts';

export const fairDice: Line = async (t) => {
  const { unfair, provenFair } = await steering(t);
  if (unfair) t.fail(`The dice are not fair. ${unfair}`, { hint: 'Roll each die on its own, with nextInt(6) + 1.' });
  if (/new\s+Random\s*\(\s*\d+L?\s*\)/.test(t.sourceText))
    t.fail('The generator has a fixed seed, so every game has the same dice.');
  if (!provenFair) t.unsure('The grader saw too few rolls to say whether the dice are fair.');
};
