import { Dice, diceNumbers, isConfirmed } from './dice.ts';
import { attempt, Outcome } from './outcome.ts';
import type { Player } from './player.ts';

const FACES = [1, 2, 3, 4, 5, 6];
const EVEN_STEPS = 14;
const MAX_SWEEP = 48;
const SWEEP_ROLLS = 5;
const MAX_SUSPECTS = 5;
/** More rolls than this cannot all look right by chance. */
const ENOUGH_ROLLS = 3;
const GOLDEN_RATIO = 0.6180339887;
/** How far into its sixth of the range a draw lies when the edges are tested. */
const EDGES = [0.06, 0.94];

/** A stretch of play that calibration can repeat. */
export interface DiceProbe {
  dicePerRoll: number;
  /** Totals that keep the program rolling to the last, and that take all six faces between them. */
  totals: number[];
  /** Starts the program, calls `load` just before it rolls, and plays on while it keeps rolling. */
  play(load: (player: Player) => void): Promise<unknown>;
}

interface Trial {
  dice: Dice;
  /** How many rolls the output bore out, from the first. */
  confirmed: number;
  /** The places that drew where the output stopped agreeing. */
  suspects: string[];
  player: Player;
}

/** Finds which draws are dice and which draw brings up each face, by playing and reading what the program shows. */
export async function calibrate(probe: DiceProbe): Promise<Dice> {
  const count = probe.dicePerRoll;
  let best = await withoutOtherDraws(probe, new Dice(evenlySpread(FACES), count));
  if (best.dice.isCertain) {
    for (const edge of EDGES) {
      const trial = await tryDice(probe, new Dice(evenlySpread(FACES, edge), count, best.dice.ignoredSites));
      if (trial.confirmed < best.confirmed) best.dice.unfair = 'The six faces are not equally likely.';
    }
    best.dice.provenFair = !best.dice.unfair && best.confirmed > ENOUGH_ROLLS;
    return best.dice;
  }
  if (best.player.loaded?.draws.length === 0)
    best.player.unsure('The program drew no random number that the grader can load, so its dice cannot be steered.');

  const totals = (lowest: number): number[] =>
    Array.from({ length: 6 * count - lowest + 1 }, (_, index) => lowest + index);
  const guesses = [
    async () => new Dice(await sweep(probe), count),
    ...[count, 1].map((lowest) => async () => new Dice(evenlySpread(totals(lowest)), 1)),
  ];
  for (const guess of guesses) {
    const dice = await guess();
    if (!probe.totals.every((total) => dice.facesFor(total))) continue;
    const trial = await withoutOtherDraws(probe, dice);
    if (trial.confirmed > best.confirmed) best = trial;
    if (!trial.dice.isCertain) continue;
    best = trial;
    best.dice.unfair = unfairness(best.dice, count);
    best.dice.provenFair = !best.dice.unfair;
    break;
  }
  if (best.confirmed === 0)
    best.player.unsure('The grader could not steer the dice: the output never showed the rolls that were loaded.');
  return best.dice;
}

function evenlySpread(faces: number[], offset: number = 0.5): Map<number, number> {
  return new Map(faces.map((face, index) => [face, (index + offset) / faces.length]));
}

async function playWith(probe: DiceProbe, dice: Dice, totals: number[]): Promise<Player> {
  let loaded: Player | undefined;
  const { problem } = await attempt(() =>
    probe.play((player) => {
      loaded = player;
      player.loadDice(dice, totals);
    }),
  );
  // What goes wrong after the dice are thrown is for the checks themselves to find.
  if (problem && !loaded?.loaded?.draws.length) throw problem;
  if (!loaded) throw new Outcome({ status: 'review', message: 'The grader never reached a roll of the dice.' });
  return loaded;
}

