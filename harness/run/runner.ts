import { availableParallelism } from 'node:os';
import type { Isolation } from '../core/result.ts';
import type { Submission } from '../core/submission.ts';
import { prepareCommand } from './command/program.ts';
import { Compiler } from './java/compiler.ts';
import { buildHost, type HostBuild } from './java/host-build.ts';
import { findJdk } from './java/jdk.ts';
import type { WarmJvm } from './java/jvm-session.ts';
import { prepareJava } from './java/program.ts';
import type { Language } from './language.ts';
import { prepareNode } from './node/program.ts';
import type { Program, ProgramSpec } from './program.ts';
import { preparePython } from './python/program.ts';
import type { Sandbox } from './sandbox/bubblewrap.ts';

/** A warm compile takes a fraction of a submission's time, so one compiler keeps several jobs busy. */
const JOBS_PER_COMPILER = 4;

/** A job spends part of its time waiting for a compiler or an answer, so one more than the cores keeps them all busy. */
export const DEFAULT_JOBS: number = availableParallelism() + 1;

export interface RunnerOptions {
  sandbox?: Sandbox;
  /** Use the javac and java commands as a person would, in place of the tuned path. */
  plain?: boolean;
  jobs?: number;
  /** Called before a one-time set-up that takes some seconds. */
  onFirstUse?(): void;
}

/** Makes submissions ready to run, and keeps what they share: the sandbox, the warm compilers and the spare JVMs. */
export class Runner {
  readonly #options: RunnerOptions;
  readonly #passedOn: WarmJvm[] = [];
  #java: Promise<{ host: HostBuild; compilers: Compiler[] }> | undefined;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  get isolation(): Isolation {
    return this.#options.sandbox ? 'bubblewrap' : 'none';
  }

  async prepare(
    submission: Submission,
    language: Language,
    spec: ProgramSpec,
    alone: boolean = false,
  ): Promise<Program> {
    const { sandbox, plain = false } = this.#options;
    if (typeof language === 'object') return prepareCommand(submission, spec, language, sandbox);
    if (language === 'python') return preparePython(submission, spec, sandbox);
    if (language !== 'java') return prepareNode(submission, spec, sandbox);
    this.#java ??= this.#startJava();
    const { host, compilers } = await this.#java;
    const compiler = compilers.reduce((best, other) => (other.queueLength < best.queueLength ? other : best));
    return prepareJava(submission, spec, {
      host,
      compiler,
      sandbox,
      plain,
      passedOn: alone ? undefined : this.#passedOn,
    });
  }

  /** Keeps these paths out of the sandbox's sight, even where they lie inside a toolchain. */
  hide(paths: string[]): void {
    this.#options.sandbox?.secrets.push(...paths);
  }

  /** Sets a compiler starting, for a caller that has work of its own to do first. A fault shows when it is used. */
  async warmUpJava(): Promise<void> {
    this.#java ??= this.#startJava();
    await this.#java.then(({ compilers }) => compilers[0]?.warmUp()).catch(() => undefined);
  }

  async close(): Promise<void> {
    const java = await this.#java?.catch(() => undefined);
    const closing = [
      ...(java?.compilers ?? []).map((compiler) => compiler.close()),
      ...this.#passedOn.splice(0).map(({ jvm }) => jvm.dispose()),
    ];
    await Promise.all(closing);
  }

  async #startJava(): Promise<{ host: HostBuild; compilers: Compiler[] }> {
    const { sandbox, jobs = 1, onFirstUse } = this.#options;
    const host = await buildHost(findJdk(), onFirstUse);
    return {
      host,
      compilers: Array.from({ length: Math.ceil(jobs / JOBS_PER_COMPILER) }, () => new Compiler(host, sandbox)),
    };
  }
}
