/** Reads an assignment's checks, and makes the lines that a submission is judged by. */
import { exportsOf } from '../assignment/files.ts';
import { gamesOf, unkeptDraws } from '../assignment/games.ts';
import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { solutionOf } from '../assignment/reference.ts';
import { runGroupsOf } from '../assignment/wording.ts';
import type { CommonFields } from '../checks/fields.ts';
import type { Game } from '../checks/games.ts';
import type { Part } from '../checks/kind.ts';
import { type Check, kindOfCheck } from '../checks/registry.ts';
import type { Subject } from '../checks/subject.ts';
import { GradewrightError } from '../core/errors.ts';
import { remembering } from '../core/remember.ts';
import { languageOf } from '../languages/registry.ts';
import type { Runner } from '../languages/runner.ts';
import { loadExports } from '../modules/exports.ts';
import type { RunGroups } from '../wording/run-groups.ts';
import { faultSearch } from './fault-search.ts';
import { ReferencePrograms } from './programs.ts';

/** One line of the rubric: a part of a check, with all that the check says about it. */
export interface RubricLine extends Omit<Part, keyof CommonFields>, CommonFields {
  /** The id of its check. */
  check: string;
}

export async function loadRubric(
  assignment: Assignment,
  runner: Runner,
): Promise<{ rubric: RubricLine[]; runGroups: RunGroups<Subject> }> {
  const { checks } = assignment.definition;
  const exports = await loadExports(exportsOf(assignment, checks), assignment.resolve);
  const references = new ReferencePrograms(assignment, runner);
  const specs = programSpecs(assignment);
  const once = remembering();
  let games: Game[] = [];
  const runGroups = runGroupsOf(assignment, checks, undefined, () => games);
  const partsOf = (id: string): Promise<Part[]> =>
    once(`parts of ${id}`, async () => {
      const check = checks.find((each) => each.id === id) as Check;
      const entry = check.entry ?? assignment.spec.entry;
      return kindOfCheck(check).load(check, assignment, {
        ...{ exports, runGroups, games, once, partsOf, sandbox: runner.sandbox },
        spec: specs.get(entry) ?? { ...assignment.spec, entry },
        reference: (wanted = entry) => references.of(wanted),
        solution: () => once('the solution', () => solutionOf(assignment)),
        prepare: async (submission, spec) =>
          runner.prepare(languageOf(submission, assignment.languages, spec.entry), submission, spec, true),
        shownByCalls: (solution, faults) => faultSearch.find({ assignment, runner, entry, solution, faults }),
      });
    });
  const rubric: RubricLine[] = [];
  try {
    games = gamesOf(assignment, { found: await unkeptDraws(assignment, (entry) => references.of(entry)) });
    for (const check of checks) {
      const entry = check.entry ?? assignment.spec.entry;
      rubric.push(...(await partsOf(check.id)).map((part) => ({ ...check, ...part, entry, check: check.id })));
    }
  } finally {
    await references.close();
  }
  const twice = rubric.find(({ id }, at) => rubric.findIndex((other) => other.id === id) < at);
  if (twice)
    throw new GradewrightError(`${assignment.file} has two checks named ${twice.id}. Give one of them another id.`);
  return { rubric, runGroups };
}