async function tryDice(probe: DiceProbe, dice: Dice): Promise<Trial> {
  const player = await playWith(probe, dice, probe.totals);
  const groups = player.loaded?.groups((text) => player.withoutMenus(text)) ?? [];
  const failed = groups.findIndex((group) => !isConfirmed(group));
  const confirmed = failed < 0 ? groups.length : failed;
  dice.sites = groups.slice(0, confirmed).flatMap(({ sites }) => sites);
  const later = (player.loaded?.draws ?? []).filter(({ steered }) => steered).slice(confirmed * dice.count);
  // A faulty program may stop rolling early. It is still steered if it drew nothing that the output does not explain.
  const isPlain =
    groups.slice(0, confirmed).every(({ showsFaces, showsTotal }) => showsFaces && showsTotal) && dice.count > 1;
  dice.isCertain =
    confirmed === probe.totals.length ||
    (confirmed > 0 && later.length < 2 * dice.count && (confirmed > ENOUGH_ROLLS || (isPlain && later.length === 0)));
  // A stray draw can slip into a roll that looks right by chance, so the last good roll is suspect too.
  const lastGood = later.length > 0 ? (groups[confirmed - 1]?.sites ?? []) : [];
  return {
    dice,
    confirmed,
    player,
    suspects: [...new Set([...later.map(({ site }) => site), ...lastGood])].slice(0, MAX_SUSPECTS),
  };
}

/** Passes over the draws that are not dice, for as long as that makes more rolls come out as loaded. */
async function withoutOtherDraws(probe: DiceProbe, start: Dice): Promise<Trial> {
  let best = await tryDice(probe, start);
  for (let from: Trial | undefined; from !== best && best.confirmed < probe.totals.length; ) {
    from = best;
    const { suspects } = from;
    const subsets = Array.from({ length: 2 ** suspects.length }, (_, bits) =>
      suspects.filter((_site, at) => bits & (1 << at)),
    );
    for (const sites of subsets.slice(1).sort((a, b) => a.length - b.length)) {
      const trial = await tryDice(probe, new Dice(start.draws, start.count, [...from.dice.ignoredSites, ...sites]));
      if (trial.confirmed > best.confirmed) best = trial;
      if (best.confirmed === probe.totals.length || (best !== from && best.confirmed > 1)) break;
    }
  }
  return best;
}

/** Gives every draw one value, and reads off the face that all the dice then show. */
async function sweep(probe: DiceProbe): Promise<Map<number, number>> {
  const count = probe.dicePerRoll;
  const draws = new Map<number, number>();
  for (let step = 0; step < MAX_SWEEP && (step < EVEN_STEPS || !FACES.every((face) => draws.has(face))); step++) {
    const draw = step < EVEN_STEPS ? (step + 0.5) / EVEN_STEPS : (step * GOLDEN_RATIO) % 1;
    const player = await playWith(probe, new Dice(new Map([[1, draw]]), count), Array(SWEEP_ROLLS).fill(count));
    const numbers = diceNumbers(player.withoutMenus(player.loaded?.steeredText() ?? ''));
    const listed = ` ${numbers.join(' ')} `;
    const inFull = (face: number): boolean =>
      [`${` ${face}`.repeat(count)} ${face * count} `, ` ${face * count}${` ${face}`.repeat(count)} `].some((run) =>
        listed.includes(run),
      );
    const face =
      numbers.find(inFull) ??
      (numbers[0] === numbers[1] && (numbers[0] ?? 0) <= 6 ? numbers[0] : (numbers[0] ?? Number.NaN) / count);
    if (face !== undefined && Number.isInteger(face) && face <= 12 && !draws.has(face)) draws.set(face, draw);
  }
  return draws;
}

function unfairness({ draws, count }: Dice, dicePerRoll: number): string | undefined {
  if (count < dicePerRoll)
    return 'One random number gives the whole total, so every total is equally likely. Real dice favour the middle.';
  const never = FACES.filter((face) => !draws.has(face)).map((face) => `A die never shows ${face}.`);
  const extra = [...draws.keys()].filter((face) => !FACES.includes(face)).map((face) => `A die can show ${face}.`);
  return [...never, ...extra].join(' ') || undefined;
}
