import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { type Contained, launch } from '../../sandbox/launch.ts';
import type { Limits } from '../../sandbox/limits.ts';
import { numberedFolders } from '../../sandbox/processes.ts';
import { type Overhead, watch } from '../../sandbox/watchdog.ts';
import { type Message, MessageReader, newToken } from '../../session/messages.ts';
import type { Ending } from '../../session/session.ts';
import { type HostBuild, type HostRole, hostCommand, type JvmKind } from './host-build.ts';

export const JVM_OVERHEAD: Overhead = { cpuSeconds: 0, memoryMegabytes: 160, threads: 24 };

/** An untuned JVM has a thread or two for each core, and its optimising compiler takes CPU time and memory. */
export const STANDARD_OVERHEAD: Overhead = { cpuSeconds: 1, memoryMegabytes: 200, threads: 200 };

const STARTUP_SECONDS = 30;
const MAX_LEFT_OPEN = 200;
const MAX_LEFT_BYTES = 2 ** 20;

/** A JVM running the host. Whoever is using it sets the two listeners. */
export class Jvm {
  onMessage: (message: Message) => void = () => undefined;
  onExit: (status: number) => void = () => undefined;
  alive = true;
  reportedCpu = 0;
  readonly process: Contained;

  private constructor(process: Contained) {
    this.process = process;
  }

  static async start(
    host: HostBuild,
    role: HostRole,
    sandbox: Sandbox | undefined,
    limits: Limits,
    { kind = 'tuned', hidesProc, onLaunch }: { kind?: JvmKind; hidesProc?: boolean; onLaunch?(): void } = {},
  ): Promise<Jvm> {
    const command = hostCommand(host, role, kind, [`-Xmx${Math.ceil(limits.memoryMegabytes)}m`]);
    const process = await launch({
      sandbox,
      command,
      limits,
      hidesProc,
      servesRuns: true,
      toolchain: host.jdk.toolchain,
      runtime: [host.folder],
    });
    const jvm = new Jvm(process);
    const token = newToken();
    const reader = new MessageReader(token);
    process.listen({
      stdout: (chunk) => {
        for (const message of reader.read(chunk)) {
          if (message.type === 'cpu') jvm.reportedCpu = message.seconds;
          jvm.onMessage(message);
        }
      },
      stderr: (text) => jvm.onMessage({ type: 'stderr', text }),
    });
    void process.exited.then((status) => {
      jvm.alive = false;
      jvm.onExit(status);
    });
    jvm.send({ token });
    onLaunch?.();
    try {
      await jvm.expect('ready', { ...limits, cpuSeconds: STARTUP_SECONDS, wallSeconds: STARTUP_SECONDS });
    } catch (error) {
      await jvm.dispose();
      throw new Error(`Java did not start: ${(error as Error).message}`);
    }
    return jvm;
  }

  send(command: object): void {
    this.process.write(`${JSON.stringify(command)}\n`);
  }

  /** Waits for one message. It rejects with a `Breach` at a limit, and with what the JVM printed if it dies. */
  expect(type: Message['type'], limits: Limits): Promise<Message> {
    let printed = '';
    let stopWatching: (() => void) | undefined;
    return new Promise<Message>((resolve, reject) => {
      this.onMessage = (message) => {
        if (message.type === type) resolve(message);
        else if (message.type === 'garbled') reject(new Error('its answer was too large'));
        else if ('text' in message && printed.length < 500) printed += message.text;
      };
      this.onExit = (status) => reject(new Error(printed.trim().split('\n')[0] || `it ended with status ${status}`));
      if (!this.alive) this.onExit(1);
      stopWatching = watch({
        process: this.process,
        limits,
        overhead: { ...JVM_OVERHEAD, threads: STANDARD_OVERHEAD.threads },
        isWaiting: () => false,
        onBreach: (limit) => reject(new Breach(`it reached the limit ${limit}`)),
      });
    }).finally(() => stopWatching?.());
  }

  /** Whether files that were never closed leave the next program short of room. */
  holdsMuch(): boolean {
    const open = this.process.processFolders().flatMap((folder) => numberedFolders(`${folder}/fd`));
    return open.length > MAX_LEFT_OPEN || this.process.scratch.usedBytes() > MAX_LEFT_BYTES;
  }

  dispose(): Promise<void> {
    this.alive = false;
    return this.process.dispose();
  }
}

export class Breach extends Error {}

/** A JVM between runs. */
export interface WarmJvm {
  jvm: Jvm;
  abandoned: number;
  /** Whether another submission has run in it. */
  isSecondHand: boolean;
}

/** How a run would end if an earlier program had used up the JVM's memory, held a lock or spoilt a JDK class. */
export function mayBeJvmsFault(ending: Ending | undefined): boolean {
  if (ending?.kind === 'crash')
    return /\wError$/.test(ending.error) || /Too many open|No space left/.test(ending.message);
  return ending?.kind === 'tampered' || (ending?.kind === 'limit' && ending.limit !== 'outputKilobytes');
}
