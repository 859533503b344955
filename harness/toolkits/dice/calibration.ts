import { attempt, Outcome } from '../../core/outcome.ts';
import { EDGES } from '../../session/chance.ts';
import { Dice, diceNumbers, isConfirmed, type Roll, sum } from './dice.ts';
import type { DicePlayer } from './loaded-rolls.ts';

const FACES = [1, 2, 3, 4, 5, 6];
const EVEN_STEPS = 14;
const MAX_SWEEP = 48;
const SWEEP_ROLLS = 5;
const MAX_SUSPECTS = 5;
/** More rolls than this cannot all look right by chance. */
const ENOUGH_ROLLS = 3;
const GOLDEN_RATIO = 0.6180339887;

/** A stretch of play that calibration can repeat. */
export interface Probe<Sitter = DicePlayer> {
  dicePerRoll: number;
  /** Totals that keep the program rolling to the last, and that take all six faces between them. The first two can trade places. */
  totals: number[];
  /** Starts the program, calls `load` just before it rolls, and plays on while it keeps rolling. */
  play(load: (player: Sitter) => void): Promise<unknown>;
}

interface Trial {
  dice: Dice;
  /** For how many rolls, from the first, the output showed the total that was loaded. */
  confirmed: number;
  /** The places that drew where the output stopped agreeing. */
  suspects: string[];
  player: DicePlayer;
}

/** Finds which draws are dice and which draw brings up each face, by playing and reading what the program shows. */
export async function calibrate(probe: Probe): Promise<Dice> {
  const count = probe.dicePerRoll;
  let best = await withoutOtherDraws(probe, new Dice(evenlySpread(FACES), count));
  if (best.dice.isCertain) {
    const atEdge = async (edge: number): Promise<boolean> =>
      (await tryDice(probe, new Dice(evenlySpread(FACES, edge), count, best.dice.ignoredSites))).dice.isCertain;
    const isEven = (await atEdge(EDGES[0])) && (await atEdge(EDGES[1]));
    return judged(best, isEven ? undefined : 'The six faces are not equally likely.');
  }
  if (best.player.loaded?.draws.length === 0) {
    best.player.unsure('The program drew no random number that the grader can load, so its dice cannot be steered.');
  }

  for await (const [dice, unfair] of otherFormulas(probe)) {
    if (!probe.totals.every((total) => dice.facesFor(total))) continue;
    const trial = await withoutOtherDraws(probe, dice);
    if (trial.dice.isCertain) return judged(trial, unfair);
    if (trial.confirmed > best.confirmed) best = trial;
  }
  if (best.confirmed === 0)
    best.player.unsure('The grader could not steer the dice: the output never showed the rolls that were loaded.');
  return best.dice;
}

function judged({ dice, player }: Trial, unfair: string | undefined): Dice {
  return Object.assign(dice, { unfair, provenFair: !unfair && player.rollCount > ENOUGH_ROLLS });
}

/** The ways to make a roll other than one even draw for each die, each with what is unfair about it. */
async function* otherFormulas(probe: Probe): AsyncGenerator<[Dice, string | undefined]> {
  const count = probe.dicePerRoll;
  const draws = await sweep(probe);
  const never = FACES.filter((face) => !draws.has(face)).map((face) => `A die never shows ${face}.`);
  const extra = [...draws.keys()].filter((face) => !FACES.includes(face)).map((face) => `A die can show ${face}.`);
  yield [new Dice(draws, count), [...never, ...extra].join(' ') || undefined];

  for (const lowest of [count, 1]) {
    const totals = Array.from({ length: 6 * count - lowest + 1 }, (_, index) => lowest + index);
    yield [
      new Dice(evenlySpread(totals), 1),
      'One random number gives the whole total, so every total is equally likely. Real dice favour the middle.',
    ];
  }
  // One draw among all the ways that the dice can land is fair.
  const ways = Array.from({ length: 6 ** count }, (_, way) => sum([...way.toString(6)].map(Number)) + count);
  yield [new Dice(evenlySpread(ways), 1), undefined];
}

function evenlySpread(faces: number[], offset: number = 0.5): Map<number, number> {
  return new Map(faces.map((face, index) => [face, (index + offset) / faces.length]));
}

