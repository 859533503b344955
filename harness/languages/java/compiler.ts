import pLimit, { type LimitFunction } from 'p-limit';
import type { Sandbox } from '../../sandbox/bubblewrap.ts';
import { DEFAULT_LIMITS, type Limits } from '../../sandbox/limits.ts';
import type { HostBuild } from './host-build.ts';
import { Breach, Jvm } from './jvm.ts';

const COMPILER_LIMITS: Limits = { ...DEFAULT_LIMITS, memoryMegabytes: 192 };

export interface JavaSource {
  /** The name that the compiler and stack traces know it by. */
  name: string;
  /** Its path in the submission. */
  path: string;
  text: string;
  isProvided?: boolean;
}

/** Positions count characters from the start of source number `file`. */
export interface MethodFacts {
  file: number;
  name: string;
  start: number;
  bodyStart: number;
  end: number;
}

export interface Diagnostic {
  file: number;
  line: number;
  position: number;
  message: string;
}

export interface Compiled {
  /** Class files in base 64, by binary name. */
  classes: Record<string, string>;
  errors: Diagnostic[];
  methods: MethodFacts[];
  parsed: boolean;
}

/** One warm javac that submissions take turns at. It is started again after a hang or a crash. */
export class Compiler {
  readonly #start: (onLaunch?: () => void) => Promise<Jvm>;
  readonly #oneAtATime: LimitFunction = pLimit(1);
  #jvm: Promise<Jvm> | undefined;

  constructor(host: HostBuild, sandbox: Sandbox | undefined) {
    this.#start = (onLaunch) => Jvm.start(host, 'CompilerHost', sandbox, COMPILER_LIMITS, { onLaunch });
  }

  get queueLength(): number {
    return this.#oneAtATime.activeCount + this.#oneAtATime.pendingCount;
  }

  /** A source that hangs or kills a fresh compiler is the cause itself, and gets an error that says so. */
  compile(sources: JavaSource[], seconds: number, options: string[], jars: string[] = []): Promise<Compiled> {
    return this.#oneAtATime(async () => {
      for (let isFresh = this.#jvm === undefined; ; isFresh = true) {
        const jvm = await this.#running();
        try {
          jvm.send({ sources: sources.map(({ name, text }) => ({ name, text })), options, jars });
          const answer = await jvm.expect('compiled', {
            ...COMPILER_LIMITS,
            cpuSeconds: seconds,
            wallSeconds: seconds,
          });
          return (answer as { output: Compiled }).output;
        } catch (error) {
          await this.close();
          if (error instanceof Breach) return failure(`the compiler did not finish within its limits (${seconds} s)`);
          if (isFresh) throw new Error(`the Java compiler failed on this code: ${(error as Error).message}`);
        }
      }
    });
  }

  /** Resolves once the JVM is on its way, long before it is ready. */
  warmUp(): Promise<void> {
    return new Promise((resolve) => {
      this.#jvm ??= this.#start(resolve);
      this.#jvm.catch(() => resolve());
    });
  }

  async close(): Promise<void> {
    const jvm = await this.#jvm?.catch(() => undefined);
    this.#jvm = undefined;
    await jvm?.dispose();
  }

  async #running(): Promise<Jvm> {
    this.#jvm ??= this.#start();
    try {
      return await this.#jvm;
    } catch (error) {
      this.#jvm = undefined;
      throw error;
    }
  }
}

function failure(message: string): Compiled {
  return { classes: {}, errors: [{ file: 0, line: -1, position: -1, message }], methods: [], parsed: false };
}
