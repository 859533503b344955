import type { Submission } from '../../core/submission.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { Preparer, RunnerOptions } from '../language.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { Compiler } from './compiler.ts';
import type { HostBuild } from './host-build.ts';
import { buildHost } from './host-build.ts';
import type { Jdk } from './jdk.ts';
import { findJdk, javaVersionOf } from './jdk.ts';
import { Jvm, type WarmJvm } from './jvm.ts';
import { prepareJava } from './program.ts';

/** A warm compile takes a fraction of a submission's time, so one compiler keeps several jobs busy. */
const JOBS_PER_COMPILER = 4;

interface Started {
  host: HostBuild;
  compilers: Compiler[];
  passedOn: Record<'tuned' | 'steady', WarmJvm[]>;
}

/** Keeps the warm compilers and the spare JVMs that Java submissions share. */
export class JavaPreparer implements Preparer {
  readonly #options: RunnerOptions;
  /** By the JDK's folder. */
  readonly #started = new Map<string, Promise<Started>>();
  readonly #jdks = new Map<number | undefined, Jdk>();

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  async prepare(submission: Submission, spec: ProgramSpec, alone: boolean): Promise<Program> {
    const { sandbox, plain = false } = this.#options;
    const { host, compilers, passedOn } = await this.#tools(spec);
    const compiler = compilers.reduce((best, other) => (other.queueLength < best.queueLength ? other : best));
    const tools = { host, compiler, sandbox, plain, passedOn: alone ? undefined : passedOn };
    return prepareJava(submission, { ...spec, entry: className(spec.entry) }, tools);
  }

  async warmUp(spec?: ProgramSpec): Promise<void> {
    await this.#tools(spec)
      .then(({ compilers }) => compilers[0]?.warmUp())
      .catch(() => undefined);
  }

  async selfTest(spec?: ProgramSpec): Promise<void> {
    const { host } = await this.#tools(spec);
    await (await Jvm.start(host, 'ProgramHost', this.#options.sandbox, DEFAULT_LIMITS)).dispose();
  }

  async close(): Promise<void> {
    for (const started of this.#started.values()) {
      const { compilers = [], passedOn = {} } = (await started.catch(() => undefined)) ?? {};
      const idle = Object.values<WarmJvm[]>(passedOn).flatMap((jvms) => jvms.splice(0));
      await Promise.all([...compilers.map((compiler) => compiler.close()), ...idle.map(({ jvm }) => jvm.dispose())]);
    }
  }

  async #tools(spec?: ProgramSpec): Promise<Started> {
    const version = javaVersionOf(spec);
    const jdk = this.#jdks.get(version) ?? findJdk(version);
    this.#jdks.set(version, jdk);
    const started = this.#started.get(jdk.home) ?? this.#start(jdk);
    this.#started.set(jdk.home, started);
    return started;
  }

  async #start(jdk: Jdk): Promise<Started> {
    const { sandbox, jobs = 1, onFirstUse } = this.#options;
    const host = await buildHost(jdk, () => onFirstUse?.('Java'));
    const length = Math.ceil(jobs / JOBS_PER_COMPILER);
    return {
      host,
      compilers: Array.from({ length }, () => new Compiler(host, sandbox)),
      passedOn: { tuned: [], steady: [] },
    };
  }
}

export function className(entry: string): string {
  return entry.replace(/\.java$/, '');
}
