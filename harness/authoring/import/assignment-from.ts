import { join } from 'node:path';
import { ASSIGNMENT_FILE, loadAssignment } from '../../assignment/load.ts';
import { requirementsFor } from '../../assignment/programs.ts';
import { baseName, stemOf } from '../../core/paths.ts';
import { listed } from '../../core/printable.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { writeTree } from '../../core/tree.ts';
import { outsideTester } from '../../languages/outside-tests.ts';
import type { Runner } from '../../languages/runner.ts';
import { withRunner } from '../../languages/with-runner.ts';
import { adviceOnReference } from '../with-reference.ts';
import { Draft, nearestFolder, writeImported } from './draft.ts';
import type { ImportedCheck } from './imported.ts';
import { definedIn, namedFrom, textIn, timesNamed } from './mentions.ts';
import { importProject } from './project.ts';
import type { Origin, SortedProject } from './sorting.ts';
import { hiddenHelpers, type Tried, testedAlone, tryChecks } from './trial.ts';

const NAMED_AS_ANSWER = /^[Rr]ef(?![a-z])|[Rr]eference|[Ss]olution/;

export interface Written {
  checks: number;
  /** What could not be carried over as it was. */
  remarks: string[];
  /** What the instructor should look over: who writes which file, and how the solution does. */
  findings: string[];
  advice?: string;
}

/** Writes an assignment from a solution or a project, once it has been tried on the files that students write. */
export function writeAssignmentFrom(folder: string, origin: Origin): Promise<Written> {
  // A folder that is in use is refused before any time is spent.
  writeTree(folder, {});
  return withRunner({ sandbox: 'if-available' }, (runner) => writeTried(folder, origin, runner, []));
}

async function writeTried(folder: string, origin: Origin, runner: Runner, tested: string[]): Promise<Written> {
  const imported = await importProject(origin, tested);
  const { sorted } = imported;
  const { packagesFolder } = sorted.language;
  const packages =
    packagesFolder && (nearestFolder(packagesFolder, imported.root) ?? nearestFolder(packagesFolder, folder));
  const draft = new Draft(imported, packages);
  try {
    const { checks, aside } = withoutIdleTests(imported.fields.checks, sorted, folder);
    const tried = await tryChecks(draft, checks, runner, join(folder, 'solution'));
    const theirs = tested.length === 0 ? await testedAlone(tried, sorted) : [];
    if (theirs.length > 0) return await writeTried(folder, origin, runner, theirs);
    const hidden = await hiddenHelpers(tried, sorted);
    const answers = answersAmongHelpers(sorted).map(({ path }) => baseName(path));
    const provided = imported.provided.map((each) => {
      const { path, as } = typeof each === 'string' ? { path: each, as: baseName(each) } : each;
      return hidden.includes(as) || answers.includes(baseName(as)) ? { path, as, hidden: true } : each;
    });
    const needsPackages =
      tried.assignment !== undefined && requirementsFor(tried.assignment).some(({ install }) => install);
    const linked =
      needsPackages && packagesFolder && packages !== nearestFolder(packagesFolder, folder) ? packages : undefined;
    writeImported(folder, { ...imported, provided }, tried.checks, linked);
    const remarks = [...imported.remarks, ...aside, ...tried.remarks].map((text) =>
      text.replaceAll(draft.folder, folder),
    );
    const advice =
      sorted.written.length > 0 ? await adviceOnReference(loadAssignment(join(folder, ASSIGNMENT_FILE))) : undefined;
    return {
      checks: tried.checks.length,
      remarks: [...new Set(remarks)],
      findings: findingsOf(tried, sorted, hidden, folder),
      advice,
    };
  } finally {
    draft.discard();
  }
}

