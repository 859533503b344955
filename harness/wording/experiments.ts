/** Finds out how a program wants its input, by trying. */
import { keysOffered } from '../matching/prompts.ts';
import type { Observed } from './pool.ts';
import { contentOf, tokensOf } from './sheet.ts';
import { type Manner, type Move, type Read, type Script, valuesOf } from './typist.ts';
import { namingWords, overlap, pairingOf } from './words.ts';

const MAX_ROUNDS = 6;
const MAX_PROMPTS = 6;
const MAX_REORDERED = 5;
const JUNK = 'zq';

/** One recorded run, as a test bed. */
export interface Bench {
  script: Script;
  play(manner: Manner): Promise<Observed>;
  /** How many of the due numbers and texts a run shows. */
  shown(observed: Observed): number;
}

/** Changes one thing at a time, for as long as that gets the program further. */
export async function mannerFor(bench: Bench, start: Manner): Promise<Manner> {
  const worthOf = (observed: Observed): number[] => {
    const { state, reads, unread } = observed;
    const hasEnded = state === 'ended' && unread === 0;
    const extras = reads.filter(({ names }, at) => !names && at >= reads.findLastIndex((each) => each.names)).length;
    const survived = reads.filter(({ reply }) => reply !== undefined).length - Number(state === 'broken');
    return [
      bench.shown(observed),
      Number(hasEnded),
      hasEnded ? -extras : state === 'ended' ? 0 : survived - extras - unread / 99,
    ];
  };
  const isBetter = (one: Observed, other: Observed): boolean =>
    (worthOf(one)
      .map((each, at) => each - (worthOf(other)[at] as number))
      .find(Boolean) ?? 0) > 0;
  let best = { manner: start, observed: await bench.play(start) };
  for (let round = 0; round < MAX_ROUNDS && !best.observed.isSlow; round++) {
    const before = best;
    for await (const manner of variationsOf(bench, before.manner, before.observed)) {
      const observed = await bench.play(manner);
      if (isBetter(observed, best.observed)) best = { manner, observed };
    }
    if (best === before) break;
  }
  return best.manner;
}

async function* variationsOf(bench: Bench, manner: Manner, { reads, state, unread }: Observed): AsyncGenerator<Manner> {
  const { script } = bench;
  const withMove = ({ key }: Read, move: Move): Manner => ({ ...manner, moves: { ...manner.moves, [key]: move } });
  const distinct = reads
    .filter((read, at) => reads.findIndex(({ key }) => key === read.key) === at)
    .slice(0, MAX_PROMPTS);
  const last = reads.at(-1);
  const values = valuesOf(script);
  const hasRunOut = last !== undefined && !last.names;
  if (hasRunOut || state === 'broken')
    for (const read of distinct.filter(({ names }) => names)) {
      // A read is a pause if what is typed there changes nothing.
      const textAfter = async (reply: string): Promise<string> => {
        const { console, state } = await bench.play(withMove(read, { reply }));
        return state + console.map(({ output }) => output.replace(new RegExp(`${JUNK}|\\s`, 'gi'), '')).join('');
      };
      const [yes, ...others] = keysOffered(read.prompt);
      if (others.length === 1) yield withMove(read, { reply: yes as string });
      else if ((await textAfter('')) === (await textAfter(JUNK))) yield withMove(read, { reply: '' });
    }
  if (hasRunOut && state !== 'ended') {
    const isNew = !reads.some(({ key, names }) => names && key === last.key);
    const replies = isNew
      ? ['', ...keysOffered(last.prompt).reverse().slice(0, 3), ...(/\?/.test(last.prompt) ? ['n', 'no'] : [])]
      : [];
    for (const reply of [...new Set(replies), ...(script.closes === 'never' ? [] : [null])])
      yield withMove(last, { reply });
  }
  if (!manner.splits && values.length > script.entries.length) yield { ...manner, splits: true };
  // A pause that only its words suggested may be a read like any other.
  for (const read of distinct.filter(({ names, reply }) => !names && reply === '' && unread > 0))
    yield withMove(read, { values: 1, between: ' ' });
  const fed = reads.findLast(({ names }) => names);
  if (!fed || values.length < 2 || (hasRunOut && state === 'ended')) return;
  const stuck = state === 'broken' || unread > 0;
  const counts = stuck
    ? [...new Set([1, 2, 3, 4, values.length].filter((count) => count <= values.length)), 'named' as const]
    : [];
  for (const between of [' ', ','])
    for (const read of stuck ? [fed] : distinct.filter(({ names, prompt }) => names && prompt).slice(0, 1))
      for (const count of stuck ? counts : between === ',' ? [values.length] : [])
        yield withMove(read, { values: count, between });
  if (state === 'broken') for (const order of ordersOf(script)) yield { ...manner, order };
}

