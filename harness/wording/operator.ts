/** Types a recorded run's input to a program whose prompts are its own. */
import type { Exchange } from '../core/result.ts';
import { plainText, questionOf } from '../matching/lines.ts';
import { isPause, keysOffered } from '../matching/prompts.ts';
import { tokensOf, wordingOf } from './run-text.ts';

const MAX_EXTRA_REPLIES = 40;
const MAX_CLOSING_REPLIES = 3;

/** A line to type, or null to close the input. */
export type Reply = string | null;

/** One line of the recorded input. */
export interface Entry {
  prompt: string;
  line: string;
  /** The reference only waits there. */
  isPause: boolean;
  /** Which of the named inputs it belongs to. */
  name: number;
}

export interface Script {
  entries: Entry[];
  /** Whether the input is closed after them. */
  closes: 'always' | 'if needed' | 'never';
}

/** What to do at one of the student's prompts: give a reply that is no data, or put several values on the line. */
export type Move = { reply: string } | { values: number | 'named'; between: string };

/** How one program wants its input. The empty one is the reference's. */
export interface Manner {
  /** By the key of the prompt. */
  moves?: Record<string, Move>;
  /** What makes the program end, at a prompt after the last value. */
  endings?: Record<string, Reply>;
  /** Each value goes on a line of its own. */
  splits?: boolean;
  /** The named inputs, as the program asks for them. */
  order?: number[];
}

/** One read, as the operator saw it. */
export interface Read {
  key: string;
  prompt: string;
  /** The named inputs that it was given, where it took data. */
  names?: number[];
  reply?: Reply;
}

/** The index of the first read after the last one that took data. */
export function closingIndex(reads: Read[]): number {
  return reads.findLastIndex(({ names }) => names) + 1;
}

export function promptKey(prompt: string): string {
  return wordingOf(tokensOf(prompt));
}

/** The entries of each run. A prompt that every run has names an input, and one that never gets a text is a pause. */
export function scriptEntriesOf(runs: Exchange[][]): Entry[][] {
  const all = runs.map((conversation) =>
    conversation.flatMap(({ output, input }) => {
      const prompt = questionOf(plainText(output));
      return input === undefined ? [] : [{ prompt, key: promptKey(prompt), line: input }];
    }),
  );
  const data = new Set(all.flat().flatMap(({ key, line }) => (line === '' && key !== '' ? [] : key)));
  const [longest = []] = all.toSorted((a, b) => b.length - a.length);
  const isCommon = (key: string): boolean =>
    3 * all.filter((own) => own.some((each) => each.key === key)).length >= 2 * all.length;
  const names = [...new Set(longest.map(({ key }) => key))].filter((key) => data.has(key) && isCommon(key));
  return all.map((own) => {
    let name = 0;
    return own.map(({ prompt, key, line }) => {
      name = names.includes(key) ? names.indexOf(key) : name;
      return { prompt, line, isPause: !data.has(key), name };
    });
  });
}

interface Value {
  text: string;
  entry: Entry;
  name: number;
}

/** Where all the input is one line, its values are the named inputs. */
export function valuesOf({ entries }: Script, splits: boolean = false): Value[] {
  const data = entries.filter((entry) => !entry.isPause);
  return data.flatMap((entry) => {
    // A name may have spaces in it.
    const parts =
      splits || /\d/.test(entry.line) ? entry.line.replace(/(?<=\d)[:/](?=\d)/g, ' ').match(/[^\s,]+(,\d+)?/g) : null;
    return (parts ?? [entry.line]).map((text, at) => ({ text, entry, name: data.length === 1 ? at : entry.name }));
  });
}

export class Operator {
  readonly reads: Read[] = [];
  readonly #script: Script;
  readonly #manner: Manner;
  readonly #left: Value[];
  #closing = 0;

  constructor(script: Script, manner: Manner) {
    [this.#script, this.#manner] = [script, manner];
    const { order } = manner;
    let round = 0;
    // In a loop, each round has the named inputs anew.
    const values = valuesOf(script, manner.splits).map((value, at, all) => {
      round += Number(value.name < (all[at - 1]?.name ?? 0));
      return { ...value, rank: order ? round * order.length + order.indexOf(value.name) : 0 };
    });
    this.#left = values.sort((a, b) => a.rank - b.rank);
  }

  /** How many values the program has not taken. */
  get unread(): number {
    return this.#left.length;
  }

  /** Given what was printed since the last line, the next one. Nothing, where there is no more to try. */
  next(screen: string): Reply | undefined {
    const prompt = questionOf(plainText(screen));
    const taken = this.reads.filter(({ names }) => names);
    const read: Read = { key: promptKey(prompt) || ` ${Math.min(taken.length, 2)}`, prompt };
    const move = Object.entries(this.#manner.moves ?? {}).find(([key]) => key === read.key)?.[1];
    this.reads.push(read);
    if (this.reads.length - taken.length > MAX_EXTRA_REPLIES + taken.length) return undefined;
    const [first] = this.#left;
    if (!first && this.#closing++ >= MAX_CLOSING_REPLIES) return undefined;
    if (!first) read.reply = this.#closingReply(read, taken);
    else if (move && 'reply' in move) read.reply = move.reply;
    else if (!move && this.#isPause(read) && first.text !== '') read.reply = '';
    else Object.assign(read, this.#take(first, prompt, move));
    return read.reply;
  }

  #isPause({ key, prompt }: Read): boolean {
    const own = this.#script.entries.find((entry) => promptKey(entry.prompt) === key);
    return own ? own.isPause : isPause(prompt);
  }

  #take({ entry, name }: Value, prompt: string, move?: Exclude<Move, { reply: string }>): Partial<Read> {
    const whileSame = (isSame: (value: Value) => boolean): number => {
      const end = this.#left.findIndex((value) => !isSame(value));
      return end < 0 ? this.#left.length : end;
    };
    const usual = this.#manner.splits ? 1 : whileSame((value) => value.entry === entry);
    const count = move?.values === 'named' ? whileSame((value) => value.name === name) : (move?.values ?? usual);
    const values = this.#left.splice(0, count);
    const line = values.map(({ text }) => text).join(move?.between ?? ' ');
    const isWhole =
      !move &&
      line ===
        valuesOf({ entries: [entry], closes: 'never' })
          .map(({ text }) => text)
          .join(' ');
    // The reference's yes is the student's, in whatever language.
    const [theirs, ours] = [keysOffered(entry.prompt), keysOffered(prompt)];
    const index = theirs.findIndex((each) => each.toLowerCase() === line.toLowerCase());
    const isOffered = ours.some((each) => each.toLowerCase() === line.toLowerCase());
    const isNo = (keys: string[]): boolean => keys.length === 2 && /^n/i.test(keys[1] ?? '');
    const translated = isNo(theirs) && isNo(ours) && !isOffered ? ours[index] : undefined;
    return { reply: translated ?? (isWhole ? entry.line : line), names: values.map((value) => value.name) };
  }

  #closingReply(read: Read, taken: Read[]): Reply | undefined {
    const { closes } = this.#script;
    const keys = keysOffered(read.prompt);
    const wantsData = read.prompt !== '' && taken.some(({ key }) => key === read.key);
    if (Object.hasOwn(this.#manner.endings ?? {}, read.key)) return this.#manner.endings?.[read.key];
    if (closes === 'always') return null;
    if (wantsData) return closes === 'never' ? undefined : null;
    if (this.#isPause(read)) return '';
    return keys.length === 2 ? keys[1] : closes === 'never' ? '' : null;
  }
}
