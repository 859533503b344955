/** A sandbox for one run after another. docs/architecture.md says why no run can leave anything to the next. */
import { constants, mkdtempSync, openSync } from 'node:fs';
import { basename, join } from 'node:path';
import { execa } from 'execa';
import { discardFolder, temporaryRoot } from '../core/temporary.ts';
import type { Sandbox } from './bubblewrap.ts';
import { type Contained, type Launch, type Listeners, launchInSandbox, signal } from './launch.ts';
import { Inlet, Outlet } from './pipes.ts';
import { childrenOf } from './processes.ts';
import { PIPES, type Spawner } from './spawner.ts';
import { callFilter } from './system-calls.ts';

const READ_AND_WRITE = constants.O_RDWR | constants.O_NONBLOCK;
const KILLED_STATUS = 137;
/** A spawner that takes longer to answer a kill goes with its whole sandbox. */
const MAX_KILL_MILLISECONDS = 2000;

export class ReusedSandbox {
  isAlive = true;
  readonly #spawner: Spawner;
  readonly #first: Contained & { pid: number };
  readonly #outlets: Record<keyof Listeners, Outlet>;
  #onLine: (line: string) => void = () => undefined;

  private constructor(spawner: Spawner, first: Contained & { pid: number }) {
    [this.#spawner, this.#first] = [spawner, first];
    this.#outlets = { stdout: new Outlet(this.#open(PIPES.output)), stderr: new Outlet(this.#open(PIPES.errors)) };
    let unread = '';
    const stdout = (text: string): void => {
      const lines = (unread + text).split('\n');
      unread = lines.pop() ?? '';
      for (const line of lines) this.#onLine(line);
    };
    first.listen({ stdout, stderr: () => undefined });
    void first.exited.then(() => {
      this.isAlive = false;
      this.#onLine(String(KILLED_STATUS));
    });
  }

  /** Rejects where this machine cannot make one. */
  static async start(request: Launch, sandbox: Sandbox, spawner: Spawner): Promise<ReusedSandbox> {
    const folder = mkdtempSync(join(temporaryRoot(), 'gradewright-'));
    const pipes = Object.values(PIPES).map((path) => [join(folder, basename(path)), path] as const);
    // The first process takes no signal from the others, and with its folder in /proc covered, they cannot reach it at all.
    const options = ['--as-pid-1', '--tmpfs', '/proc/1', '--remount-ro', '/proc/1'];
    const own = { command: spawner.command, env: spawner.env, plant: undefined, input: undefined, servesRuns: true };
    const first = await execa(
      'mkfifo',
      pipes.map(([outside]) => outside),
    )
      .then(() =>
        launchInSandbox({ ...request, ...own }, sandbox, {
          options: [...options, ...pipes.flatMap((pipe) => ['--ro-bind', ...pipe])],
          filter: callFilter(),
        }),
      )
      .finally(() => discardFolder(folder));
    const reused = new ReusedSandbox(spawner, first);
    first.write(spawner.opening ?? '');
    if ((await new Promise((resolve) => (reused.#onLine = resolve))) === 'ready') return reused;
    await reused.close();
    throw new Error('its first process did not start');
  }

  /** `release` is called once the run is disposed of and the sandbox is clean again. */
  run({ command, env = {}, plant, input: batch }: Launch, release: () => void): Contained {
    const first = this.#first;
    plant?.(first.scratch);
    const input = new Inlet(this.#open(PIPES.input));
    let [isOver, isDisposed] = [false, false];
    let noteStart: () => void;
    const started = new Promise<void>((resolve) => (noteStart = resolve));
    const exited = new Promise<number>((resolve) => {
      this.#onLine = (line) => {
        noteStart();
        if (line === 'started' || isOver) return;
        isOver = true;
        for (const outlet of Object.values(this.#outlets)) outlet.finish();
        resolve(Number(line));
      };
    });
    const kill = async (): Promise<void> => {
      await started;
      if (isOver) return;
      for (const pid of childrenOf(first.pid)) signal(pid);
      const timer = setTimeout(first.kill, MAX_KILL_MILLISECONDS);
      await exited;
      clearTimeout(timer);
    };
    first.write(this.#spawner.order(command, env, batch ? first.offerInput(batch) : PIPES.input));
    return {
      listen: (listeners) => {
        this.#outlets.stdout.listener = listeners.stdout;
        this.#outlets.stderr.listener = listeners.stderr;
      },
      write: (text) => input.write(text),
      // A pipe that is closed before its other end is open loses what is in it.
      endInput: () => void started.then(() => input.end()),
      offerInput: first.offerInput,
      scratch: first.scratch,
      exited,
      processFolders: () => (isOver ? [] : first.processFolders()),
      kill,
      dispose: async () => {
        await kill();
        if (isDisposed) return;
        isDisposed = true;
        input.close();
        if (batch && this.isAlive) first.offerInput();
        if (this.isAlive && first.scratch.reset()) release();
        else await this.close();
      },
    };
  }

  async close(): Promise<void> {
    this.isAlive = false;
    await this.#first.dispose();
    for (const outlet of Object.values(this.#outlets)) outlet.close();
  }

  /** Open at both ends, a pipe never blocks the one who opens it. */
  #open(pipe: string): number {
    return openSync(`/proc/${this.#first.pid}/root${pipe}`, READ_AND_WRITE);
  }
}
