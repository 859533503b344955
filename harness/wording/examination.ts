/** Plays one program until it is understood, and no further: first the recorded runs, then experiments, then probes. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { Question } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import { Asker, type Fault, isFault, sentence } from './asker.ts';
import { orderByWords, progressOf, variationsOf } from './experiments.ts';
import { type RunsRead, readRuns } from './judge.ts';
import { type Manner, promptKey, type Script, valuesOf } from './operator.ts';
import { type Examinee, type Observed, type Pool, readingsOf, type WordedCase } from './pool.ts';
import { repeatsItself, slipMender } from './slips.ts';

const MAX_QUESTIONS = 3;
const MAX_ROUNDS = 6;

/** The program's runs under one manner of input, and what they were read as. */
interface Sitting extends RunsRead {
  manner: Manner;
  observed: Observed[];
  asker: Asker;
}

export class Examination<Subject extends Examinee> {
  readonly #pool: Pool<Subject>;
  readonly #subject: Subject;
  readonly #comparison: Comparison;
  readonly #asker: Asker;
  /** It breaks before it has all its input, in a way that depends on what is typed. */
  #isPicky = false;

  constructor(pool: Pool<Subject>, subject: Subject, comparison: Comparison) {
    [this.#pool, this.#subject, this.#comparison] = [pool, subject, comparison];
    this.#asker = new Asker(pool.name, subject.answers);
  }

  async verdicts(): Promise<Verdict[]> {
    const { cases, all } = this.#pool;
    const isFree = this.#comparison.wording === 'free';
    let [sitting, doubts] =
      isFree && cases[0]?.typed ? await this.#confirmed(await this.#experiment()) : [await this.#sit({}), []];
    if (isFree && sitting.asker.hasDoubt) sitting = await this.#sit(sitting.manner, all.length);
    const verdictsOf = (each: Sitting): Verdict[] => cases.map((_, at) => this.#verdictOn(each, at, doubts));
    const verdicts = verdictsOf(sitting);
    const open = waitingFor(verdicts.flatMap(({ questions = [] }) => questions)).questions ?? [];
    const read = open.filter(({ id }) =>
      [...sitting.objections.values()].flat().some((each) => !isFault(each) && each.id === id),
    );
    if (open.length <= MAX_QUESTIONS || read.length < 2) return verdicts;
    // So many questions about one program are easier as one. A no brings them back.
    const text = ['Are all of these answers right?', ...read.map((each) => `${each.text} → ${each.suggested}`)].join(
      '\n',
    );
    const ids = read.map(({ id, suggested }) => `${id} ${suggested}`).sort();
    const together = this.#asker.question(['together', ...ids], text, ['yes', 'no'], 'yes');
    const choice = this.#asker.answerTo(together);
    if (choice)
      return choice === 'no' ? verdicts : verdictsOf(await this.#sit(sitting.manner, sitting.observed.length, read));
    const replaced = (each: Question): Question => (read.some(({ id }) => id === each.id) ? together : each);
    return verdicts.map((verdict) =>
      verdict.questions ? waitingFor(verdict.questions.map(replaced), verdict.runs) : verdict,
    );
  }

  async #sit(manner: Manner, count: number = this.#pool.cases.length, accepted?: Question[]): Promise<Sitting> {
    const observed: Observed[] = [];
    // A probe carries no points, so it is not worth a second wait.
    while (
      observed.length < count &&
      !(observed.length >= this.#pool.cases.length && observed.some(({ isSlow }) => isSlow))
    )
      observed.push(await this.#pool.play(this.#subject, observed.length, manner));
    return { manner, observed, ...this.#read([...observed.entries()], accepted) };
  }

  /** Of the ways to read the output, that counts under which the answers appear. stderr may be for debugging. */
  #read(observed: [number, Observed][], accepted?: Question[]): RunsRead & { asker: Asker } {
    const { cases, recorded, commas, name } = this.#pool;
    const { tolerance, wording } = this.#comparison;
    const mend = slipMender(wording === 'free' ? [] : cases.map((each) => each.recorded.conversation));
    const sound = observed.filter(([at, { state }]) => state === 'ended' || (state === 'asking' && at < cases.length));
    const usesStderr = sound.some(([, { console, stdout }]) =>
      console.some(({ output }, at) => output !== stdout[at]?.output),
    );
    const passes = ({ objections }: RunsRead): number =>
      [...objections.values()].filter(({ length }) => length === 0).length;
    let best: (RunsRead & { asker: Asker }) | undefined;
    for (const stream of usesStderr ? (['console', 'stdout'] as const) : (['console'] as const)) {
      const runs = sound.map(([at, each]) => ({ given: [], ...recorded[at], at, conversation: mend(each[stream]) }));
      for (const theirs of commas)
        for (const ours of readingsOf(runs.flatMap(({ conversation }) => conversation))) {
          if (best && passes(best) === runs.length) return best;
          const asker = new Asker(name, this.#subject.answers, accepted);
          const reading = { asker, ...readRuns(this.#pool.key(theirs), runs, ours, tolerance, asker) };
          if (!best || (reading.answered.size - best.answered.size || passes(reading) - passes(best)) > 0)
            best = reading;
        }
    }
    return best as RunsRead & { asker: Asker };
  }

  /** The run with the most input shows the most of how a program reads. */
  #richest(runs: number[]): number | undefined {
    const sizeOf = (at: number): number => Math.min(valuesOf(this.#pool.scripts[at] as Script).length, 6);
    return runs.toSorted((a, b) => sizeOf(b) - sizeOf(a))[0];
  }

  /** Changes one thing at a time about how the input is given, for as long as that gets the program further. */
  async #experiment(): Promise<Sitting> {
    const { cases, scripts } = this.#pool;
    const worthOf = ({ answered, observed }: Sitting): number =>
      answered.size + observed.reduce((sum, each) => sum + progressOf(each), 0) / (observed.length + 1);
    const usual = await this.#sit({});
    let best = usual;
    // A program may be wrong on the first run that is tried, whatever it is given.
    for (let round = 0, spent: number[] = []; round < MAX_ROUNDS && spent.length < 2; round++) {
      const { observed, answered, manner } = best;
      const isStuck = ({ state, reads }: Observed): boolean =>
        state === 'asking' || (state === 'broken' && !reads.at(-1)?.names);
      const isLost = 4 * answered.size < 3 * cases.length;
      const at = this.#richest(
        observed.flatMap((each, run) =>
          (isStuck(each) || (isLost && !answered.has(run))) && !spent.includes(run) ? run : [],
        ),
      );
      const before = observed[at ?? -1];
      if (at === undefined || !before || before.isSlow) break;
      const play = (each: Manner): Promise<Observed> => this.#pool.play(this.#subject, at, each);
      for await (const other of variationsOf(
        scripts[at] as Script,
        manner,
        before,
        answered.has(at) && !isLost ? undefined : play,
      )) {
        const after = await play(other);
        this.#isPicky ||=
          before.unread > 0 && before.state === 'broken' && after.record?.ending !== before.record?.ending;
        const isNew =
          after.state === 'ended' &&
          after.unread === 0 &&
          after.console.at(-1)?.output !== before.console.at(-1)?.output;
        const isAnswered =
          isNew && ((other.order === manner.order && !hasCommas(other)) || this.#read([[at, after]]).valued.size > 0);
        const sitting = isAnswered || progressOf(after) > progressOf(before) ? await this.#sit(other) : best;
        // Another order makes a few of a wrong program's runs right by chance.
        const isChance =
          other.order !== manner.order &&
          before.state === 'ended' &&
          2 * sitting.answered.size <= cases.length &&
          (answered.size > 0 || this.#pool.key().quantities.length === 0);
        if (worthOf(sitting) > worthOf(best) && !isChance) best = sitting;
        if (best.answered.size === cases.length && !best.observed.some(isStuck)) return best;
      }
      if (best.manner === manner) spent.push(at);
    }
    return best.observed.some(({ state }) => state !== 'broken') ? best : usual;
  }

  /** A program that mixes up two inputs looks like one that asks for them the other way round, so words must agree. */
  async #confirmed(found: Sitting): Promise<[Sitting, Question[]]> {
    const model = this.#richest([...found.observed.keys()]) as number;
    const [script, { reads }] = [this.#pool.scripts[model] as Script, found.observed[model] as Observed];
    const prompts = [...new Set(reads.flatMap(({ names, prompt }) => (names && prompt ? prompt : [])))].slice(0, 6);
    const doubts: Question[] = [];
    const allows = (id: string, text: string, suggested: string): boolean => {
      const asks = prompts.length > 0 ? `asks ${listed(prompts.map(quoted))}` : 'has no prompts';
      const question = this.#asker.question(
        [id, ...new Set(prompts.map(promptKey))],
        `The program ${asks}. ${text}`,
        ['yes', 'no'],
        suggested,
      );
      const choice = this.#asker.answerTo(question);
      if (!choice) doubts.push(question);
      return choice !== 'no';
    };

    if (this.#isPicky && found.observed.every(({ state }) => state === 'broken')) {
      this.#isPicky = allows(
        'unknown form',
        'It breaks on every form of input that was tried. Does it ask for one that is allowed?',
        'no',
      );
      return [found, doubts];
    }
    this.#isPicky = false;
    const namesCommas = prompts.some((each) => /[ck]omm?a|v[ií]rgu|\w,\w/i.test(each));
    if (
      hasCommas(found.manner) &&
      !namesCommas &&
      (found.answered.size === 0 ||
        !allows('commas', 'It works only with commas between the values. Is that allowed?', 'no'))
    )
      return [await this.#sit({}), []];
    const worded = orderByWords(script, reads);
    const inOrder = (order?: number[]): Promise<Sitting> => this.#sit({ ...found.manner, order });
    if (String(worded.order) === String(found.manner.order)) return [found, doubts];
    const other = await inOrder(worded.order);
    const gain = other.answered.size - found.answered.size;
    if (worded.isProven || gain >= 0)
      return [worded.isProven || gain > 0 || found.manner.order ? other : found, doubts];
    const order = found.manner.order ?? (worded.order as number[]);
    const values = valuesOf(script);
    const isNamed = new Set(values.map(({ entry }) => entry.prompt)).size > 1;
    const names = order.map((name) =>
      isNamed ? quoted(values.find((each) => each.name === name)?.entry.prompt ?? '') : `value ${name + 1}`,
    );
    const isMeant = allows(
      `order ${order}`,
      `Do those words ask for the reference's ${listed(names)}, in that order?`,
      'yes',
    );
    return [isMeant === (order === found.manner.order) ? found : other, doubts];
  }

  #verdictOn({ observed, objections }: Sitting, at: number, doubts: Question[]): Verdict {
    const { title, recorded } = this.#pool.cases[at] as WordedCase<Subject>;
    const { state, reads, record, settle, console } = observed[at] as Observed;
    const items = recorded.given.flatMap((line) =>
      /^[-\d.\s]+$/.test(line) ? line.trim().split(/\s+/) : [quoted(line)],
    );
    const say = ({ expected, got }: Fault): string =>
      `${sentence(`For ${title ?? (items.length > 0 ? listed(items) : 'this run')} ${expected}`)} ${sentence(`Your program ${got}`)}`;
    const fault = objections.get(at)?.find(isFault);
    const questions = [...doubts, ...(objections.get(at)?.flatMap((each) => (isFault(each) ? [] : each)) ?? [])];
    let verdict: Verdict = fault
      ? { status: 'failed', message: say(fault) }
      : questions.length > 0
        ? waitingFor(questions)
        : PASSED;
    if (this.#comparison.wording !== 'free') {
      if (state === 'asking' || (verdict.questions && repeatsItself(console, recorded.conversation)))
        verdict = { status: 'failed', message: 'The program asks for more, or prints more, than it should.' };
    } else if (state === 'asking')
      verdict = this.#stillAsking(reads[reads.findLastIndex(({ names }) => names) + 1]?.prompt ?? '', verdict);
    const settled = settle(verdict);
    if (this.#isPicky)
      return {
        ...settled,
        status: 'review',
        message: `${settled.message}\nA person will see whether it only wants its input in another form.`,
        questions: doubts,
      };
    // Under the order that a person may yet choose, this run may be right.
    return {
      runs: record && [record],
      ...(doubts.length > 0 && settled.status === 'failed' ? waitingFor(doubts, settled.runs) : settled),
    };
  }

  /** The handout may or may not let a program go on after its answers, so a person says. */
  #stillAsking(prompt: string, onAnswers: Verdict): Verdict {
    const waits = prompt ? `asks ${quoted(prompt)}` : 'waits for more';
    const message = `${sentence(`After the last line of input your program ${waits}`)} It should have ended.`;
    if (onAnswers.status === 'failed') return { ...onAnswers, message: `${onAnswers.message}\n${message}` };
    const text = `${sentence(`Where the reference ends, the program ${waits}`)} Is that allowed?`;
    const question = this.#asker.question(['goes on', promptKey(prompt)], text, ['yes', 'no'], 'yes');
    const choice = this.#asker.answerTo(question);
    if (!choice) return waitingFor([...(onAnswers.questions ?? []), question]);
    return choice === 'no' ? { status: 'failed', message } : onAnswers;
  }
}

function hasCommas({ moves = {} }: Manner): boolean {
  return Object.values(moves).some((move) => 'between' in move && move.between === ',');
}
