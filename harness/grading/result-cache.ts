import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { wholeSpec } from '../assignment/programs.ts';
import type { Answers } from '../core/answers.ts';
import { readSealed, writeSealed } from '../core/cache.ts';
import { GradewrightError } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { buildInfo } from '../core/installation.ts';
import type { Consulted, Isolation, Result } from '../core/result.ts';
import { fingerprintOf, type Submission } from '../core/submission.ts';
import type { Language } from '../languages/language.ts';
import type { ProgramSpec } from '../languages/program.ts';
import { requirementsOf } from '../languages/requirements.ts';
import { readProbes } from '../wording/probes.ts';
import type { RubricLine } from './rubric.ts';

/** A result, and the marks and answers that it rests on. */
type Settled = { result: Result; settled: Record<string, number>; consulted: Consulted };

interface Stored extends Settled {
  key: string;
}

/** Results as the grader gave them, before any mark. One is used again only if nothing that led to it has changed. */
export class ResultCache {
  readonly #folder: string;
  /** Of all that a result depends on but its submission. */
  readonly digest: string;

  constructor(out: string, assignment: Assignment, isolation: Isolation, rubric: RubricLine[]) {
    this.#folder = join(out, '.cache');
    const toolchains = assignment.languages.map((language) => identityOf(language, wholeSpec(assignment)));
    // Only a kit and the similarity report read the starter.
    const definition = { ...assignment.definition, starter: undefined };
    const hash = createHash('sha256').update(
      JSON.stringify(
        [buildInfo().fingerprint, isolation, toolchains, definition, rubric.map(({ memo }) => memo)],
        (_, value) => (typeof value === 'bigint' ? `${value}n` : value),
      ),
    );
    for (const file of neededFiles(assignment, assignment.definition.checks)) hash.update(readBytes(file)).update('\0');
    hash.update(JSON.stringify(readProbes(assignment.file)));
    this.digest = hash.digest('hex');
  }

  keyFor(submission: Submission): string {
    return JSON.stringify([this.digest, fingerprintOf(submission), submission.name, submission.notes]);
  }

  /** A new answer undoes only the results that looked it up. */
  read(slot: string, key: string, answers: Answers): Settled | undefined {
    const stored: Stored | undefined = JSON.parse(
      readSealed(join(this.#folder, `${slot}.result`))?.toString() ?? 'null',
    );
    const isCurrent =
      stored?.key === key && stored.consulted.every(([id, choice]) => choice === (answers.choiceFor(id) ?? null));
    return isCurrent ? { result: stored.result, settled: stored.settled, consulted: stored.consulted } : undefined;
  }

  /** The grader's own failures are not kept, so that the next run tries again. */
  write(slot: string, key: string, graded: Settled): void {
    if (graded.result.checks.some(({ status }) => status === 'error')) return;
    const stored: Stored = { key, ...graded };
    writeSealed(join(this.#folder, `${slot}.result`), Buffer.from(JSON.stringify(stored)));
  }
}

/** An assignment may allow a language that this machine lacks and that nobody has used. */
function identityOf(language: Language, spec: ProgramSpec): string {
  try {
    return (
      language.findToolchain(spec).identity +
      requirementsOf(language, spec)
        .map(({ identity }) => identity)
        .join()
    );
  } catch (error) {
    if (error instanceof GradewrightError) return 'none';
    throw error;
  }
}
