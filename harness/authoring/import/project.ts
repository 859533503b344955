import { decodeLines } from '../../core/decode.ts';
import { GradewrightError } from '../../core/errors.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { Tree } from '../../core/tree.ts';
import { readSubmission } from '../../intake/read-submission.ts';
import { isDataFile } from '../../languages/data-files.ts';
import type { Language } from '../../languages/language.ts';
import { LANGUAGES, languageOfFile, titlesOf } from '../../languages/registry.ts';
import { addCases, addLibraries, testAdder } from './checks.ts';
import { findTestList, importTestList } from './test-list.ts';

const DEFAULT_POINTS = 100;
const BUILD_FILES =
  /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|gradlew(\.bat)?|mvnw(\.cmd)?|nbactions\.xml)$|\.iml$|(^|\/)(target|build|gradle)\//;
const CASE_FILE = /\.(in|out|ans)$/i;
const WRONG_SOLUTION =
  /(^|\/)(wrong_answer|time_limit_exceeded|run_time_error|slow_accepted|\w*validators?|generators?|starter)\//;

export interface Imported {
  tree: Tree;
  /** The fields of the assignment file. */
  fields: { checks: ImportedCheck[] } & Record<string, unknown>;
  /** What could not be carried over. */
  remarks: string[];
}

export interface ImportedCheck extends Record<string, unknown> {
  id: string;
  points?: number;
}

/** An assignment around the instructor's own solution, with checks from whatever tests lie beside it. */
export async function importProject(from: string, chosen: Language | undefined): Promise<Imported> {
  const list = findTestList(from);
  const root = list?.root ?? from;
  const { files: all, entry: named, problem } = await readSubmission(root);
  if (problem) throw new GradewrightError(problem);
  const textOf = ({ bytes }: SubmittedFile): string => decodeLines(bytes);
  const isTest = (file: SubmittedFile): boolean =>
    !named &&
    (/(^|\/)src\/test\//.test(file.path) ||
      [languageOfFile(file.path)?.testing].some(
        (testing) => testing?.isSupport?.(file.path) || testing?.isTestFile(file.path, textOf(file)),
      ));
  const files = named ? all : all.filter(({ path }) => !BUILD_FILES.test(path));
  const code = files.filter((file) => languageOfFile(file.path) && !isTest(file) && !WRONG_SOLUTION.test(file.path));
  const testLanguage = files
    .filter(isTest)
    .map(({ path }) => languageOfFile(path))
    .find(Boolean);
  const starts = (file: SubmittedFile): boolean => languageOfFile(file.path)?.startsProgram(textOf(file)) === true;
  const wanted = chosen ?? testLanguage;
  const candidates = code.filter(({ path }) => !wanted || languageOfFile(path)?.toolchainName === wanted.toolchainName);
  const main = files.find(({ path }) => path === named) ?? candidates.find(starts) ?? candidates[0];
  const language = main && languageOfFile(main.path);
  if (!main || !language) {
    throw new GradewrightError(
      `${from} holds no solution in ${titlesOf(wanted ? [wanted] : LANGUAGES)}. Put yours there. For another language, run \`grade init\` without --from, and set its build and run commands.`,
    );
  }

  const cases = named ? [] : files.filter(({ path }) => CASE_FILE.test(path));
  const testFiles = files.filter((file) => isTest(file) && languageOfFile(file.path));
  const testTexts = named ? [] : files.filter((file) => language.testing?.isTestText?.(file.path, textOf(file)));
  const tests = [...testFiles, ...testTexts];
  const jars = files.filter(({ path }) => /\.jar$/i.test(path));
  // A problem package has one whole solution for each of several languages.
  const isOneOfMany = named !== undefined || /(^|\/)accepted\//.test(main.path);
  const isSolution = (file: SubmittedFile): boolean =>
    !isTest(file) && !tests.includes(file) && !cases.includes(file) && !jars.includes(file) && file.path !== list?.name;
  const solution = named ? mentionedFrom(main, files) : isOneOfMany ? [main] : files.filter(isSolution);
  const imported: Imported = {
    tree: Object.fromEntries(
      solution.map(({ path, bytes }) => [`solution/${isOneOfMany ? baseName(path) : path}`, bytes]),
    ),
    fields: {
      language: language.name,
      entry: stemOf(main.path),
      reference: named ? `solution/${named}` : 'solution',
      checks: [],
    },
    remarks: [],
  };
  if (isOneOfMany && !named && !chosen)
    imported.fields.language = [
      ...new Set(
        code.filter(({ path }) => folderOf(path) === folderOf(main.path)).map(({ path }) => languageOfFile(path)?.name),
      ),
    ];

  const provided = addLibraries(imported, jars, named ? [] : (language.testing?.dependenciesOf?.(all) ?? []));
  const project = { language, main, sources: solution.filter(({ path }) => languageOfFile(path)), tests, files };
  const addTests = testAdder(imported, project, provided);
  if (list) importTestList(list, imported, project, addTests);
  else {
    for (const file of tests) addTests(file);
    if (!named && testFiles.length === 0) for (const file of project.sources) addTests(file);
  }
  addCases(imported, cases);
  const data = files.filter(
    ({ path }) =>
      isDataFile(path) &&
      !isOneOfMany &&
      [...project.sources, ...tests].some((file) => textOf(file).includes(baseName(path))),
  );
  for (const { path, bytes } of named ? [] : data) {
    imported.tree[`provided/${path}`] = bytes;
    provided.push({ path: `provided/${path}`, as: path });
  }
  const { checks, ...fields } = imported.fields;
  return { ...imported, fields: { ...fields, provided: provided.length > 0 ? provided : undefined, checks } };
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

export interface Project {
  language: Language;
  main: SubmittedFile;
  sources: SubmittedFile[];
  tests: SubmittedFile[];
  files: SubmittedFile[];
}

/** A file, the files that it names, and so on. */
function mentionedFrom(main: SubmittedFile, files: SubmittedFile[]): SubmittedFile[] {
  const found = new Set([main]);
  for (const { bytes } of found) {
    const text = decodeLines(bytes);
    for (const file of files)
      if (new RegExp(`\\b${stemOf(file.path).replace(/\W/g, '.')}\\b`).test(text)) found.add(file);
  }
  return [...found];
}
