import type { Submission } from '../../core/submission.ts';
import { DEFAULT_LIMITS } from '../../sandbox/limits.ts';
import type { Preparer, RunnerOptions } from '../language.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { Compiler } from './compiler.ts';
import type { HostBuild } from './host-build.ts';
import { buildHost } from './host-build.ts';
import { findJdk } from './jdk.ts';
import { Jvm } from './jvm.ts';
import type { WarmJvm } from './jvm-session.ts';
import { prepareJava } from './program.ts';

/** A warm compile takes a fraction of a submission's time, so one compiler keeps several jobs busy. */
const JOBS_PER_COMPILER = 4;

interface Started {
  host: HostBuild;
  compilers: Compiler[];
}

/** Keeps the warm compilers and the spare JVMs that Java submissions share. */
export class JavaPreparer implements Preparer {
  readonly #options: RunnerOptions;
  readonly #passedOn: WarmJvm[] = [];
  #started: Promise<Started> | undefined;

  constructor(options: RunnerOptions) {
    this.#options = options;
  }

  async prepare(submission: Submission, spec: ProgramSpec, alone: boolean): Promise<Program> {
    const { sandbox, plain = false } = this.#options;
    const { host, compilers } = await this.#tools();
    const compiler = compilers.reduce((best, other) => (other.queueLength < best.queueLength ? other : best));
    const tools = { host, compiler, sandbox, plain, passedOn: alone ? undefined : this.#passedOn };
    return prepareJava(submission, { ...spec, entry: className(spec.entry) }, tools);
  }

  async warmUp(): Promise<void> {
    await this.#tools()
      .then(({ compilers }) => compilers[0]?.warmUp())
      .catch(() => undefined);
  }

  async selfTest(): Promise<void> {
    const { host } = await this.#tools();
    await (await Jvm.start(host, 'ProgramHost', this.#options.sandbox, DEFAULT_LIMITS)).dispose();
  }

  async close(): Promise<void> {
    const { compilers = [] } = (await this.#started?.catch(() => undefined)) ?? {};
    await Promise.all([
      ...compilers.map((compiler) => compiler.close()),
      ...this.#passedOn.splice(0).map(({ jvm }) => jvm.dispose()),
    ]);
  }

  #tools(): Promise<Started> {
    this.#started ??= this.#start();
    return this.#started;
  }

  async #start(): Promise<Started> {
    const { sandbox, jobs = 1, onFirstUse } = this.#options;
    const host = await buildHost(findJdk(), () => onFirstUse?.('Java'));
    const length = Math.ceil(jobs / JOBS_PER_COMPILER);
    return { host, compilers: Array.from({ length }, () => new Compiler(host, sandbox)) };
  }
}

export function className(entry: string): string {
  return entry.replace(/\.java$/, '');
}
