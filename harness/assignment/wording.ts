import { existsSync } from 'node:fs';
import { Pools, type WordedCase } from '../checks/pool.ts';
import { type Check, kindOfCheck } from '../checks/registry.ts';
import { namedFiles } from './files.ts';
import type { Assignment } from './load.ts';

/** Exact checks take part too, since every run helps to tell the answers from the wording. */
export function wordingPools(assignment: Assignment, checks: Check[] = assignment.definition.checks): Pools {
  const casesOf = (check: Check): WordedCase[] =>
    namedFiles(assignment, check).every((file) => existsSync(file))
      ? (kindOfCheck(check).worded?.(check, assignment) ?? [])
      : [];
  return new Pools(() => {
    // A question quotes the first run that raises it, and students may read it.
    const cases = checks
      .toSorted((a, b) => Number(a.hidden ?? false) - Number(b.hidden ?? false))
      .flatMap((check) =>
        casesOf(check).map((each) => ({
          isHidden: check.hidden,
          ...each,
          pool: `${each.pool} of ${check.entry ?? assignment.spec.entry}`,
        })),
      );
    const prints = ({ pool, recorded }: WordedCase): string[] =>
      recorded.conversation.some(({ output }) => output.trim()) ? [pool] : [];
    const printing = new Set(cases.flatMap(prints));
    return cases.filter(({ pool }) => printing.has(pool) || pool.startsWith('main of '));
  });
}