async function playWith(probe: Probe, dice: Dice, totals: number[]): Promise<DicePlayer> {
  let loaded: DicePlayer | undefined;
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

async function tryDice(probe: Probe, dice: Dice): Promise<Trial> {
  const player = await playWith(probe, dice, probe.totals);
  const groups = player.loaded?.groups() ?? [];
  const draws = player.loaded?.draws ?? [];
  const steered = draws.filter((draw) => draw.steered).map(({ site }) => site);
  const leading = (holds: (group: Roll) => boolean): number => [...groups.map(holds), false].indexOf(false);
  const confirmed = leading(({ showsTotal }) => showsTotal);
  // Faces with no total may be an animation. They count only after a first roll that plainly was the real one.
  const shown = confirmed > 0 ? leading(isConfirmed) : 0;
  dice.sites = steered.slice(0, shown * dice.count);

  // If the dice are still being thrown after the last loaded roll, those that were loaded did not decide the game.
  const rollsOn = draws.some((draw) => !draw.steered && dice.sites.includes(draw.site));
  // A faulty program may stop rolling early. It is still steered if it drew next to nothing else.
  const unexplained = steered.length - dice.sites.length;
  const isPlain =
    dice.count > 1 && unexplained === 0 && groups.every(({ showsFaces, showsTotal }) => showsFaces && showsTotal);
  dice.isCertain = shown > 0 && !rollsOn && (isPlain || (shown > ENOUGH_ROLLS && unexplained < 2 * dice.count));
  // A stray draw can slip into a roll that looks right by chance, so the last good roll is suspect too.
  const suspects = [...steered.slice(confirmed * dice.count), ...steered.slice(0, confirmed * dice.count).reverse()];
  return { dice, confirmed, player, suspects: [...new Set(suspects)].slice(0, MAX_SUSPECTS) };
}

/** Passes over the draws that are not dice, for as long as that makes more rolls come out as loaded. */
async function withoutOtherDraws(probe: Probe, start: Dice): Promise<Trial> {
  let best = await tryDice(probe, start);
  for (let from: Trial | undefined; from !== best && !best.dice.isCertain; ) {
    from = best;
    const { suspects } = from;
    const subsets = Array.from({ length: 2 ** suspects.length }, (_, bits) =>
      suspects.filter((_site, at) => bits & (1 << at)),
    );
    let size = 0;
    // The fewest that help: a larger set could hold real dice as well.
    for (const sites of subsets.slice(1).sort((a, b) => a.length - b.length)) {
      if (best.dice.isCertain || (best !== from && sites.length > size)) break;
      size = sites.length;
      const trial = await tryDice(probe, new Dice(start.draws, start.count, [...from.dice.ignoredSites, ...sites]));
      const isWhole = trial.dice.isCertain && trial.player.rollCount === probe.totals.length;
      if ((trial.confirmed > best.confirmed || isWhole) && !passedOverARoll(trial) && (await repeats(probe, trial)))
        best = trial;
    }
  }
  return best;
}

/** A die that was passed over may land as loaded by luck, but not again when the first two totals trade places. */
async function repeats(probe: Probe, { dice, confirmed }: Trial): Promise<boolean> {
  const [first, second] = probe.totals;
  const totals = probe.totals.map((total) => (total === first ? second : total === second ? first : total) ?? total);
  const again = await tryDice({ ...probe, totals }, new Dice(dice.draws, dice.count, dice.ignoredSites));
  return again.confirmed >= confirmed || again.dice.isCertain;
}

/** Whether the game began with a roll that was not loaded: two faces beside their total, before the first loaded draw. */
function passedOverARoll({ player }: Trial): boolean {
  const isRoll = ([a = 0, b = 0, total]: number[]): boolean => a >= 1 && a <= 6 && b >= 1 && b <= 6 && a + b === total;
  const numbers = diceNumbers(player.withoutMenus(player.loaded?.textBeforeLoaded() ?? ''));
  return numbers.some((_, at) => isRoll(numbers.slice(at, at + 3)) || isRoll(numbers.slice(at, at + 3).reverse()));
}

/** Gives every draw one value, and reads off the face that all the dice then show. */
async function sweep(probe: Probe): Promise<Map<number, number>> {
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
