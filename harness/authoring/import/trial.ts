/** Tries an imported assignment as a class would, and learns from that what reading its files could not tell. */
import type { Assignment } from '../../assignment/load.ts';
import { solutionOf } from '../../assignment/reference.ts';
import { declaredWeights } from '../../checks/tests/declared.ts';
import { linesOfTests } from '../../checks/tests/listing.ts';
import type { ListedTest } from '../../checks/tests/pairing.ts';
import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import { plural } from '../../core/printable.ts';
import { type Result, sumPoints } from '../../core/result.ts';
import { Grader } from '../../grading/grader.ts';
import { languageOfFile } from '../../languages/registry.ts';
import type { Runner } from '../../languages/runner.ts';
import { studentsShareOf } from '../kit-share.ts';
import type { Draft } from './draft.ts';
import type { ImportedCheck } from './imported.ts';
import { namedFrom, textIn } from './mentions.ts';
import type { SortedProject } from './sorting.ts';

export interface Tried {
  /** Those that can be kept, with the points that their tests declare. */
  checks: ImportedCheck[];
  remarks: string[];
  /** With the checks of tests, where those can be loaded. */
  assignment?: Assignment;
  grader?: Grader;
  /** The solution's. */
  result?: Result;
}

export async function tryChecks(
  draft: Draft,
  all: ImportedCheck[],
  runner: Runner,
  solutionFolder: string,
): Promise<Tried> {
  const suites = all.filter(({ tests }) => tests);
  if (suites.length === 0) return { checks: all, remarks: [] };
  const load = async (checks: ImportedCheck[], fields: object): Promise<Grader | GradewrightError> => {
    try {
      return await Grader.create(draft.with(checks, fields), runner);
    } catch (error) {
      if (error instanceof GradewrightError) return error;
      throw error;
    }
  };
  const faultsWith = async (fields: object): Promise<Map<ImportedCheck, GradewrightError>> => {
    const faults = new Map<ImportedCheck, GradewrightError>();
    const isSound = suites.length > 1 && (await load(suites, fields)) instanceof Grader;
    for (const check of isSound ? [] : suites) {
      const loaded = await load([check], fields);
      if (loaded instanceof Error) faults.set(check, loaded);
    }
    return faults;
  };
  const remarks: string[] = [];
  let [fields, faults] = [{}, await faultsWith({})];
  const [first] = faults.values();
  // A project often holds the students' starter, and not the solution.
  if (faults.size === suites.length && !(first instanceof MissingTool)) {
    const without = await faultsWith({ reference: undefined });
    if (without.size < suites.length) {
      [fields, faults] = [{ reference: undefined }, without];
      remarks.push(
        `${first?.message}\nIf that is only the starter, put your own solution in ${solutionFolder}. Until then nobody can be graded.`,
      );
    }
  }
  for (const [{ tests, only, id }, error] of faults)
    remarks.push(error instanceof MissingTool ? error.message : `${only ? id : tests} has no check. ${error.message}`);
  const kept = all.filter((check) => !faults.has(check) || faults.get(check) instanceof MissingTool);
  const sound = suites.filter((check) => !faults.has(check));
  const listing = sound.length > 0 ? await load(sound, fields) : undefined;
  if (!(listing instanceof Grader)) return { checks: kept, remarks };

  const checks = withDeclaredPoints(kept, listing);
  const assignment = draft.with(
    checks.filter((check) => sound.some(({ id }) => id === check.id)),
    fields,
  );
  const grader = await Grader.create(assignment, runner);
  const solution = await solutionOf(assignment);
  const result = solution && (await grader.grade(solution));
  for (const tests of new Set(sound.map((check) => check.tests))) {
    const ids = grader.rubric
      .filter(({ check }) => sound.some((each) => each.id === check && each.tests === tests))
      .map(({ id }) => id);
    const failed = result?.checks.filter(({ id, status }) => ids.includes(id) && status !== 'passed') ?? [];
    if (failed.length > 0)
      remarks.push(
        `The solution fails ${failed.length} of ${plural(ids.length, 'test')} in ${tests}. If it is only the starter, put your own in ${solutionFolder}.\n${failed[0]?.title}: ${failed[0]?.message.split('\n').filter((line) => !line.startsWith("The instructor's own"))[0]}`,
      );
    const skipped = listOf(
      grader,
      sound.find((check) => check.tests === tests),
    ).filter((test) => test.skipped && !test.declared?.isUngraded);
    const ofFile = sound.filter((check) => check.tests === tests);
    const listed = listOf(grader, ofFile[0]);
    const picked = ofFile.flatMap(({ only }) => linesOfTests(listed, only as string[] | undefined));
    const unpicked = linesOfTests(listed, undefined).filter((test) => !picked.includes(test));
    if (unpicked.length > 0)
      remarks.push(
        `No group runs ${plural(unpicked.length, 'test')} of ${tests}, which will not count: ${unpicked.map(({ name }) => name).join(', ')}.`,
      );
    if (skipped.length > 0) remarks.push(`${tests} skips ${plural(skipped.length, 'test')}, which will not count.`);
  }
  return { checks, remarks, assignment, grader, result };
}

