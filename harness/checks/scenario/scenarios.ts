import type { Difference, RunRecord } from '../../core/result.ts';
import { callMethod } from '../method.ts';
import { Run, type Subject } from '../run.ts';
import { PASSED, type Verdict } from '../verdict.ts';
import { calibrate } from './calibration.ts';
import { type Attempt, attempt, Outcome } from './outcome.ts';
import { Player } from './player.ts';
import { newLines, numbersIn } from './reading.ts';
import type { Scenario, StartOptions } from './scenario.ts';

type Work<T> = (t: Scenario) => Promise<T>;

interface Done<T> {
  outcome: Attempt<T>;
  runs: Set<RunRecord>;
}

/** Runs one submission's scenarios, and keeps what they share. */
export class Scenarios {
  readonly #subject: Subject;
  readonly #notes: string[];
  readonly #shared = new Map<Work<unknown>, Promise<Done<unknown>>>();

  constructor(subject: Subject, notes: string[]) {
    this.#subject = subject;
    this.#notes = notes;
  }

  async check(id: string, scenario: Work<unknown>): Promise<Verdict> {
    const { outcome, runs } = await this.#perform(id, scenario);
    const verdict = outcome.problem?.verdict ?? PASSED;
    const evidence = [...runs]
      .reverse()
      .filter(({ conversation, ending }) => !ending || conversation.some(({ output }) => output));
    return { ...verdict, runs: [...new Set([...(verdict.runs ?? []), ...evidence])] };
  }

  async hint(
    explain: (t: Scenario, difference: Difference) => Promise<unknown>,
    difference: Difference,
  ): Promise<string | undefined> {
    const { outcome } = await this.#perform('hint', (t) => explain(t, difference));
    return typeof outcome.value === 'string' ? outcome.value : undefined;
  }

  async #perform<T>(name: string, work: Work<T>): Promise<Done<T>> {
    const subject = this.#subject;
    const runs = new Set<RunRecord>();
    let player: Player | undefined;
    let calls = 0;
    const start = async ({ title = name, files, args, ownChance }: StartOptions = {}): Promise<Player> => {
      await player?.close();
      if (!subject.program.seesReads)
        t.unsure('On this system the grader cannot tell when this program waits for input.');
      const run = await Run.open(subject, title, { files, args, loadedDice: !ownChance });
      runs.add(run.record);
      player = new Player(run, (kept) => start({ title: `${title}, started again`, files: kept, args, ownChance }));
      await run.advance();
      player.takeTurn();
      return player;
    };
    const t: Scenario = {
      sourceText: [...subject.program.sources.values()].join('\n'),
      start,
      call: async (method, args, types) => {
        await player?.close();
        const called = await callMethod(
          subject,
          method,
          { args, types },
          { label: calls++ > 0 ? `, call ${calls}` : '' },
        );
        if (called.failure) throw new Outcome(called.failure);
        return called.value;
      },
      calibrateDice: calibrate,
      once: async <Value>(shared: Work<Value>, { evidence } = { evidence: true }): Promise<Value> => {
        if (!this.#shared.has(shared)) this.#shared.set(shared, this.#perform(shared.name, shared));
        const done = (await this.#shared.get(shared)) as Done<Value>;
        if (evidence) for (const run of done.runs) runs.add(run);
        if (done.outcome.problem) throw done.outcome.problem;
        return done.outcome.value;
      },
      attempt,
      fail: (message, details) => {
        throw new Outcome({ status: 'failed', message, ...details });
      },
      unsure: (message) => {
        throw new Outcome({ status: 'review', message });
      },
      note: (text) => void this.#notes.push(text),
      numbersIn,
      newLines,
    };
    try {
      return { outcome: await attempt(() => work(t)), runs };
    } finally {
      await player?.close();
    }
  }
}
