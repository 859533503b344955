import type { Difference, Scenario } from 'gradewright';

const FACES = [1, 2, 3, 4, 5, 6];
const SHOWN_DICE = /\[\d+, \d+\]/;
const MANY = 1200;
/** A fair die shows each face 200 times in 1,200, give or take 13. These bounds are five such steps away. */
const [FEWEST, MOST] = [135, 265];
/** What `new Random(33)` gives through `nextInt(6) + 1`. */
const HANDOUT_DICE = [4, 4, 6, 6, 5, 2, 2, 3, 3, 6, 3, 1];

async function roll(t: Scenario, seed: number, count: number): Promise<number[]> {
  const dice = await t.call('rollDice', [seed, count]);
  return Array.isArray(dice) ? dice : t.fail('rollDice returned null. It should return an array.');
}

/** A method that always returns two dice is called more often, so that only `length` holds that against it. */
async function manyDice(t: Scenario): Promise<number[]> {
  const dice = await roll(t, 2024, MANY);
  if (dice.length === 0) t.fail('rollDice returned an empty array.');
  for (let seed = 1; dice.length < 120; seed++) dice.push(...(await roll(t, seed * 7_919_993, MANY)));
  return dice;
}

export async function length(t: Scenario): Promise<void> {
  for (const count of [2, 5, 1, 12]) {
    const dice = await roll(t, 33, count);
    if (dice.length !== count) t.fail(`Asked for ${count} dice, rollDice returned an array of length ${dice.length}.`);
  }
}

export async function range(t: Scenario): Promise<void> {
  const stray = (await t.once(manyDice)).find((die) => !FACES.includes(die));
  if (stray !== undefined)
    t.fail(`rollDice rolled a ${stray}. A die shows 1 to 6.`, { hint: 'nextInt(6) gives 0 to 5, so add 1.' });
}

export async function faces(t: Scenario): Promise<void> {
  const dice = await t.once(manyDice);
  const counts = FACES.map((face) => dice.filter((die) => die === face).length);
  const missing = FACES.filter((_, index) => counts[index] === 0);
  if (missing.length > 0) {
    t.fail(`In ${dice.length} dice, rollDice never rolled ${missing.join(' or ')}.`, {
      hint: 'Each die needs its own nextInt(6) + 1.',
    });
  }
  if (dice.length === MANY && counts.some((count) => count < FEWEST || count > MOST)) {
    t.fail(`The dice are not fair. In ${MANY} dice, the faces 1 to 6 came up ${counts.join(', ')} times.`);
  }
}

export async function usesRandom(t: Scenario): Promise<void> {
  const rollAll = async (): Promise<string[]> => [
    String(await roll(t, 7, 20)),
    String(await roll(t, 90_210, 20)),
    String(await roll(t, -31_337, 20)),
  ];
  const [first, again] = [await rollAll(), await rollAll()];
  const hint = 'Use the Random parameter. Do not make a new Random or call Math.random() in rollDice.';
  if (String(first) !== String(again))
    t.fail('Given two Randoms with the same seed, rollDice rolled different dice.', { hint });
  if (new Set(first).size === 1) t.fail('rollDice rolls the same dice whatever Random it is given.', { hint });
}

/** Names the cause of dice that differ from the transcript's, even while an earlier difference hides them. */
export async function explain(t: Scenario, { expected, actual, before }: Difference): Promise<string | undefined> {
  if (expected === null && /You have 0 |amount to bet/.test(actual ?? ''))
    return 'End the game when the money reaches 0 or the bet is 0.';
  const [wanted, shown] = [expected, actual].map((line) => SHOWN_DICE.exec(line ?? '')?.[0]);
  if (wanted && shown && wanted !== shown)
    return whyDiceDiffer(
      t,
      before.some((line) => SHOWN_DICE.test(line)),
    );
  const { value: first } = await t.attempt(() => t.once(firstDiceShown));
  const cause = first && first !== '[4, 4]' && (await whyDiceDiffer(t, false));
  return cause ? `Further on, the dice differ too. ${cause}` : undefined;
}

async function firstDiceShown(t: Scenario): Promise<string | undefined> {
  const player = await t.start({ ownChance: true });
  const text = await player.during(async () => {
    for (const line of ['33', '30', 'H']) await player.type(line);
  });
  return SHOWN_DICE.exec(text)?.[0];
}

async function whyDiceDiffer(t: Scenario, isLaterRound: boolean): Promise<string | undefined> {
  const { value: dice } = await t.attempt(() => t.once(handoutDice));
  if (dice?.every((die, index) => die === HANDOUT_DICE[index])) {
    return isLaterRound
      ? 'The first dice were right, and later ones are not. Make one Random from the seed before the loop, and roll only once in each round.'
      : 'rollDice is right, so the seed is being ignored. Make the one Random with new Random(seed), from the seed that was typed.';
  }
  if (!dice) return undefined;
  if ((await t.attempt(() => t.once(usesRandom))).problem)
    return 'rollDice ignores the Random that it is given, and so it ignores the seed.';
  const formula =
    'rollDice uses another formula than the transcript does. Even a fair one gives other dice from the same seed: use nextInt(6) + 1, once for each die.';
  return /new\s+Random\s*\(\s*\)/.test(t.sourceText) && !/setSeed/.test(t.sourceText)
    ? `${formula} The seed is ignored too: pass it to new Random(seed).`
    : formula;
}

function handoutDice(t: Scenario): Promise<number[]> {
  return roll(t, 33, HANDOUT_DICE.length);
}
