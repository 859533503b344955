import { type Verification, verifyAssignment } from '../authoring/verify.ts';
import type { ExploreJob } from '../exploring/fields.ts';
import { findWitnesses } from '../exploring/witnesses.ts';
import { readSubmission } from '../intake/read-submission.ts';
import { DEFAULT_JOBS } from '../languages/runner.ts';
import { withRunner } from '../languages/with-runner.ts';
import type { SmallFault } from '../syntax/small-faults.ts';
import { chosenAssignments } from './chosen-assignments.ts';
import { progressBar } from './progress.ts';
import { onFirstUse, say } from './terminal.ts';

interface Options {
  assignment?: string;
  mutants: number;
  solution?: string;
  jobs?: number;
}

export async function verify({ jobs = DEFAULT_JOBS, ...options }: Options): Promise<number> {
  const solution = options.solution === undefined ? undefined : await readSubmission(options.solution);
  const progress = (total: number): (() => void) => (process.stderr.isTTY ? progressBar(total) : () => undefined);
  let status = 0;
  for (const assignment of chosenAssignments(options.assignment)) {
    say(assignment.name);
    await withRunner({ sandbox: 'if-available', jobs, onFirstUse }, async (runner) => {
      for await (const { topic, title, problems, advice = [] } of verifyAssignment({
        assignment,
        runner,
        jobs,
        mostMutants: options.mutants,
        solution,
        progress,
        findInputs: (source, faults) =>
          findInputs({ assignment, runner, jobs, progress, source, tell: () => undefined }, faults),
      })) {
        const mark = problems.length > 0 ? '✗' : advice.length > 0 ? '!' : '✓';
        say(
          `  ${mark} ${problems.length > 0 ? topic : title}`,
          ...[...problems, ...advice].map((line) => `      ${line}`),
        );
        if (problems.length > 0) status = 1;
      }
    });
  }
  return status;
}

async function findInputs(job: ExploreJob, faults: SmallFault[]): ReturnType<Verification['findInputs']> {
  const { witnesses, skipped } = await findWitnesses(job, faults);
  const answers = faults.map((fault) => {
    const { shown, doubt } = witnesses.get(fault) ?? {};
    if (shown === undefined) return 'Found no input that catches it.';
    return `Would be caught by the input ${shown}${doubt ? ` (doubtful: it has ${doubt})` : ''}`;
  });
  const advice = witnesses.size > 0 ? ['`grade explore --accept` adds such checks.'] : [];
  return {
    answers,
    notes: [...advice, ...skipped.map(({ what, why }) => `No input was looked for in ${what}: ${why}`)],
  };
}
