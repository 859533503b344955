/** Finds an input for each planted fault that an assignment's checks miss. */

import pLimit from 'p-limit';
import type { ShowingCall } from '../checks/kind.ts';
import type { FaultsToShow } from '../grading/fault-search.ts';
import type { Language } from '../languages/language.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import type { SmallFault } from '../syntax/small-faults.ts';
import { withExaminer } from './drafts.ts';
import { type ExploreJob, forEachField, type Skipped } from './fields.ts';
import { faultInputsOf, hunt } from './search/faults.ts';
import { vet } from './search/vet.ts';
import { withSources } from './solution.ts';

export interface Witness {
  /** The input, for a person. */
  shown: string;
  /** Why the handout may not allow it. */
  doubt?: string;
  /** `grade explore` would make a check of it. */
  isAllowed: boolean;
}

export async function findWitnesses(
  job: ExploreJob,
  faults: SmallFault[],
): Promise<{ witnesses: Map<SmallFault, Witness>; skipped: Skipped[] }> {
  const witnesses = new Map<SmallFault, Witness>();
  const { submission, language } = job.source;
  const skipped = await forEachField(job, async ({ search, isFair, watched }) => {
    const { surface, solution, doubts } = search;
    const faultInputs = faultInputsOf(search, isFair);
    const sourcesOf = (fault: SmallFault): Parameters<typeof withSources>[1] => [
      { path: fault.place.file, text: fault.text },
    ];
    const open = faults.filter((fault) => witnesses.get(fault)?.doubt !== undefined || !witnesses.has(fault));
    const found = await pLimit(job.jobs).map(open, async (fault) => {
      const program = await solution.changed(sourcesOf(fault));
      const { by = [] } = program
        ? await hunt(search, program, fault.place.text, faultInputs, 0).finally(() => program.close())
        : {};
      return by.slice(0, 1).map((attempt) => ({ fault, attempt }));
    });
    const attempts = [...new Set(found.flat().map(({ attempt }) => attempt))];
    await vet(search, attempts, watched);
    const fair = found.flat().filter(({ attempt }) => !attempt.outcome.trouble);
    if (fair.length === 0) return;
    // Under free wording, a difference need not be one that a check would catch.
    await withExaminer(
      job,
      { surface, entry: solution.spec.entry },
      attempts.filter(({ outcome }) => !outcome.trouble),
      async (examine) => {
        for (const { fault, attempt } of fair) {
          const verdict = (await examine(withSources(submission, sourcesOf(fault)), [attempt], { language })).get(
            attempt,
          );
          if (verdict && verdict.status !== 'passed')
            witnesses.set(fault, {
              shown: surface.show(attempt),
              doubt: doubts.of(attempt)[0]?.text,
              isAllowed: doubts.open(attempt).length === 0,
            });
        }
      },
    );
  });
  return { witnesses, skipped };
}

/** The faults that some call of the solution's functions shows, with arguments that are taken to be allowed. */
export async function faultsShownByCalls({
  assignment,
  runner,
  entry,
  solution,
  faults,
}: FaultsToShow): Promise<Map<SmallFault, ShowingCall>> {
  const { definition, spec, languages } = assignment;
  const checks = definition.checks.filter(
    (check) => check.kind === 'examples' && (check.entry ?? spec.entry) === entry,
  );
  const { witnesses } = await findWitnesses(
    {
      assignment: { ...assignment, spec: { ...spec, entry }, definition: { ...definition, entry, checks } },
      ...{ runner, jobs: DEFAULT_JOBS, tell: () => undefined, progress: () => () => undefined },
      source: { submission: solution, language: languages[0] as Language },
      isForCalls: true,
    },
    faults,
  );
  const isDeclared = definition.explore?.functions !== undefined;
  return new Map(
    faults.flatMap((fault) => {
      const { shown = '', isAllowed } = witnesses.get(fault) ?? {};
      return isAllowed ? [[fault, { shown, isDeclared }]] : [];
    }),
  );
}
