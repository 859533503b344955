import type { Answers } from '../core/answers.ts';
import { kept } from '../core/remember.ts';
import type { Exchange, RunRecord } from '../core/result.ts';
import type { Verdict } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import type { Commas } from '../matching/numbers.ts';
import { type AnswerKey, answerKeyOf, type Recorded } from './key.ts';
import { type Manner, type Read, type Script, scriptEntriesOf } from './operator.ts';
import { escaped } from './run-text.ts';

/** What reading needs of the submission that is being graded. */
export interface Examinee {
  answers: Answers;
  once<Made>(key: string, work: () => Made): Made;
}

/** What a student's program did in one case. */
export interface Observed {
  /** With only the lines that were data. */
  console: Exchange[];
  /** The same without stderr. */
  stdout: Exchange[];
  record?: RunRecord;
  /** A run that crashed or hit a limit is `broken`, and its answers are not judged. */
  state: 'ended' | 'asking' | 'broken';
  /** It ran out of time, and would again. */
  isSlow?: boolean;
  reads: Read[];
  /** How many values it left. */
  unread: number;
  /** What the exact comparer made of it, where exact wording is asked for. */
  exact?: Verdict;
  /** Turns the verdict on its answers into the verdict on the whole run. */
  settle(answers: Verdict): Verdict;
}

/** One recorded run, and the way to get the same run from a student's program. */
export interface WordedCase<Subject = Examinee> {
  id: string;
  /** The check that it is a step of. */
  check?: string;
  /** Cases with the same name here print in the same words, so they are read together. */
  runGroup: string;
  recorded: Recorded;
  /** The lines that are typed, where an operator may change how. `isBatch` says that the recording does not show when. */
  typed?: { lines: string[]; closes: Script['closes']; isBatch: boolean };
  /** How feedback names it, where its input does not. */
  title?: string;
  isHidden?: boolean;
  /** It compares files, a status or a value too. */
  checksMore?: boolean;
  comparison: Comparison;
  observe(subject: Subject, script: Script, manner: Manner): Promise<Observed>;
  /** The case for another run with the same arguments and files. */
  like?(id: string, conversation: Exchange[], endOfInput?: boolean): WordedCase<Subject>;
}

export class RunGroup<Subject extends Examinee = Examinee> {
  readonly name: string;
  readonly cases: WordedCase<Subject>[];
  /** The cases, and then the probes. */
  readonly all: WordedCase<Subject>[];
  readonly #keys = new Map<Commas, AnswerKey>();
  #scripts: Script[] | undefined;
  #recorded: Recorded[] | undefined;
  #commas: Commas[] | undefined;

  constructor(name: string, cases: WordedCase<Subject>[], probes: WordedCase<Subject>[] = []) {
    [this.name, this.cases, this.all] = [name, cases, [...cases, ...probes]];
  }

  get recorded(): Recorded[] {
    this.#recorded ??= withReads(this.all).map((each, at) => ({ ...each, isProbe: at >= this.cases.length }));
    return this.#recorded;
  }

  get scripts(): Script[] {
    const exchangesOf = ({ typed }: WordedCase<Subject>, at: number): Exchange[] => {
      const { conversation } = this.recorded[at] as Recorded;
      const isShown = conversation.length === (typed?.lines.length ?? 0) + 1;
      return (
        typed?.lines.map((input, line) => ({ input, output: isShown ? (conversation[line]?.output ?? '') : '' })) ?? []
      );
    };
    this.#scripts ??= scriptEntriesOf(this.all.map(exchangesOf)).map((entries, at) => ({
      entries,
      closes: this.all[at]?.typed?.closes ?? 'never',
    }));
    return this.#scripts;
  }

  /** The ways to read the commas in the reference's numbers, the likeliest first. */
  get commas(): Commas[] {
    this.#commas ??= readingsOf(this.recorded.flatMap(({ conversation }) => conversation));
    return this.#commas;
  }

  key(commas: Commas = this.commas[0] as Commas): AnswerKey {
    return kept(this.#keys, commas, () => answerKeyOf(this.recorded, commas));
  }

  /** Each run is made once, whichever comparers judge it. */
  play(subject: Subject, at: number, manner: Manner = {}): Promise<Observed> {
    const { id, observe } = this.all[at] as WordedCase<Subject>;
    return subject.once(`run ${id} of ${this.name} ${JSON.stringify(manner)}`, () =>
      observe(subject, this.scripts[at] as Script, manner),
    );
  }
}

export function readingsOf(exchanges: Exchange[]): Commas[] {
  const text = exchanges.map(({ output }) => output).join('\n');
  const isDecimal = /(?<![\d,])\d[\d.]*,\d+(?!,?\d)|\d\.\d{3}\.\d{3}/.test(text);
  const isGrouped = /\d,\d{3}(?!\d)/.test(text);
  const all: Commas[] = [
    'grouping',
    ...(isDecimal ? ['decimal' as const] : []),
    ...(isGrouped ? ['separating' as const] : []),
  ];
  // Two decimals are the usual way to show a fraction, and a pair of numbers has no fixed width.
  const widths = new Set([...text.matchAll(/(?<![\d,])\d+,(\d+)(?!,?\d)/g)].map(([, digits]) => digits?.length));
  return widths.size === 1 && !isGrouped ? all.reverse() : all;
}

/** An output file does not show where the program read. The prompts of the other runs do, or else a common opening. */
function withReads<Subject>(cases: WordedCase<Subject>[]): Recorded[] {
  if (!cases.some(({ typed }) => typed?.isBatch)) return cases.map(({ recorded }) => recorded);
  const prompts = cases.flatMap(({ recorded }) =>
    recorded.conversation.flatMap(({ output, input }) =>
      input === undefined ? [] : (/[^\n]*\p{L}[^\n]*\n?$/u.exec(output) ?? []),
    ),
  );
  const known = [...new Set(prompts.map((prompt) => escaped(prompt).replace(/\d+/g, '\\d+')))].sort(
    (a, b) => b.length - a.length,
  );
  const outputs = cases.map(({ recorded }) => recorded.conversation[0]?.output ?? '');
  const opening = [...(outputs[0] ?? '').slice(0, 500).matchAll(/[:>?] ?/g)]
    .map(({ 0: mark, index }) => outputs[0]?.slice(0, index + mark.length) ?? '')
    .findLast((start) => outputs.length > 1 && outputs.every((output) => output.startsWith(start)));
  return cases.map(({ recorded, typed }, at) => {
    if (!typed?.isBatch) return recorded;
    const output = outputs[at] as string;
    if (known.length === 0 && opening)
      return { ...recorded, conversation: [{ output: `${opening}\n${output.slice(opening.length)}` }] };
    const ends =
      known.length > 0
        ? [...output.matchAll(new RegExp(known.join('|'), 'g'))].map(({ 0: prompt, index }) => index + prompt.length)
        : [];
    const conversation = [...ends, output.length].map((end, read) => ({
      output: output.slice(ends[read - 1] ?? 0, end),
      input: read < ends.length ? (typed.lines[read] ?? ' ') : undefined,
    }));
    return { ...recorded, conversation };
  });
}
