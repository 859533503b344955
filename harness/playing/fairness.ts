/** Whether a program's chance was steered at all, and whether it draws fairly. */
import { type Aiming, type DrawRange, isInReach, otherRanges, partFor, wheelFor, withWheel } from '../chance/aim.ts';
import { countOfValues, isRawDraw, type KeptDraw, rangeName } from '../chance/kept.ts';
import { listed } from '../core/printable.ts';
import { groupBy } from '../core/remember.ts';
import { numbersIn } from '../matching/numbers.ts';
import { EDGES } from '../session/chance.ts';
import type { Objection } from '../wording/asker.ts';
import type { Performance } from './driver.ts';
import type { Fact } from './findings.ts';
import { scoreOf, stepsBefore, stepsSteered } from './judge.ts';
import { consoleTextOf, outingOf, type PlayedGames, plainWays, type Table } from './search.ts';

/** The share of what other draws get wrong that the right ones must mend. */
const BORNE_OUT = 0.4;
/** More than luck gives, in the weights of the facts. */
const AMPLE_PROOF = 12;
const FEWEST_DRAWS = 3;

/** An unfair range, and the recordings that fail for it. */
export interface Unfairness {
  runs: number[];
  objections: Objection[];
  /** They have a value that the program cannot draw. */
  areOutOfReach?: boolean;
  /** No formula was found for the draws of these runs, so they may have got other values. */
  unaimed?: number[];
}

/** Why the program's failures may be only the grader's, if they may. */
export async function reasonNotSteered(table: Table, best: PlayedGames): Promise<string | undefined> {
  const steered = best.played.flatMap(({ draws }) => draws.filter((draw) => draw.steered));
  const due = table.plans.flatMap(({ draws }) => draws);
  if (steered.length === 0)
    return 'The program draws no random number that the grader can set. It may shuffle, read the clock, or use a generator that cannot be steered.';
  if (movesFirst(table, best) || movesFirst(table, await outingOf(table, plainWays(table))))
    return 'The program shows a random number before the recording asks for one, as if it made the first move by itself.';
  const isPlain =
    due.every(({ choice }) => !choice) && steered.every(({ size }) => due.some((draw) => countOfValues(draw) === size));
  if (isPlain) return undefined;
  const decoy = await outingOf(table, { ...best.ways, aiming: { ...best.ways.aiming, isDecoy: true } });
  const [right, wrong] = [factsInReach(table, best), factsInReach(table, { ...best, rulings: decoy.rulings })];
  let [gain, loss, room] = [0, 0, 0];
  const all = new Map([...wrong, ...right]);
  // Where a game never shows its draws, what it works out from them is all the proof there is.
  const isHidden = [...all.values()].every(({ proof, name }) => proof === 0 || name === 'flow');
  for (const [name, fact] of all) {
    const proof = isHidden ? 1 : fact.proof;
    const [ours, theirs] = [right.get(name)?.worth ?? 0, wrong.get(name)?.worth ?? 0];
    gain += proof * Math.max(0, ours - theirs);
    loss += proof * Math.max(0, theirs - ours);
    room += proof * (1 - theirs);
  }
  return (gain > loss && gain - loss >= BORNE_OUT * room) || (gain >= AMPLE_PROOF && gain >= 3 * loss)
    ? undefined
    : 'The grader set the random numbers that the program drew, and its play does not show that it got the values of the recording.';
}

/** By step and name, the facts up to where the program stops drawing, or cannot draw the recording's value. */
function factsInReach({ plans }: Table, { rulings, played, ways }: PlayedGames): Map<string, Fact> {
  return new Map(
    plans.flatMap((plan, run) => {
      const lacking = plan.draws.find((draw) => !isInReach(draw, wheelFor(draw, ways.aiming)));
      const end = Math.min(stepsSteered(plan, played[run] as Performance), stepsBefore(plan, lacking));
      const steps = rulings[run]?.facts.slice(0, end) ?? [];
      return steps.flatMap((own, at) => own.map((fact) => [`${run} ${at} ${fact.name}`, fact] as const));
    }),
  );
}

/** The share of those facts that is right. A whole score would count the luck of the other steps. */
function soundnessOf(table: Table, outing: PlayedGames): number {
  const facts = [...factsInReach(table, outing).values()];
  return scoreOf(facts) / (facts.reduce((sum, { proof }) => sum + 1 + proof, 0) || 1);
}

/** A handout may let a game roll at once, where the solution waits to be told. No recording can follow that. */
function movesFirst({ plans }: Table, { played }: PlayedGames): boolean {
  const waiting = plans.flatMap(({ draws: [first] }, run) =>
    first?.after && !first.choice ? { value: first.value, run } : [],
  );
  const shown = waiting.map(({ run }) => numbersIn(played[run]?.screens[0]?.map(({ text }) => text).join(' ') ?? ''));
  return new Set(shown.map(String)).size > 1 && waiting.every(({ value }, at) => shown[at]?.includes(value));
}

