/** Plays one program until it is understood, and no further: first the recorded runs, then experiments, then probes. */
import { quoted } from '../core/answers.ts';
import { listed } from '../core/printable.ts';
import type { Question } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import { Asker, type Fault, type Finding, isFault, sentence } from './asker.ts';
import { type Bench, mannerFor, orderByWords, ordersOf } from './experiments.ts';
import { type Reading, readRuns } from './judge.ts';
import { type Examinee, type Observed, type Pool, readingsOf, type WordedCase } from './pool.ts';
import { numbersAmong, tokensOf } from './sheet.ts';
import { repeatsItself, slipMender } from './slips.ts';
import { type Manner, promptKey, type Script, valuesOf } from './typist.ts';

const MAX_QUESTIONS = 3;
const MAX_BENCHES = 3;

/** The program's runs under one manner of input, and what they were read as. */
interface Sitting extends Reading {
  manner: Manner;
  observed: Observed[];
  asker: Asker;
}

export class Examination<Subject extends Examinee> {
  readonly #pool: Pool<Subject>;
  readonly #subject: Subject;
  readonly #comparison: Comparison;
  readonly #asker: Asker;

  constructor(pool: Pool<Subject>, subject: Subject, comparison: Comparison) {
    [this.#pool, this.#subject, this.#comparison] = [pool, subject, comparison];
    this.#asker = new Asker(pool.name, subject.answers);
  }

  async verdicts(): Promise<Verdict[]> {
    const { cases, all } = this.#pool;
    const usual = await this.#sit({});
    const isFree = this.#comparison.wording === 'free';
    let [sitting, doubts] = isFree ? await this.#experiment(usual) : [usual, []];
    if (isFree && sitting.asker.hasDoubt && all.length > cases.length)
      sitting = await this.#sit(sitting.manner, all.length);
    const verdictsOf = (each: Sitting): Verdict[] => cases.map((_, at) => this.#verdictOn(each, at, doubts));
    const verdicts = verdictsOf(sitting);
    const open = waitingFor(verdicts.flatMap(({ questions = [] }) => questions)).questions ?? [];
    const read = open.filter((each) => !doubts.some(({ id }) => id === each.id) && !each.choices.includes('no'));
    if (open.length <= MAX_QUESTIONS || read.length < 2) return verdicts;
    // So many questions about one program are easier as one. A no brings them back.
    const lines = read.map(
      ({ text, suggested }) => `${text.replace(/^The program printed /, '')} Suggested: ${suggested}.`,
    );
    const ids = read.map(({ id, suggested }) => `${id} ${suggested}`).sort();
    const together = this.#asker.question(
      ['together', ...ids],
      ['Are all of these read rightly?', ...lines].join('\n'),
      ['yes', 'no'],
      'yes',
    );
    const choice = this.#asker.answerTo(together);
    if (choice)
      return choice === 'no' ? verdicts : verdictsOf(await this.#sit(sitting.manner, sitting.observed.length, read));
    return verdicts.map(({ questions, ...verdict }) => ({
      ...verdict,
      questions:
        questions &&
        waitingFor(questions.map((each) => (read.some(({ id }) => id === each.id) ? together : each))).questions,
    }));
  }

  /** Of the ways to read the output, that counts under which the answers appear. stderr may be for debugging. */
  async #sit(manner: Manner, count: number = this.#pool.cases.length, accepted?: Question[]): Promise<Sitting> {
    const pool = this.#pool;
    const observed: Observed[] = [];
    // A probe carries no points, so it is not worth a second wait.
    while (observed.length < count && !(observed.length >= pool.cases.length && observed.some(({ isSlow }) => isSlow)))
      observed.push(await pool.play(this.#subject, observed.length, manner));
    const { tolerance, wording } = this.#comparison;
    const mend = slipMender(wording === 'free' ? [] : pool.cases.map(({ recorded }) => recorded.conversation));
    const usesStderr = observed.some(({ console, stdout }) =>
      console.some(({ output }, at) => output !== stdout[at]?.output),
    );
    const worthOf = ({ answered, findings }: Reading): number =>
      answered.size + [...findings.values()].filter(({ length }) => length === 0).length / (count + 1);
    let best: Sitting | undefined;
    for (const stream of usesStderr ? (['console', 'stdout'] as const) : (['console'] as const)) {
      const runs = observed.flatMap((each, at) =>
        each.state === 'broken' || (at >= pool.cases.length && each.state !== 'ended')
          ? []
          : [{ at, conversation: mend(each[stream]), given: pool.recorded[at]?.given ?? [] }],
      );
      for (const theirs of pool.commas)
        for (const commas of readingsOf(runs.flatMap(({ conversation }) => conversation))) {
          if (best && [...best.findings.values()].every(({ length }) => length === 0)) return best;
          const asker = new Asker(pool.name, this.#subject.answers, accepted);
          const sitting = {
            manner,
            observed,
            asker,
            ...readRuns(pool.key(theirs), runs, { commas, tolerance, asker }),
          };
          if (!best || worthOf(sitting) > worthOf(best)) best = sitting;
        }
    }
    return best as Sitting;
  }

  #benchAt(at: number): Bench {
    const key = this.#pool.key();
    const numbers = key.quantities.flatMap(({ byRun }) => byRun[at]?.slice(0, 20) ?? []).map(({ token }) => token);
    const texts = key.texts.flatMap(({ byRun }) => byRun[at] ?? []);
    const shown = ({ console }: Observed): number => {
      const output =
        console
          .slice(1)
          .map((each) => each.output)
          .join('\n') ||
        (console[0]?.output ?? '');
      const own = (['grouping', 'decimal'] as const).flatMap((commas) =>
        numbersAmong(tokensOf(output.slice(-5000), commas)),
      );
      const isShown = ({ value, places }: (typeof own)[number]): boolean =>
        own.some((each) => Math.abs(each.value - value) <= 0.51 * 10 ** -Math.max(1, Math.min(places, each.places)));
      return numbers.filter(isShown).length + texts.filter((text) => output.includes(text)).length;
    };
    return {
      script: this.#pool.scripts[at] as Script,
      play: (manner) => this.#pool.play(this.#subject, at, manner),
      shown,
    };
  }

  /** Gives the best sitting, with what a person must confirm about its manner. */
  async #experiment(usual: Sitting): Promise<[Sitting, Question[]]> {
    const { cases, scripts } = this.#pool;
    const typed = cases.flatMap(({ typed }, at) => (typed?.lines.length ? at : []));
    const worthOf = ({ answered, observed }: Sitting): number =>
      answered.size + observed.filter(({ state }) => state === 'ended').length / (cases.length + 1);
    const isLost = ({ answered }: Sitting): boolean => 4 * answered.size < 3 * cases.length;
    let best = usual;
    for (const tried: number[] = []; tried.length < MAX_BENCHES; ) {
      const { observed, answered } = best;
      const isMisfit = (at: number): boolean =>
        observed[at]?.state === 'asking' ||
        (observed[at]?.state === 'broken' && !observed[at].reads.at(-1)?.names) ||
        (isLost(best) && !answered.has(at) && tried.length === 0);
      const sizeOf = (at: number): number => Math.min(valuesOf(scripts[at] as Script).length, 6);
      const [at] = typed
        .filter((each) => isMisfit(each) && !tried.includes(each))
        .sort((a, b) => sizeOf(b) - sizeOf(a));
      if (at === undefined) break;
      tried.push(at);
      const manner = await mannerFor(this.#benchAt(at), best.manner);
      const other = manner === best.manner ? best : await this.#sit(manner);
      if (worthOf(other) <= worthOf(best)) break;
      best = other;
    }
    const [model] = typed.toSorted(
      (a, b) => valuesOf(scripts[b] as Script).length - valuesOf(scripts[a] as Script).length,
    );
    if (model === undefined) return [best, []];
    const script = scripts[model] as Script;
    const inOrder = (order?: number[]): Promise<Sitting> => this.#sit({ ...best.manner, order });
    const { reads } = best.observed[model] as Observed;
    const { order: worded, proof } = orderByWords(script, reads);
    if (proof !== 'open' && String(worded) !== String(best.manner.order)) {
      const other = await inOrder(worded);
      if (proof === 'proven' || worthOf(other) > worthOf(best)) best = other;
    }
    if (proof !== 'proven' && isLost(best)) {
      const at = typed.find((each) => !best.answered.has(each)) ?? model;
      const bench = this.#benchAt(at);
      const before = best.observed[at] as Observed;
      for (const order of before.isSlow ? [] : ordersOf(script)) {
        const after = await bench.play({ ...best.manner, order });
        const isChanged = after.console.at(-1)?.output !== before.console.at(-1)?.output;
        const mayHelp =
          bench.shown(after) > bench.shown(before) || (isChanged && this.#pool.key().quantities.length === 0);
        const other = after.state === 'ended' && mayHelp ? await inOrder(order) : best;
        if (other.answered.size > best.answered.size && 2 * other.answered.size > cases.length) best = other;
        if (best.answered.size === cases.length) break;
      }
    }
    return this.#confirmed(best, model, proof === 'proven' ? undefined : (best.manner.order ?? worded));
  }

  /** A program that mixes up two inputs looks like one that asks for them the other way round. */
  async #confirmed(best: Sitting, model: number, order: number[] | undefined): Promise<[Sitting, Question[]]> {
    const prompts = [
      ...new Set(best.observed[model]?.reads.flatMap(({ names, prompt }) => (names && prompt ? prompt : []))),
    ].slice(0, 6);
    const asks = prompts.length > 0 ? `asks ${listed(prompts.map((each) => quoted(each)))}` : 'has no prompts';
    const doubts: Question[] = [];
    let sitting = best;
    if (order) {
      const values = valuesOf(this.#pool.scripts[model] as Script);
      const isNamed = new Set(values.map(({ entry }) => entry.prompt)).size > 1;
      const nameOf = (name: number): string =>
        isNamed ? quoted(values.find((each) => each.name === name)?.entry.prompt ?? '') : `value ${name + 1}`;
      const text = `The program ${asks}. Do those words ask for the reference's ${listed(order.map(nameOf))}, in that order?`;
      const question = this.#asker.question(
        ['order', ...new Set(prompts.map(promptKey)), String(order)],
        text,
        ['yes', 'no'],
        'yes',
      );
      const choice = this.#asker.answerTo(question);
      if (choice) sitting = await this.#sit({ ...best.manner, order: choice === 'yes' ? order : undefined });
      else doubts.push(question);
    }
    const commas = Object.entries(sitting.manner.moves ?? {}).filter(
      ([, move]) => 'between' in move && move.between === ',',
    );
    if (commas.length > 0 && !prompts.some((each) => /[ck]omm?a|v[ií]rgu|\w,\w/i.test(each))) {
      const question = this.#asker.question(
        ['commas', ...new Set(prompts.map(promptKey))],
        `The program ${asks}, and works only with commas between the values. Is that allowed?`,
        ['yes', 'no'],
        'no',
      );
      const choice = sitting.answered.size > 0 ? this.#asker.answerTo(question) : 'no';
      if (choice === 'no') return [await this.#sit({}), []];
      if (!choice) doubts.push(question);
    }
    return [sitting, doubts];
  }

  #verdictOn({ observed, findings }: Sitting, at: number, doubts: Question[]): Verdict {
    const { title, recorded } = this.#pool.cases[at] as WordedCase<Subject>;
    const { state, reads, record, settle, console } = observed[at] as Observed;
    const items = recorded.given.flatMap((line) =>
      /^[-\d.\s]+$/.test(line) ? line.trim().split(/\s+/) : [quoted(line)],
    );
    const say = ({ expected, got }: Fault): string =>
      `${sentence(`For ${title ?? (items.length > 0 ? listed(items) : 'this run')} ${expected}`)} ${sentence(`Your program ${got}`)}`;
    const own: Finding[] = findings.get(at) ?? [];
    const fault = own.find(isFault);
    const questions = [...doubts, ...own.flatMap((each) => (isFault(each) ? [] : each))];
    let verdict: Verdict = fault
      ? { status: 'failed', message: say(fault) }
      : questions.length > 0
        ? waitingFor(questions)
        : PASSED;
    if (this.#comparison.wording !== 'free') {
      if (state === 'asking' || (verdict.questions && repeatsItself(console, recorded.conversation)))
        verdict = { status: 'failed', message: 'The program asks for more, or prints more, than it should.' };
    } else if (state === 'asking')
      verdict = this.#stillAsking(
        reads.find((each, index) => !each.names && index > reads.findLastIndex(({ names }) => names))?.prompt ?? '',
        verdict,
      );
    // Under the order that a person may yet choose, this run may be right.
    const settled = settle(verdict);
    const isOpen = doubts.length > 0 && settled.status === 'failed';
    return { runs: record && [record], ...(isOpen ? waitingFor(doubts) : settled) };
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
