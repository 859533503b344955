/** Spreads the grading of a class over processes, as one thread can keep only a few cores busy. */
import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { loadAssignment } from '../assignment/load.ts';
import { type Answer, Answers } from '../core/answers.ts';
import { packageRoot } from '../core/installation.ts';
import type { Result } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { Runner } from '../languages/runner.ts';
import type { Sandbox } from '../sandbox/bubblewrap.ts';
import { Grader } from './grader.ts';

/** A worker warms up its own compiler, which is worth it only for more jobs than this, and for enough submissions. */
const MAX_JOBS_WITHOUT = 4;
const JOBS_EACH = 3;
const MIN_SUBMISSIONS_EACH = 10;

interface Opening {
  assignmentFile: string;
  sandbox: Sandbox | undefined;
  jobs: number;
}

export interface GradingTask {
  submission: Submission;
  known: Answer[];
  settled: Record<string, number>;
}

export interface Graded {
  result: Result;
  /** The ids of the questions that were looked up. */
  consulted: string[];
}

interface Worker {
  child: ChildProcess;
  exited: Promise<unknown>;
  waiting: Map<number, (graded: Graded | undefined) => void>;
}

export async function gradeTask(grader: Grader, { submission, known, settled }: GradingTask): Promise<Graded> {
  const answers = new Answers(known);
  const result = await grader.grade(submission, { answers, settled });
  return { result, consulted: [...answers.consulted] };
}

export class Workers {
  readonly #opening: Opening;
  readonly #most: number;
  readonly #started: Worker[] = [];
  #tasks = 0;

  constructor(opening: Opening, submissions: number) {
    const most = Math.min(Math.ceil(opening.jobs / JOBS_EACH), Math.floor(submissions / MIN_SUBMISSIONS_EACH));
    this.#most = opening.jobs > MAX_JOBS_WITHOUT && most > 1 ? most : 0;
    this.#opening = { ...opening, jobs: Math.ceil(opening.jobs / Math.max(1, most)) };
  }

  get areUsed(): boolean {
    return this.#most > 0;
  }

  /** Nothing, if there is no worker or it failed. The caller then grades it, and meets any fault itself. */
  async grade(task: GradingTask): Promise<Graded | undefined> {
    const alive = this.#started.filter(({ child }) => child.connected);
    const [idlest] = alive.sort((a, b) => a.waiting.size - b.waiting.size);
    const worker = idlest?.waiting.size !== 0 && this.#started.length < this.#most ? this.#start() : idlest;
    if (!worker) return undefined;
    const number = this.#tasks++;
    return new Promise<Graded | undefined>((resolve) => {
      worker.waiting.set(number, resolve);
      worker.child.send([number, task], (error) => error && resolve(undefined));
    }).finally(() => worker.waiting.delete(number));
  }

  async close(): Promise<void> {
    for (const { child } of this.#started) if (child.connected) child.send('close', () => undefined);
    await Promise.all(this.#started.map(({ exited }) => exited));
  }

  #start(): Worker {
    const child = fork(join(packageRoot(), 'dist', 'cli.js'), ['class'], {
      env: { ...process.env, GRADEWRIGHT_WORKER: JSON.stringify(this.#opening) },
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const waiting: Worker['waiting'] = new Map();
    const exited = new Promise((resolve) => child.once('exit', resolve).on('error', resolve)).then(() => {
      for (const resolve of waiting.values()) resolve(undefined);
    });
    child.on('message', ([number, graded]: [number, Graded | undefined]) => waiting.get(number)?.(graded));
    const worker = { child, exited, waiting };
    this.#started.push(worker);
    return worker;
  }
}

/** What a worker's process does, until it is told to close. */
export async function serveAsWorker(opening: string): Promise<number> {
  const { assignmentFile, sandbox, jobs }: Opening = JSON.parse(opening);
  // Exiting ends every student process, even where the grader itself was killed.
  process.once('disconnect', () => process.exit());
  const runner = new Runner({ sandbox, jobs });
  const grader = Grader.create(loadAssignment(assignmentFile), runner);
  await new Promise<void>((close) =>
    process.on('message', async (message: 'close' | [number, GradingTask]) => {
      if (message === 'close') return close();
      process.send?.([message[0], await gradeTask(await grader, message[1]).catch(() => undefined)]);
    }),
  );
  await runner.close();
  return process.exit(0);
}
