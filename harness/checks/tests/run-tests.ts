import type { TestRequest } from '../../session/session.ts';
import { type ListedTest, pair, type TestPairing, type TestRoll } from './pairing.ts';
import { outermost, playRound, type Round, type Tested, type TestOutcome } from './round.ts';

/** Each run settles or sets aside a test, but a program could keep making up new ones. */
const MAX_RUNS = 400;
/** Each test has the whole time limit, so a program may add only so many to the reference's. */
const MAX_EXTRAS = 50;

const PASSES_ALONE =
  'This test passes by itself. But your code left a timer or a thread running in an earlier test, and then this happened:';

/** It has how the last run ended. */
export interface TestResults extends Pick<Round, 'stopped' | 'stoppedUnquoted'> {
  roll: TestRoll;
  pairing: TestPairing;
  /** By place. */
  outcomes: Map<string, TestOutcome>;
}

/**
 * Runs a file's tests until each has an outcome. One that ends a run costs only itself: the file is run again without
 * it. The tests before it run again too, since a later one may need what they did, but their first outcomes stand.
 */
export function runTests(subject: Tested, tests: TestRequest, list: ListedTest[]): Promise<TestResults> {
  return new Rounds(subject, { ...tests, titles: list.map(({ name }) => name) }, list).playAll();
}

class Rounds {
  readonly #subject: Tested;
  readonly #tests: TestRequest;
  readonly #list: ListedTest[];
  readonly #roll: TestRoll = new Map();
  readonly #outcomes = new Map<string, TestOutcome>();
  /** Left out of further runs. One that has no outcome yet is a suspect, and each run lets one of those back in. */
  readonly #aside = new Set<string>();
  #pairing: TestPairing;

  constructor(subject: Tested, tests: TestRequest, list: ListedTest[]) {
    this.#subject = subject;
    this.#tests = tests;
    this.#list = list;
    this.#pairing = pair(list, this.#roll);
  }

  async playAll(): Promise<TestResults> {
    for (let runs = 1; ; runs++) {
      const suspect = [...this.#aside].find((place) => !this.#outcomes.has(place));
      // Some frameworks declare a test only when the one before it has ended.
      const declared = new Set([...this.#roll.keys()].map(outermost)).size;
      const undeclared = Array.from({ length: this.#list.length + MAX_EXTRAS }, (_, at) => String(declared + at));
      const only = [...this.#wanted(), ...undeclared].filter((place) => place === suspect || !this.#aside.has(place));
      only.push(...[...this.#aside].flatMap((place) => (place === outermost(place) ? [] : `-${place}`)));
      const round = await this.#play({ only, budget: suspect && this.#budgetOf(suspect) });
      if (suspect !== undefined && round.outcomes.has(suspect)) this.#aside.delete(suspect);
      if (round.late !== undefined) await this.#confirm(round.late);
      else if (round.open.length > 0) await this.#blameOpen(round, suspect);
      else this.#blameHook(round, only);
      const mayDeclareMore =
        (round.late !== undefined || round.open.length > 0) && this.#pairing.placeOf.size < this.#list.length;
      const { stopped, stoppedUnquoted } = round;
      if (runs === MAX_RUNS || (this.#unsettled().length === 0 && !mayDeclareMore))
        return { roll: this.#roll, pairing: this.#pairing, outcomes: this.#outcomes, stopped, stoppedUnquoted };
    }
  }

  async #play(request: Pick<TestRequest, 'only' | 'budget' | 'isConfirming'>): Promise<Round> {
    const round = await playRound(this.#subject, { ...this.#tests, ...request });
    for (const [place, listing] of round.roll) if (!this.#roll.has(place)) this.#roll.set(place, listing);
    for (const [place, outcome] of round.outcomes) this.#settle(place, outcome);
    this.#pairing = pair(this.#list, this.#roll);
    return round;
  }

  #wanted(): string[] {
    const { placeOf, extras } = this.#pairing;
    const counted = this.#list.flatMap((test) => (test.skipped ? [] : (placeOf.get(test) ?? [])));
    const places = new Set([...counted, ...extras.slice(0, MAX_EXTRAS)].map(outermost));
    return [...this.#roll.keys()].filter((place) => places.has(place));
  }

  #unsettled(): string[] {
    return this.#wanted().filter((place) => !this.#outcomes.has(place));
  }

  #settle(place: string, outcome: TestOutcome): void {
    if (!this.#outcomes.has(place)) this.#outcomes.set(place, outcome);
  }

  #fail(places: string[], { stopped }: Round): void {
    for (const place of places) {
      this.#settle(place, { status: 'failed', verdict: stopped });
      this.#aside.add(place);
    }
  }

  async #confirm(late: string): Promise<void> {
    this.#aside.add(late);
    if (!this.#outcomes.has(late)) this.#fail([late], await this.#play({ only: [late], isConfirming: true }));
  }

  async #blameOpen(round: Round, suspect: string | undefined): Promise<void> {
    const innermost = round.open.at(-1) as string;
    if (innermost !== outermost(innermost) && !this.#aside.has(innermost)) return this.#fail([innermost], round);
    const open = [...new Set(round.open.map(outermost))];
    const fresh = open.filter((place) => !this.#outcomes.has(place));
    for (const place of fresh.length > 0 ? fresh : open) this.#aside.add(place);
    const [place, ...others] = fresh;
    // Tests that ran side by side are only suspects, and so is one that had less time because others had hung.
    const hadLessTime = round.ending?.kind === 'limit' && round.ending.shortenedTo !== undefined;
    if (place === undefined || others.length > 0 || (hadLessTime && place !== suspect)) return;
    if (!round.hadLeftovers || round.outcomes.size === 0) return this.#fail([place], round);
    // What the earlier tests left running may have ended the run. If so, they are not run again.
    const alone = await this.#play({ only: [place], budget: this.#budgetOf(place) });
    if (!alone.outcomes.has(place)) return this.#fail([place], round);
    for (const earlier of round.outcomes.keys()) this.#aside.add(earlier);
    if (alone.outcomes.get(place)?.status !== 'passed') return;
    const message = `${PASSES_ALONE}\n${round.stopped.message}`;
    this.#outcomes.set(place, { status: 'failed', verdict: { status: 'review', message } });
  }

  /** The cases of one test function share a budget for running out of time. */
  #budgetOf(place: string): string {
    return `${this.#tests.main} ${this.#roll.get(place)?.family}`;
  }

  /** The run ended between tests: in the clearing up after some, or else in the setting up of the next class or suite. */
  #blameHook(round: Round, only: string[]): void {
    const unreached = this.#unsettled().filter((place) => only.includes(place));
    const scopeOf = (place: string = ''): string => `${this.#roll.get(place)?.title.split(' › ').slice(0, -1)}`;
    for (const place of round.outcomes.keys()) this.#aside.add(place);
    if (round.outcomes.size === 0)
      this.#fail(
        unreached.filter((place) => scopeOf(place) === scopeOf(unreached[0])),
        round,
      );
  }
}