function listOf({ rubric }: Grader, check: ImportedCheck | undefined): ListedTest[] {
  return (rubric.find((line) => line.check === check?.id)?.memo as ListedTest[] | undefined) ?? [];
}

/** Where any test declares a weight, a check is worth what its tests declare. */
function withDeclaredPoints(checks: ImportedCheck[], grader: Grader): ImportedCheck[] {
  const weights = checks.map((check) =>
    declaredWeights(linesOfTests(listOf(grader, check), check.only as string[] | undefined)),
  );
  if (!weights.some(Boolean)) return checks;
  return checks.map((check, at) =>
    check.tests ? { ...check, points: check.points ?? sumPoints(weights[at] ?? []) } : check,
  );
}

/** A test that passes with all of the students' files empty is about something else, which is then theirs to write too. */
export async function testedAlone(
  { grader, assignment }: Tried,
  { doubtful, written, language }: SortedProject,
): Promise<string[]> {
  if (!grader || !assignment || doubtful.length === 0) return [];
  const emptied = (path: string): string =>
    (languageOfFile(path) && Object.values(language.emptyProgram(stemOf(path)))[0]) || '\n';
  const files = written.map(({ path }) => ({ path, bytes: Buffer.from(emptied(path)) }));
  const { checks } = await grader.grade({ name: 'Empty files', files, notes: [] });
  const passing = grader.rubric.filter((_, at) => checks[at]?.status === 'passed').map(({ check }) => check);
  const texts = assignment.definition.checks.flatMap((check) =>
    check.kind === 'tests' && passing.includes(check.id) ? readText(assignment.resolve(check.tests)) : [],
  );
  return namedFrom(texts, doubtful).map(({ path }) => path);
}

/** The provided files that neither the solution nor any visible test names. */
export async function hiddenHelpers({ grader, assignment }: Tried, { written }: SortedProject): Promise<string[]> {
  if (!grader?.rubric.some(({ hidden }) => hidden) || !assignment) return [];
  const { checks = [], files = {} } = await studentsShareOf(assignment, grader.rubric).catch(() => ({
    checks: undefined,
    files: undefined,
  }));
  const visible = checks.flatMap((check) => (check.kind === 'tests' ? assignment.resolve(check.tests) : []));
  const start = [...written.map(textIn), ...visible.map((path) => files[path] ?? readText(path))];
  const provided = assignment.spec.provided.filter(({ path, bytes }) => !/\.jar$/i.test(path) && bytes.length > 0);
  const code = namedFrom(
    start,
    provided.filter(({ path }) => languageOfFile(path)),
  );
  const text = [...start, ...code.map(textIn)].join('\n');
  const readsFolder = (path: string): boolean =>
    folderOf(path) !== '' &&
    new RegExp(`['"/]${baseName(folderOf(path).slice(0, -1)).replace(/\W/g, '.')}/?['"*{]`).test(text);
  const isNeeded = ({ path }: { path: string }): boolean => text.includes(baseName(path)) || readsFolder(path);
  return provided
    .filter((file) => !code.includes(file) && (languageOfFile(file.path) || !isNeeded(file)))
    .map(({ path }) => path);
}
