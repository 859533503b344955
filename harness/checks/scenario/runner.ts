import { type Attempt, attempt, Outcome } from '../../core/outcome.ts';
import type { Difference, RunRecord } from '../../core/result.ts';
import { plainValue } from '../../core/value.ts';
import { PASSED, type Verdict, waitingFor } from '../../core/verdict.ts';
import { newLines } from '../../matching/lines.ts';
import { numbersIn } from '../../matching/numbers.ts';
import { type FileContents, textsOf } from '../../sandbox/scratch.ts';
import { drawFor } from '../../session/chance.ts';
import { calibrate } from '../../toolkits/dice/calibration.ts';
import { Readings } from '../../toolkits/readings/reader.ts';
import { callMethod } from '../method/call.ts';
import { Run } from '../run.ts';
import type { Subject } from '../subject.ts';
import type { Scenario, StartOptions } from './api.ts';
import { Player } from './player.ts';

type Work<T> = (t: Scenario) => Promise<T>;

interface Done<T> {
  outcome: Attempt<T>;
  runs: Set<RunRecord>;
  /** The questions that it met and played past. */
  passedOver: Verdict[];
}

/** Runs one submission's scenarios, and keeps what they share. */
export class ScenarioRunner {
  readonly #subject: Subject;
  readonly #readings: Readings;
  readonly #shared = new Map<Work<unknown>, Promise<Done<unknown>>>();

  private constructor(subject: Subject) {
    this.#subject = subject;
    this.#readings = new Readings(subject.answers);
  }

  static of(subject: Subject): ScenarioRunner {
    return subject.once('scenario runner', () => new ScenarioRunner(subject));
  }

  async check(id: string, scenario: Work<unknown>): Promise<Verdict> {
    const { outcome, runs, passedOver } = await this.#perform(id, scenario);
    const own = outcome.problem?.verdict ?? PASSED;
    // A step that stopped at a question was not played, so whatever the check made of that is in doubt.
    const open = passedOver.filter(({ questions }) => questions?.some(({ id }) => !this.#readings.closed.has(id)));
    const waiting = [own, ...open].filter(({ questions }) => questions);
    const verdict =
      open.length === 0
        ? own
        : waitingFor(
            waiting.flatMap(({ questions = [] }) => questions),
            waiting.flatMap((each) => each.runs ?? []),
          );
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
    const passedOver: Verdict[] = [];
    const starts = new Map<string, number>();
    const start = async ({
      title = name,
      files,
      args,
      ownChance,
      force,
    }: Omit<StartOptions, 'files'> & { files?: FileContents } = {}): Promise<Player> => {
      await player?.close();
      if (!subject.program.seesReads)
        t.unsure('On this system the grader cannot tell when this program waits for input.');
      if (force && ownChance) throw new Error('a scenario gave both force and ownChance, and can have only one');
      const steering = force && { draws: force.map(drawFor), ignoredSites: [] };
      // Steered runs with one title repeat each other, which calibration relies on.
      const earlier = ownChance ? (starts.get(title) ?? 0) : 0;
      if (ownChance) starts.set(title, earlier + 1);
      const open = async (old?: Run): Promise<Run> => {
        const run = await Run.open(subject, title, { files, args, steerable: !ownChance, steering }, earlier);
        if (old) runs.delete(old.record);
        runs.add(run.record);
        await run.advance();
        return run;
      };
      player = new Player(await open(), {
        readings: this.#readings,
        context: JSON.stringify([textsOf(files ?? {}), args]),
        reopen: open,
        restart: (kept) => start({ title: `${title}, started again`, files: kept, args, ownChance }),
      });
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
        return plainValue(called.value);
      },
      calibrateDice: calibrate,
      once: async <Value>(shared: Work<Value>, { evidence } = { evidence: true }): Promise<Value> => {
        if (!this.#shared.has(shared)) this.#shared.set(shared, this.#perform(shared.name, shared));
        const done = (await this.#shared.get(shared)) as Done<Value>;
        if (evidence) for (const run of done.runs) runs.add(run);
        passedOver.push(...done.passedOver);
        if (done.outcome.problem) throw done.outcome.problem;
        return done.outcome.value;
      },
      attempt: async (step) => {
        const outcome = await attempt(step);
        if (outcome.problem?.verdict.questions) passedOver.push(outcome.problem.verdict);
        return outcome;
      },
      fail: (message, details) => {
        throw new Outcome({ status: 'failed', message, ...details });
      },
      unsure: (message) => {
        throw new Outcome({ status: 'review', message });
      },
      note: (text) => void subject.notes.push(text),
      numbersIn,
      newLines,
    };
    try {
      return { outcome: await attempt(() => work(t)), runs, passedOver };
    } finally {
      await player?.close();
    }
  }
}
