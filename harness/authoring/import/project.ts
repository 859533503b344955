import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isNotebook } from '../../core/cells.ts';
import { readBytes } from '../../core/files.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { isDataFile } from '../../languages/data-files.ts';
import { languageOfFile, SOURCE_EXTENSIONS } from '../../languages/registry.ts';
import { type AddTests, addCarriedTests, addCases, addLibraries, provide, testAdder } from './checks.ts';
import type { Imported, ImportedCheck } from './imported.ts';
import { textIn } from './mentions.ts';
import { TEST_FOLDER } from './roles.ts';
import { type Origin, type SortedProject, sortProject } from './sorting.ts';
import { findTestList, importTestList } from './test-list.ts';

const DEFAULT_POINTS = 100;
const CASE_FILE = /\.(in|out|ans)$/i;
const NAMED_AS_TESTS = /(^|[/._-])(tests?|specs?)([._-]|$)|[a-z](Tests?|Spec|Tester)\.|(^|\/)Test[A-Z]/;

/** An assignment around the instructor's own solution, with checks from whatever tests lie beside it. */
export async function importProject(
  origin: Origin,
  tested: string[],
): Promise<Imported & { sorted: SortedProject; root: string }> {
  const list = findTestList(origin.from);
  const root = list?.root ?? origin.from;
  const sorted = await sortProject({ ...origin, from: root }, tested);
  const { language, named, files, tests, written, main, entry, autograder } = sorted;
  // A problem package has one whole solution for each of several languages.
  const accepted = !named && main && /(^|\/)accepted\//.test(main.path) ? main : undefined;
  const sources = accepted ? [{ ...accepted, path: baseName(accepted.path) }] : written;
  const imported: Imported = {
    tree: {},
    fields: { language: language.name, entry, reference: named ? `solution/${named}` : 'solution', checks: [] },
    provided: [],
    remarks: [...(autograder?.remarks ?? []), ...unusedTests(sorted)],
  };
  if (accepted && !origin.language) {
    const beside = files.filter(({ path }) => folderOf(path) === folderOf(accepted.path));
    imported.fields.language = [...new Set(beside.flatMap(({ path }) => languageOfFile(path)?.name ?? []))];
  }

  const home = sorted.isApart
    ? folderOf(files.find(({ path }) => baseName(path) === 'run_autograder')?.path ?? '')
    : folderOf(main?.path ?? '');
  const fromProgram = ({ path }: SubmittedFile): string => (path.startsWith(home) ? path.slice(home.length) : path);
  const placeOf = (file: SubmittedFile): string =>
    (languageOfFile(file.path) ?? language).importsByPath ? fromProgram(file) : baseName(file.path);
  const project = { language, entry, sources, tests, placeOf };
  const jars = files.filter(({ path }) => /\.jar$/i.test(path));
  addLibraries(imported, jars, named ? [] : (language.testing?.dependenciesOf?.(sorted.all) ?? []));
  for (const helper of sorted.helpers) provide(imported, helper, placeOf(helper));
  for (const { path, bytes } of sorted.support) imported.tree[`tests/${baseName(path)}`] = bytes;
  const add = testAdder(imported, project);
  const addTests: AddTests = (file, fields) => add(file, { ...fields, visibility: autograder?.visibility });
  if (list) importTestList(list, imported, project, addTests);
  else for (const file of tests.length > 0 || named ? tests : sources) addTests(file);
  addCarriedTests(imported, project);
  const cases = named ? [] : files.filter(({ path }) => CASE_FILE.test(path));
  addCases(imported, cases);

  const code = [...sources, ...tests, ...sorted.helpers];
  const isLoose = (file: SubmittedFile): boolean =>
    !SOURCE_EXTENSIONS.includes(/\.[^.]*$/.exec(file.path)?.[0] ?? '') &&
    ![...tests, ...cases, ...jars].includes(file) &&
    file.path !== list?.name;
  const loose = accepted ? [] : named ? filesNamedBeside(root, main) : files.filter(isLoose);
  const data = loose.filter((file) => isUsedBy(code, file));
  for (const file of data) provide(imported, file, language.importsByPath ? fromProgram(file) : file.path);
  // Only what students write stays in the solution, so that it passes only if theirs would.
  const isGiven = (file: SubmittedFile): boolean => imported.tree[`provided/${baseName(file.path)}`] === file.bytes;
  const papers = sorted.isApart ? [] : loose.filter((file) => !data.includes(file));
  for (const { path, bytes } of [...sources.filter((file) => !isGiven(file)), ...papers])
    imported.tree[`solution/${path}`] = bytes;
  if (sources.length === 0) imported.tree['solution/.gitkeep'] = Buffer.alloc(0);

  const { settings = {}, remarks = [] } =
    language.settingsFrom?.(code, [...sorted.all, { path: entry, bytes: Buffer.alloc(0) }]) ?? {};
  const { checks, ...fields } = imported.fields;
  return {
    ...imported,
    fields: { ...fields, ...settings, checks },
    remarks: [...imported.remarks, ...remarks],
    sorted,
    root,
  };
}

