/** What checks used to be worth, for a marks file that was written before a change and comes in after it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { GradewrightError } from '../core/errors.ts';
import { readText, writeAtomically } from '../core/files.ts';
import { MEMORY } from '../core/output-folder.ts';
import type { Result } from '../core/result.ts';
import { type Mark, rangeOf, WHOLE_SUBMISSION } from '../marks/mark.ts';

const HISTORY = `${MEMORY}/points.json`;

/** The oldest change is first. */
const historySchema = z.array(z.object({ check: z.string(), outOf: z.number(), until: z.iso.datetime() }));

export class PointsHistory {
  readonly #path: string;
  readonly #changes: z.infer<typeof historySchema>;

  constructor(out: string) {
    this.#path = join(out, HISTORY);
    const text = existsSync(this.#path) ? readText(this.#path) : '[]';
    try {
      this.#changes = historySchema.parse(JSON.parse(text));
    } catch {
      throw new GradewrightError(`${this.#path} is damaged. Delete it: it only says what checks used to be worth.`);
    }
  }

  /** The mark, with the points that its check had at the time, if those have changed since. */
  dated(mark: Mark): Mark {
    if (mark.outOf !== undefined || mark.score === null) return mark;
    const then = this.#changes.find(
      ({ check, until }) => check === mark.check && Date.parse(mark.at) < Date.parse(until),
    );
    return then && mark.score <= then.outOf ? { ...mark, outOf: then.outOf } : mark;
  }

  /** Every result of a run has the same points, so any one from each will do. */
  noteChanges(before: Result, after: Result): void {
    const pointsIn = (result: Result): Map<string, number> =>
      new Map([
        [WHOLE_SUBMISSION, result.maxScore],
        ...result.checks.map((check) => [check.id, rangeOf(check, result).max] as const),
      ]);
    const [now, until] = [pointsIn(after), new Date().toISOString()];
    const changed = [...pointsIn(before)].filter(([check, outOf]) => (now.get(check) ?? outOf) !== outOf);
    if (changed.length === 0) return;
    this.#changes.push(...changed.map(([check, outOf]) => ({ check, outOf, until })));
    writeAtomically(this.#path, JSON.stringify(this.#changes));
  }
}
