import { createHash } from 'node:crypto';
import type { GradedWork } from '../../core/result.ts';
import {
  type CheckResult,
  causeOf,
  type Difference,
  groupChecks,
  sumPoints,
  type Totals,
  totalsOf,
} from '../../core/result.ts';
import type { Student } from '../../core/submission.ts';
import { clip } from './markup.ts';
import type { QueueEntry } from './queue-entries.ts';

const MAX_CHARACTERS = 400;

export interface Cause {
  key: string;
  /** The first check that it cost. */
  title: string;
  message: string;
  difference?: Difference;
}

/** All that is remembered of a student once their page is written. */
export interface StudentSummary extends Totals {
  student: Student;
  groups: (Totals & { name: string })[];
  failed: { id: string; title: string }[];
  causes: Cause[];
  queue: QueueEntry[];
}

export class Summariser {
  readonly #shared = new Map<string, unknown>();

  summarise({ student, result }: GradedWork, queue: QueueEntry[]): StudentSummary {
    const failed = result.checks.filter((check) => check.status === 'failed');
    const causes = new Map<string, Cause>();
    // A person's mark has its own reasons, which the grader's message does not give.
    for (const check of failed.filter(({ marked }) => !marked)) {
      const identity = check.message === '' ? check.id : causeOf(check);
      if (!causes.has(identity)) causes.set(identity, this.#share(describeCause(identity, check)));
    }
    const groups = [...groupChecks(result.checks)].map(([name, checks]) => ({
      name,
      ...totalsOf(checks),
      // A group of penalties has to show its negative sum.
      score: sumPoints(checks.map((check) => check.score)),
    }));
    return {
      student: structuredClone(student),
      score: result.score,
      maxScore: result.maxScore,
      pending: result.pending,
      groups: groups.map((group) => this.#share(group)),
      failed: failed.map(({ id, title }) => this.#share({ id, title })),
      causes: [...causes.values()],
      queue: structuredClone(queue),
    };
  }

  /** One copy of each value for the class. Copying also frees the long output that a slice would keep alive. */
  #share<Value>(value: Value): Value {
    const json = JSON.stringify(value);
    const key = digest(json);
    if (!this.#shared.has(key)) this.#shared.set(key, JSON.parse(json));
    return this.#shared.get(key) as Value;
  }
}

function describeCause(identity: string, { title, message, difference }: CheckResult): Cause {
  const short = (line: string | null): string | null => line && clip(line, MAX_CHARACTERS);
  return {
    key: digest(identity),
    title,
    message: clip(message, MAX_CHARACTERS),
    difference: difference && {
      file: difference.file,
      before: [],
      expected: short(difference.expected),
      actual: short(difference.actual),
    },
  };
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64').slice(0, 12);
}