/** Tests may read a whole folder of their own without naming its files. */
function isUsedBy(code: SubmittedFile[], { path }: SubmittedFile): boolean {
  const name = baseName(path);
  const isNamed = (text: string): boolean =>
    isDataFile(path) ? text.includes(name) : ['"', "'"].some((quote) => text.includes(name + quote));
  const isBuiltBy = (text: string): boolean => /^makefile$/i.test(name) && /['"]make['" ]/.test(text);
  return (
    code.map(textIn).some((text) => isNamed(text) || isBuiltBy(text)) ||
    (TEST_FOLDER.test(path) && !/^(\.|readme|makefile|cmakelists)/i.test(name))
  );
}

/** A notebook comes with the data that it reads. */
function filesNamedBeside(from: string, main: SubmittedFile | undefined): SubmittedFile[] {
  const literals = main && isNotebook(main.path) ? [...textIn(main).matchAll(/['"](\w[\w /-]*\.\w+)['"]/g)] : [];
  return [...new Set(literals.map(([, path = '']) => path))]
    .filter(
      (path) =>
        !languageOfFile(path) && existsSync(join(dirname(from), path)) && statSync(join(dirname(from), path)).isFile(),
    )
    .map((path) => ({ path, bytes: readBytes(join(dirname(from), path)) }));
}

/** Every file that looks like tests and gets no check, with the reason. */
function unusedTests({
  files,
  rest,
  written,
  superseded,
  named,
  language,
  tests,
  helpers,
  support,
  starters,
}: SortedProject): string[] {
  const placed = [...tests, ...helpers, ...support, ...superseded.keys(), ...starters];
  const isSuspect = (file: SubmittedFile): boolean =>
    !placed.includes(file) &&
    (rest.includes(file) || written.includes(file) || !languageOfFile(file.path)) &&
    SOURCE_EXTENSIONS.some((extension) => file.path.endsWith(extension)) &&
    !language.companions?.some((extension) => file.path.endsWith(extension)) &&
    stemOf(file.path) !== '__init__' &&
    (TEST_FOLDER.test(file.path) || NAMED_AS_TESTS.test(file.path));
  return [
    ...[...superseded].map(
      ([{ path }, other]) => `${path} has no check, as ${other} is the solution's copy of it and is used instead.`,
    ),
    ...(named ? [] : files.filter(isSuspect)).map(
      ({ path }) =>
        `${path} has no check: it has no tests for a framework that the grader knows, and no test uses it. If a command runs it and writes JUnit XML, give that as a check's "command".`,
    ),
  ];
}

/** Shares the usual total among the checks that came with no points of their own. */
export function withPoints(checks: ImportedCheck[]): ImportedCheck[] {
  const hasOwn = checks.some(({ points }) => points !== undefined) || checks.length > DEFAULT_POINTS;
  const upTo = (count: number): number => Math.round((DEFAULT_POINTS * count) / checks.length);
  return checks.map(({ id, points, ...rest }, at) => ({
    id,
    points: points ?? (hasOwn ? 1 : upTo(at + 1) - upTo(at)),
    ...rest,
  }));
}
