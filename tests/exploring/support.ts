/** All the programs in these tests were written for them. */
import { join } from 'node:path';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { readReference } from '../../harness/assignment/reference.ts';
import { acceptDrafts, draftsOf } from '../../harness/exploring/drafts.ts';
import { exploreSolution } from '../../harness/exploring/explore.ts';
import { languageOfFile } from '../../harness/languages/registry.ts';
import { graderFor, labOf, notPassed } from '../support/grading.ts';

export function labFrom(file: string, source: string, yaml = 'checks: []', files = {}) {
  return labOf(languageOfFile(file).name, `reference: solution/${file}\n${yaml}\n`, {
    [`solution/${file}`]: source,
    ...files,
  });
}

export async function jobFor(lab: string, runner, options = {}) {
  const assignment = loadAssignment(lab);
  return {
    assignment,
    source: await readReference(assignment),
    runner,
    jobs: 2,
    tell() {},
    progress: () => () => {},
    ...options,
  };
}

/** Explores a solution. `accepted` writes the checks, and gives what tells whether a program fails any. */
export async function explored(runner, file: string, source: string, { yaml, files, ...options } = {}) {
  const lab = labFrom(file, source, yaml, files);
  const job = await jobFor(lab, runner, options);
  const { explorations, skipped } = await exploreSolution(job);
  const kept = explorations.flatMap((each) => each.kept);
  return {
    ...explorations[0],
    explorations,
    skipped,
    lab,
    file: join(lab, 'assignment.yaml'),
    inputs: kept.map(({ attempt }) => attempt.lines),
    reasons: kept.map(({ attempt, reason }) => `${attempt.lines.join(', ')}: ${reason}`),
    async accepted() {
      acceptDrafts(job.assignment, draftsOf(explorations.map((each) => ({ ...each, inputs: each.kept }))));
      const grade = await graderFor(lab, runner);
      return async (program: string) => notPassed(await grade({ [file]: program }));
    },
  };
}
