/** Finds by experiment how a program wants its input, and has its words or a person confirm that. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { Question } from '../core/result.ts';
import { orderByWords, progressOf, variationsOf } from './experiments.ts';
import { type Manner, promptKey, type Script, valuesOf } from './operator.ts';
import { type Candidate, type PlayedRuns, playAndRead, readObserved } from './played-runs.ts';
import type { Examinee, Observed } from './run-group.ts';

const MAX_ROUNDS = 6;
const MAX_QUOTED_PROMPTS = 6;

export interface MannerFound {
  playedRuns: PlayedRuns;
  /** What a person must yet confirm. */
  doubts: Question[];
  /** It breaks before it has all its input, in a way that depends on what is typed. */
  isPicky?: boolean;
}

/** The run with the most input shows the most of how a program reads. */
function richest(scripts: Script[], runs: number[]): number | undefined {
  const sizeOf = (at: number): number => Math.min(scripts[at]?.entries.length ?? 0, MAX_QUOTED_PROMPTS);
  return runs.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
}

function isStuck({ state, reads }: Observed): boolean {
  return state === 'asking' || (state === 'broken' && !reads.at(-1)?.names);
}

function hasCommas({ moves = {} }: Manner): boolean {
  return Object.values(moves).some((move) => 'between' in move && move.between === ',');
}

function worthOf({ answered, observed }: PlayedRuns): number {
  return answered.size + observed.reduce((sum, each) => sum + progressOf(each), 0) / (observed.length + 1);
}

/** Changes one thing at a time about how the input is given, for as long as that gets the program further. */
export async function findManner<Subject extends Examinee>(candidate: Candidate<Subject>): Promise<MannerFound> {
  const { runGroup, subject } = candidate;
  const [count, usual] = [runGroup.cases.length, await playAndRead(candidate, {})];
  let [best, isPicky] = [usual, false];
  // A program may be wrong on the first run that is tried, whatever it is given.
  for (let round = 0, spent: number[] = []; round < MAX_ROUNDS && spent.length < 2; round++) {
    const { observed, answered, manner } = best;
    const isLost = 4 * answered.size < 3 * count;
    const misfits = observed.flatMap((each, run) => (isStuck(each) || (isLost && !answered.has(run)) ? run : []));
    const at =
      richest(
        runGroup.scripts,
        misfits.filter((run) => !spent.includes(run)),
      ) ?? -1;
    const [before, script] = [observed[at], runGroup.scripts[at]];
    if (!before || !script || before.isSlow) break;
    const play = (each: Manner): Promise<Observed> => runGroup.play(subject, at, each);
    for await (const other of variationsOf(script, manner, before, answered.has(at) && !isLost ? undefined : play)) {
      const [after, isReordered] = [await play(other), other.order !== manner.order];
      isPicky ||= before.unread > 0 && before.state === 'broken' && after.record?.ending !== before.record?.ending;
      const isNew =
        after.state === 'ended' && !after.unread && after.console.at(-1)?.output !== before.console.at(-1)?.output;
      const isPromising =
        isNew && (!(isReordered || hasCommas(other)) || readObserved(candidate, [[at, after]]).valued.size > 0);
      const playedRuns =
        isPromising || progressOf(after) > progressOf(before) ? await playAndRead(candidate, other) : best;
      // Another order makes a few of a wrong program's runs right by chance.
      const mayBeChance =
        isReordered && before.state === 'ended' && (answered.size > 0 || runGroup.key().quantities.length === 0);
      if (worthOf(playedRuns) > worthOf(best) && !(mayBeChance && 2 * playedRuns.answered.size <= count))
        best = playedRuns;
      if (best.answered.size === count && !best.observed.some(isStuck)) break;
    }
    if (best.manner === manner) spent.push(at);
  }
  const isBroken = best.observed.every(({ state }) => state === 'broken');
  return confirm(candidate, isBroken ? usual : best, isBroken && isPicky);
}

async function confirm<Subject extends Examinee>(
  candidate: Candidate<Subject>,
  found: PlayedRuns,
  isPicky: boolean,
): Promise<MannerFound> {
  const { runGroup, asker } = candidate;
  const model = richest(runGroup.scripts, [...found.observed.keys()]) as number;
  const [script, { reads }] = [runGroup.scripts[model] as Script, found.observed[model] as Observed];
  const prompts = [...new Set(reads.flatMap(({ names, prompt }) => (names && prompt) || []))].slice(
    0,
    MAX_QUOTED_PROMPTS,
  );
  const doubts: Question[] = [];
  const allows = (id: string, text: string, suggested: string): boolean => {
    const asks = prompts.length > 0 ? `asks ${listed(prompts.map(quoted))}` : 'has no prompts';
    const question = asker.question(
      [id, ...new Set(prompts.map(promptKey))],
      `The program ${asks}. ${text}`,
      ['yes', 'no'],
      suggested,
    );
    if (!asker.answerTo(question)) doubts.push(question);
    return asker.answerTo(question) !== 'no';
  };
  if (isPicky) {
    const text = 'It breaks on every form of input that was tried. Does it ask for one that is allowed?';
    return { playedRuns: found, doubts, isPicky: allows('unknown form', text, 'no') };
  }
  if (hasCommas(found.manner) && !prompts.some((each) => /[ck]omm?a|v[ií]rgu|\w,\w/i.test(each))) {
    const text = 'It works only with commas between the values. Is that allowed?';
    if (found.answered.size === 0 || !allows('commas', text, 'no'))
      return { playedRuns: await playAndRead(candidate, {}), doubts };
  }
  // A program that mixes up two inputs looks like one that asks for them the other way round.
  const [worded, { order }] = [orderByWords(script, reads), found.manner];
  if (String(worded.order) === String(order)) return { playedRuns: found, doubts };
  const other = await playAndRead(candidate, { ...found.manner, order: worded.order });
  const gain = other.answered.size - found.answered.size;
  if (worded.isProven || gain >= 0) return { playedRuns: worded.isProven || gain > 0 || order ? other : found, doubts };
  const [unusual = [], values] = [order ?? worded.order, valuesOf(script)];
  const isNamed = values.some(({ entry }) => entry.prompt !== values[0]?.entry.prompt);
  const names = unusual.map((name) =>
    isNamed ? quoted(values.find((each) => each.name === name)?.entry.prompt ?? '') : `value ${name + 1}`,
  );
  const isMeant = allows(
    `order ${unusual}`,
    `Do those words ask for the reference's ${listed(names)}, in that order?`,
    'yes',
  );
  return { playedRuns: isMeant === (unusual === order) ? found : other, doubts };
}