/** Tests that never name the solution would give every student full marks. They are likely to be the students' starter. */
function withoutIdleTests(
  checks: ImportedCheck[],
  sorted: SortedProject,
  folder: string,
): { checks: ImportedCheck[]; aside: string[] } {
  const { tests, written, helpers, autograder, language } = sorted;
  const words = new Set([...tests, ...helpers].flatMap((file) => textIn(file).match(/\w+/g) ?? []));
  const isUsed = (file: SubmittedFile): boolean =>
    [...tests, ...helpers].some((test) => timesNamed(file, textIn(test)) > 0) ||
    definedIn(file).some((name) => words.has(name));
  if (tests.length === 0 || autograder || written.some(isUsed)) return { checks, aside: [] };
  const asTheirs = language.testing?.usualImports
    ? ` If students are to write these tests, add this to the checks in ${join(folder, ASSIGNMENT_FILE)}:\n- { id: own-tests, points: 100, studentTests: ${JSON.stringify(baseName(tests[0]?.path ?? ''))} }`
    : '';
  const aside = [
    `${listed(tests.map(({ path }) => path))} would check nothing, as no test there uses the solution.${asTheirs}`,
  ];
  return { checks: checks.filter((check) => !check.tests), aside };
}

/** Without constructors and the like, which any class has. */
function namesDue(written: SubmittedFile[]): string[] {
  return written
    .flatMap(definedIn)
    .filter((name) => !name.startsWith('__') && !written.some(({ path }) => stemOf(path) === name));
}

/** Tests may compare a program with another solution. One that the program itself builds on is not that. */
function answersAmongHelpers({ written, helpers }: SortedProject): SubmittedFile[] {
  const due = namesDue(written);
  const used = namedFrom(written.map(textIn), helpers);
  const isAnswer = (file: SubmittedFile): boolean =>
    NAMED_AS_ANSWER.test(stemOf(file.path)) || (due.length > 0 && due.every((name) => definedIn(file).includes(name)));
  return helpers.filter((file) => !used.includes(file) && isAnswer(file));
}

function findingsOf({ result, checks }: Tried, sorted: SortedProject, hidden: string[], folder: string): string[] {
  const { written, helpers, copies, language, entry } = sorted;
  const names = (files: { path: string }[]): string => files.map(({ path }) => baseName(path)).join(', ');
  const given = helpers.filter((file) => textIn(file).trim() !== '');
  const answers = answersAmongHelpers(sorted);
  const secret = given.filter(
    (file) => !answers.includes(file) && hidden.some((as) => baseName(as) === baseName(file.path)),
  );
  const open = given.filter((file) => ![...secret, ...answers].includes(file));
  const theirs = written.filter(({ path }) => stemOf(path) !== '__init__');
  const due = namesDue(written);
  const telling = sorted.tests.filter((file) => definedIn(file).some((name) => due.includes(name)));
  const allocates = written.some((file) => language.signOfAllocation?.test(textIn(file)));
  const watched = checks.filter(({ tests = '' }) => !outsideTester(`${tests}`, language)).map(({ id }) => id);
  return [
    ...(written.length === 0
      ? [
          `There is no solution yet. Students' ${entry} can be graded without one. For \`grade verify\`, put yours in ${join(folder, 'solution')}.`,
        ]
      : checks.length > 0
        ? [
            `Students write ${names(theirs)}.${theirs.length > 1 ? ' Each must be handed in, so move any that you give them to "provided".' : ''}`,
          ]
        : []),
    ...(open.length > 0
      ? [
          `They are given ${names(open)}, and can read ${open.length > 1 ? 'those' : 'that'} in a kit. If one gives the answer away or is theirs to write, change "provided".`,
        ]
      : []),
    ...answers.map(
      ({ path }) =>
        `${baseName(path)} looks like another solution, so no kit will have it, or the tests that need it. If it gives nothing away, take "hidden" off it.`,
    ),
    ...telling.map(
      (file) =>
        `${baseName(file.path)} has its own ${listed([...new Set(definedIn(file))].filter((name) => due.includes(name)))}, which students are to write. If a visible test uses that, they can read it in a kit.`,
    ),
    ...(secret.length > 0
      ? [`Only hidden tests use ${names(secret)}, so no kit will have ${secret.length > 1 ? 'those' : 'that'}.`]
      : []),
    ...(copies.length > 0
      ? [`Other versions of the solution's files were not used: ${listed(copies.map(({ path }) => path))}.`]
      : []),
    ...(result
      ? [`With only the files that students write, the solution gets ${result.score} of ${result.maxScore}.`]
      : []),
    ...(allocates
      ? [
          `Your solution allocates memory. To fail leaks and overruns, add this ${watched.length > 0 ? 'to the checks' : 'once you have a check that runs it'}:\n- { id: memory, points: 10, memory: [${watched.join(', ') || 'ITS-ID'}] }`,
        ]
      : []),
  ];
}