/** Every other order of the named inputs. */
export function ordersOf(script: Script): number[][] {
  const names = [...new Set(valuesOf(script).map(({ name }) => name))].sort((a, b) => a - b);
  const permuted = (left: number[]): number[][] =>
    left.length === 0
      ? [[]]
      : left.flatMap((first) => permuted(left.filter((each) => each !== first)).map((rest) => [first, ...rest]));
  return names.length > MAX_REORDERED ? [] : permuted(names).slice(1);
}

/**
 * The order that the prompts' words give. It is `proven` by the reference's own words for every input that has moved,
 * and `open` where the words say nothing. Prompts that name nothing leave the reference's order as the only one.
 */
export function orderByWords(
  script: Script,
  reads: Read[],
): { order?: number[]; proof: 'proven' | 'leaning' | 'open' } {
  const wordsOf = (prompt: string = ''): string[] => namingWords(contentOf(tokensOf(prompt)));
  const values = valuesOf(script);
  const wanted = (name: number): string[] => wordsOf(values.find((value) => value.name === name)?.entry.prompt);
  const fed = reads.flatMap(({ prompt, names = [] }) => names.map((name) => ({ name, prompt })));
  const own = [...new Set(fed.map(({ name }) => name))].map((name) =>
    wordsOf(fed.find((each) => each.name === name)?.prompt),
  );
  const names = [...new Set(values.map(({ name }) => name))].sort((a, b) => a - b);
  const isNamed = (all: string[][]): boolean => new Set(all.map(String)).size > 1;
  if (!isNamed(own) && (own[0]?.length === 0 || !isNamed(names.map(wanted)))) return { proof: 'proven' };
  if (own.length !== names.length) return { proof: 'open' };
  // One prompt for several values names them in the order that it wants them.
  const telling = (name: number): string[] =>
    wanted(name).filter((word) => names.every((other) => other === name || !wanted(other).includes(word)));
  const labels = own.map((words, at) => {
    const sharing = own.flatMap((other, index) => (String(other) === String(words) ? index : []));
    const named = words.filter((word) => names.some((name) => overlap([word], telling(name))));
    return sharing.length > 1 && named.length === sharing.length ? [named[sharing.indexOf(at)] as string] : words;
  });
  const worth = (order: number[]): number =>
    order.reduce((sum, name, at) => sum + overlap(labels[at] ?? [], telling(name)), 0);
  const order = [names, ...ordersOf(script)].reduce((best, each) => (worth(each) > worth(best) ? each : best));
  const pairings = order.flatMap((name, at) =>
    order.slice(at + 1).flatMap((other, after) => {
      const pair: [string[], string[]] = [labels[at] ?? [], labels[at + 1 + after] ?? []];
      if (order !== names && name < other) return [];
      return pairingOf(pair, [wanted(Math.min(name, other)), wanted(Math.max(name, other))]);
    }),
  );
  if (order === names) return { proof: pairings.every((each) => each === 'straight') ? 'proven' : 'open' };
  return { order, proof: pairings.every((each) => each === 'crossed') ? 'proven' : 'leaning' };
}