/** A fair formula gives a value wherever in its part the draw lies. If another range does, that is the program's. */
export async function judgeRanges(
  table: Table,
  found: PlayedGames,
): Promise<{ best: PlayedGames; unfair: Unfairness[] }> {
  let best = found;
  const unfair: Unfairness[] = [];
  const opening = best.played[0]?.records[0]?.conversation[0]?.output ?? '';
  const all = table.plans.flatMap(({ draws }, run) => draws.map((draw) => ({ draw, run })));
  for (const own of groupBy(all, ({ draw }) => rangeName(draw)).values()) {
    const [{ draw }] = own as [(typeof own)[0]];
    if (isRawDraw(draw) || draw.remark !== undefined) continue;
    const runs = [...new Set(own.map(({ run }) => run))];
    const withAiming = (aiming: Aiming): PlayedGames['ways'] => ({ ...best.ways, aiming });
    const isEven = async (aiming: Aiming): Promise<boolean> => {
      for (const run of runs)
        for (const edge of EDGES) {
          const moved = withWheel(aiming, draw, { ...wheelFor(draw, aiming), edge });
          if ((await textUnder(table, run, withAiming(aiming))) !== (await textUnder(table, run, withAiming(moved))))
            return false;
        }
      return true;
    };
    let isKnown = await isEven(best.ways.aiming);
    const isFair = isKnown && wheelFor(draw, best.ways.aiming).size === countOfValues(draw);
    const seen = best.played.flatMap(({ draws }) => draws);
    for (const wheel of isFair ? [] : otherRanges(draw, best.ways.aiming, seen)) {
      const aiming = withWheel(best.ways.aiming, draw, wheel);
      const outing = (await isEven(aiming)) ? await outingOf(table, withAiming(aiming)) : undefined;
      if (!outing || soundnessOf(table, outing) < soundnessOf(table, best) + (isKnown ? 0.001 : -0.001)) continue;
      [best, isKnown] = [outing, true];
    }
    const wheel = wheelFor(draw, best.ways.aiming);
    const missed = own.filter((each) => !isInReach(each.draw, wheel));
    const blamed = missed.length > 0 ? [...new Set(missed.map(({ run }) => run))] : runs.slice(0, 1);
    const fair = draw.choice
      ? `one of ${countOfValues(draw)} things should be picked`
      : `the random number should be from ${draw.from} to ${draw.to}`;
    const flaw = isKnown ? flawOf(draw, wheel) : undefined;
    if (flaw && !(await drawsAgain(table, best, draw, runs[0] as number))) {
      // Among several places that draw, a few values may have gone to the wrong one, and come out right by luck.
      const isProven = new Set(seen.map(({ site }) => site)).size === 1 || own.length - missed.length >= FEWEST_DRAWS;
      const [fault, text] = [
        { expected: fair, got: flaw },
        `Where ${fair}, it seems that the program ${flaw}. Is its draw fair all the same?`,
      ];
      const objections = isProven
        ? [fault]
        : table.asker.unless(['range', rangeName(draw), flaw, opening], text, 'no', fault);
      unfair.push({ runs: blamed, objections, areOutOfReach: isProven && missed.length > 0 });
    }
    if (isKnown) continue;
    const fault = { expected: `${fair}, each as likely as the others`, got: 'gives some more often than others' };
    const text = `The program's formula for its draw ${draw.choice ? `among ${countOfValues(draw)} things` : `from ${draw.from} to ${draw.to}`} does not seem to make each value equally likely. Is it fair all the same?`;
    unfair.push({
      runs: blamed,
      unaimed: runs,
      objections: table.asker.unless(['uneven', rangeName(draw), opening], text, 'no', fault),
    });
  }
  return { best, unfair };
}

async function textUnder(table: Table, run: number, ways: PlayedGames['ways']): Promise<string> {
  return consoleTextOf(await table.play(run, ways));
}

function flawOf(draw: KeptDraw, { size, shift }: DrawRange): string | undefined {
  const { from, to, choice } = draw;
  if (choice) return size === countOfValues(draw) ? undefined : `picks among ${size}`;
  const [low, high] = [from - shift, from - shift + size - 1];
  const never = [low > from ? from : [], high < to ? to : []].flat().map(String);
  const also = [low < from ? low : [], high > to ? high : []].flat().map(String);
  const flaws = [
    never.length > 0 ? `never gives ${never.join(' or ')}` : [],
    also.length > 0 ? `can give ${listed(also)}` : [],
  ].flat();
  return flaws.length > 0 ? `draws from ${low} to ${high}, so it ${flaws.join(' and ')}` : undefined;
}

/** A range that is too wide is fair if a value outside is thrown away. */
async function drawsAgain(table: Table, { ways }: PlayedGames, draw: KeptDraw, run: number): Promise<boolean> {
  const wheel = wheelFor(draw, ways.aiming);
  const parts = Array.from({ length: Math.min(countOfValues(draw), 1000) }, (_, at) =>
    partFor({ ...draw, value: draw.from + at }, wheel),
  );
  if (wheel.size <= countOfValues(draw) || Math.min(...parts) < 0) return false;
  const spare = [0, wheel.size - 1, ...(wheel.order?.slice(countOfValues(draw)) ?? [])].find(
    (part) => !parts.includes(part),
  );
  const aiming = withWheel(ways.aiming, draw, { ...wheel, firstGives: spare });
  return (
    spare !== undefined && (await textUnder(table, run, { ...ways, aiming })) === (await textUnder(table, run, ways))
  );
}

/** A seed of its own makes every game the same. */
export async function judgeSeed(table: Table, { ways }: PlayedGames): Promise<Unfairness[]> {
  const run = table.plans.findIndex(({ draws }) => draws.length > 0);
  const firstDraws = new Set<string>();
  for (let seed = 1; seed <= 12 && firstDraws.size < 2; seed++) {
    const { draws } = await table.play(run, { ...ways, aiming: { ownSeed: seed, turnsShuffles: table.turnsShuffles } });
    firstDraws.add(String(draws[0]?.fraction ?? seed));
  }
  const fault = {
    expected: 'each game should have its own random numbers',
    got: 'draws the same ones each time that it is started',
  };
  const text =
    'The program draws the same random numbers each time that it is started, as with a fixed seed or none. Is that allowed?';
  return firstDraws.size > 1
    ? []
    : [{ runs: [run], objections: table.asker.unless(['same draws'], text, 'no', fault) }];
}
