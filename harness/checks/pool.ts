import { quoted } from '../core/answers.ts';
import { MissingTool } from '../core/errors.ts';
import { hiddenWords, wordsAndNumbersOf } from '../core/hidden-words.ts';
import type { RunRecord } from '../core/result.ts';
import { PASSED, type Verdict, waitingFor } from '../core/verdict.ts';
import type { Comparison } from '../matching/comparison.ts';
import { judgeWording, openingOf } from '../matching/wording/judge.ts';
import { type AnswerKey, answerKeyOf, type Recorded } from '../matching/wording/key.ts';
import { repeatsItself, slipMender } from '../matching/wording/slips.ts';
import type { Subject } from './kind.ts';
import type { Observed } from './wording/observed.ts';

/** One recorded run, and the way to get the same run from a student's program. */
export interface WordedCase {
  id: string;
  /** Cases with the same name here print in the same words, so they are read together. */
  pool: string;
  recorded: Recorded;
  /** How feedback names it, where its input does not. */
  title?: string;
  isHidden?: boolean;
  comparison: Comparison;
  observe(subject: Subject): Promise<Observed>;
}

/** Runs of one program. What differs between them is the answer, and what does not is wording. */
export class Pool {
  readonly name: string;
  readonly cases: WordedCase[];
  #key: AnswerKey | undefined;

  constructor(name: string, cases: WordedCase[]) {
    this.name = name;
    this.cases = cases;
  }

  get key(): AnswerKey {
    this.#key ??= answerKeyOf(this.cases.map(({ recorded }) => recorded));
    return this.#key;
  }

  async judge(subject: Subject, id: string): Promise<Verdict> {
    const at = this.cases.findIndex((each) => each.id === id);
    const { comparison, recorded, isHidden } = this.cases[at] as WordedCase;
    const observed = await subject
      .once(`runs of ${this.name}`, () => this.#observe(subject))
      .catch((error) => {
        // The grader's own failure may quote a hidden run. That run's check still reports it.
        const mayTell = !isHidden && this.cases.some((each) => each.isHidden) && !(error instanceof MissingTool);
        throw mayTell ? new Error('it could not make all the runs that this one is read with.') : error;
      });
    const verdicts = subject.once(`wording of ${this.name} ${comparison.tolerance} ${comparison.wording}`, () =>
      this.#read(subject, observed, comparison),
    );
    const { record, settle, console } = observed[at] as Observed;
    if (comparison.wording !== 'free' && verdicts[at]?.questions && repeatsItself(console, recorded.conversation))
      return { status: 'failed', message: 'The program prints more than it should.' };
    const runs: RunRecord[] | undefined = record && [record];
    return { runs, ...settle(this.#discreet(subject, observed, at, verdicts[at] as Verdict)) };
  }

  /** Every run bears on a verdict, so its reasons may draw on a hidden one. The verdict stands, with other reasons. */
  #discreet(subject: Subject, observed: Observed[], at: number, verdict: Verdict): Verdict {
    const { title, recorded, isHidden } = this.cases[at] as WordedCase;
    if (isHidden || verdict.status === 'passed') return verdict;
    const secrets = subject.once(`hidden words of ${this.name}`, () => this.#hiddenWords(observed));
    const tells = (text: string): boolean => wordsAndNumbersOf(text).some((word) => secrets.has(word));
    if (verdict.questions)
      return waitingFor(verdict.questions.map((question) => ({ ...question, quotesHidden: tells(question.text) })));
    if (!tells(verdict.message)) return verdict;
    const due = (this.key.sheets[at]?.lines ?? []).filter(({ isPrompt }) => !isPrompt).map(({ text }) => text);
    const expected = `the reference prints ${due.length > 0 ? quoted(due.join('\n')) : 'no answer'}`;
    return { ...verdict, message: `${openingOf(title, recorded.given, expected)} Your program's answer is not that.` };
  }

  #hiddenWords(observed: Observed[]): Set<string> {
    const textsOf = (hidden: boolean): string[] =>
      this.cases.flatMap(({ title = '', recorded, isHidden = false }, at) => {
        if (isHidden !== hidden) return [];
        const exchanges = [...recorded.conversation, ...(observed[at]?.console ?? [])];
        return [title, ...recorded.given, ...exchanges.map(({ output }) => output)];
      });
    return hiddenWords(textsOf(true), textsOf(false));
  }

  async #observe(subject: Subject): Promise<Observed[]> {
    const observed: Observed[] = [];
    for (const { observe } of this.cases) observed.push(await observe(subject));
    return observed;
  }

  /** A message on stderr shows on the console, and a debugging line there is no answer: the better reading counts. */
  #read({ answers }: Subject, observed: Observed[], { tolerance, wording }: Comparison): Verdict[] {
    const mend = slipMender(wording === 'free' ? [] : this.cases.map(({ recorded }) => recorded.conversation));
    const reading = {
      name: this.name,
      key: this.key,
      tolerance,
      answers,
      titles: this.cases.map(({ title }) => title),
    };
    const verdictsBy = (stream: 'console' | 'stdout'): Verdict[] =>
      judgeWording(
        reading,
        observed.map((each, at) => ({
          conversation: mend(each[stream]),
          given: this.cases[at]?.recorded.given ?? [],
          isBroken: each.isBroken,
        })),
      );
    const passes = (verdicts: Verdict[]): number => verdicts.filter(({ status }) => status === 'passed').length;
    const whole = verdictsBy('console');
    const usesStderr = observed.some(({ console, stdout }) =>
      console.some(({ output }, at) => output !== stdout[at]?.output),
    );
    const plain = usesStderr && passes(whole) < whole.length ? verdictsBy('stdout') : whole;
    return passes(plain) > passes(whole) ? plain : whole;
  }
}

/** An assignment's recorded runs. They are read only if some check needs them. */
export class Pools {
  readonly #cases: () => WordedCase[];
  #all: Pool[] | undefined;

  constructor(cases: () => WordedCase[]) {
    this.#cases = cases;
  }

  get all(): Pool[] {
    if (!this.#all) {
      const cases = this.#cases();
      this.#all = [...new Set(cases.map(({ pool }) => pool))].map(
        (name) =>
          new Pool(
            name,
            cases.filter(({ pool }) => pool === name),
          ),
      );
    }
    return this.#all;
  }

  /** A step of an example that never prints is in no pool, and what a student prints there is free. */
  async judge(subject: Subject, id: string): Promise<Verdict> {
    return this.all.find(({ cases }) => cases.some((each) => each.id === id))?.judge(subject, id) ?? PASSED;
  }
}
