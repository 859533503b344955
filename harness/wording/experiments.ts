/** Other ways to give a program its input, and what its prompts say of them. */
import { groupBy } from '../core/remember.ts';
import { keysOffered } from '../matching/prompts.ts';
import { closingIndex, type Manner, type Move, promptKey, type Read, type Script, valuesOf } from './operator.ts';
import type { Observed } from './run-group.ts';
import { contentOf, tokensOf } from './run-text.ts';
import { namingWords, overlap, pairingOf } from './words.ts';

const MAX_PROMPTS = 6;
const MAX_REORDERED = 5;
const JUNK = /zq|\s/gi;

/** From 0 to 1: how far a run got, and with how few lines that nobody planned. */
export function progressOf({ state, reads, unread }: Observed): number {
  const fed = closingIndex(reads);
  if (state === 'ended') return unread === 0 ? 0.9 + 0.1 / (1 + reads.length - fed) : 0.8 / unread;
  return 0.8 * (1 - 1 / (2 + fed - Number(state === 'broken') + 1 / (2 + unread)));
}

/** Without `play`, the answers are there already, and only the way to make the program end is sought. */
export async function* variationsOf(
  script: Script,
  manner: Manner,
  { reads, state, unread }: Observed,
  play?: (manner: Manner) => Promise<Observed>,
): AsyncGenerator<Manner> {
  const withMove = ({ key }: Read, move: Move): Manner => ({ ...manner, moves: { ...manner.moves, [key]: move } });
  const distinct = [...groupBy(reads, ({ key }) => key).values()].slice(0, MAX_PROMPTS).map(([first]) => first as Read);
  const [fed, count] = [reads.findLast(({ names }) => names), valuesOf(script).length];
  if (!fed) return;
  const closing = state === 'ended' ? [] : reads.slice(closingIndex(reads));
  for (const { key, prompt } of closing) {
    const isNew = !reads.some((read) => read.names && read.key === key);
    const replies = isNew
      ? ['', ...keysOffered(prompt).reverse().slice(0, 3), ...(prompt.includes('?') ? ['n', 'no'] : [])]
      : [];
    for (const reply of new Set([...replies, ...(script.closes === 'never' ? [] : [null])]))
      yield { ...manner, endings: { ...manner.endings, [key]: reply } };
  }
  if (!play) return;
  const isOwn = ({ key, names }: Read): boolean =>
    names !== undefined && !script.entries.some(({ prompt }) => promptKey(prompt) === key);
  for (const read of distinct.filter(isOwn)) {
    // A read is a pause if what is typed there changes nothing.
    const [keys, paused] = [keysOffered(read.prompt), withMove(read, { reply: '' })];
    const textOf = ({ state, console }: Observed): string =>
      state + console.map(({ output }) => output.replace(JUNK, '')).join('');
    const after = await play(paused);
    const goesOn = after.state === 'ended' || after.reads.at(-1)?.key !== read.key;
    // "Ready? (y/n)" is a pause only if something new comes after it.
    if (keys.length === 2 && state !== 'broken' && distinct.at(-1) === read) continue;
    if (goesOn && textOf(after) === textOf(await play(withMove(read, { reply: 'zq' })))) {
      yield paused;
      yield* variationsOf(script, paused, after, play);
      break;
    }

    if (keys.length === 2) yield withMove(read, { reply: keys[0] as string });
  }
  if (!manner.splits && valuesOf(script, true).length > script.entries.length) yield { ...manner, splits: true };
  // A pause that only its words suggested may be a read like any other.
  for (const read of distinct.filter(({ names, reply }) => !names && reply === '' && unread > 0))
    yield withMove(read, { values: 1, between: ' ' });
  const isStuck = state !== 'ended' || unread > 0;
  const counts = isStuck
    ? [...new Set([2, 3, 4, count].filter((each) => each <= count && each > 1)), 'named' as const]
    : [];
  for (const read of new Set([fed, ...distinct.filter(({ names }) => names).slice(0, 3)]))
    for (const between of new Set([' ', /\w([-:/,;])\w/.exec(read.prompt)?.[1] ?? ' ']))
      for (const values of counts) yield withMove(read, { values, between });
  for (const values of counts) yield withMove(fed, { values, between: ',' });
  if (!isStuck && count > 1 && distinct[0]?.prompt) yield withMove(distinct[0], { values: count, between: ',' });
  const worded = orderByWords(script, reads);
  if (worded.order) yield { ...manner, order: worded.order };
  if (!worded.isProven) for (const order of ordersOf(script).slice(1)) yield { ...manner, order };
}

/** Every order of the named inputs, the reference's first. */
function ordersOf(script: Script): number[][] {
  const names = [...new Set(valuesOf(script).map(({ name }) => name))].sort((a, b) => a - b);
  const permuted = (left: number[]): number[][] =>
    left.length === 0
      ? [[]]
      : left.flatMap((first) => permuted(left.filter((each) => each !== first)).map((rest) => [first, ...rest]));
  return names.length > MAX_REORDERED ? [names] : permuted(names);
}

/** The order that the prompts' words point to, unless that is the reference's. Prompts that name nothing allow no other. */
export function orderByWords(script: Script, reads: Read[]): { order?: number[]; isProven: boolean } {
  const wordsOf = (prompt: string = ''): string[] => namingWords(contentOf(tokensOf(prompt)));
  const [values, orders] = [valuesOf(script), ordersOf(script)];
  const [usual = []] = orders;
  const wanted = (name: number): string[] => wordsOf(values.find((value) => value.name === name)?.entry.prompt);
  const fed = reads.flatMap(({ names = [] }, at) =>
    names.map((name) => ({ name, prompt: reads.slice(0, at + 1).findLast((each) => each.prompt)?.prompt })),
  );
  const own = [...groupBy(fed, ({ name }) => name).values()].map(([first]) => wordsOf(first?.prompt));
  const isNamed = (all: string[][]): boolean => new Set(all.map(String)).size > 1;
  if (own.length !== usual.length) return { isProven: false };
  if (!isNamed(own) && (own[0]?.length === 0 || !isNamed(usual.map(wanted)))) return { isProven: true };
  const telling = (name: number, among: number[] = usual): string[] =>
    wanted(name).filter((word) => among.every((other) => other === name || !wanted(other).includes(word)));
  // One prompt for several values names them in the order that it wants them.
  const labels = own.map((words, at) => {
    const sharing = usual.filter((_, index) => String(own[index]) === String(words));
    const named = [
      ...new Set(words.flatMap((word) => sharing.filter((name) => overlap([word], telling(name, sharing))))),
    ];
    return sharing.length < 2
      ? words
      : named.length === sharing.length
        ? wanted(named[sharing.indexOf(usual[at] as number)] as number)
        : [];
  });
  const worth = (order: number[]): number =>
    order.reduce((sum, name, at) => sum + overlap(labels[at] ?? [], telling(name)), 0);
  const order = orders.reduce((best, each) => (worth(each) > worth(best) ? each : best));
  const pairings = order.flatMap((name, at) =>
    order.flatMap((other, later) =>
      later > at && (order === usual || other < name)
        ? pairingOf(
            [labels[at] ?? [], labels[later] ?? []],
            [wanted(Math.min(name, other)), wanted(Math.max(name, other))],
          )
        : [],
    ),
  );
  if (order === usual || pairings.some((each) => each === 'straight' || each === 'unknown'))
    return { isProven: order === usual && pairings.every((each) => each === 'straight') };
  return { order, isProven: pairings.every((each) => each === 'crossed') };
}
