/** Reads what `init --from` is given, and sorts its files into tests, solution and the rest. */
import { GradewrightError } from '../../core/errors.ts';
import { baseName, hasExtension, stemOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { readSubmission } from '../../intake/read-submission.ts';
import type { Language } from '../../languages/language.ts';
import { outsideTester } from '../../languages/outside-tests.ts';
import { LANGUAGES, languageOfFile, titlesOf } from '../../languages/registry.ts';
import { type Autograder, autograderIn } from './autograder.ts';
import { namedFrom, textIn } from './mentions.ts';
import { markedAsSolution, mostNamedBy, type Roles, rolesAround, rolesWithin } from './roles.ts';

const BUILD_FILES =
  /(^|\/)(pom\.xml|(build|settings)\.gradle(\.kts)?|gradlew(\.bat)?|mvnw(\.cmd)?|nbactions\.xml|[\w.]*\.config\.[mc]?[jt]s)$|\.iml$|(^|\/)(target|build|gradle)\/|\.(zip|tgz|tar|gz)\//;
const WRONG_SOLUTION =
  /(^|\/)(wrong_answer|time_limit_exceeded|run_time_error|slow_accepted|\w*validators?|generators?|starter)\//;

export interface Origin {
  from: string;
  /** A solution that lies elsewhere. */
  solution?: string;
  language?: Language;
}

export interface SortedProject extends Roles {
  language: Language;
  /** The file that was named, where it is not a folder or an archive. */
  named?: string;
  /** All that was read. */
  all: SubmittedFile[];
  /** Without what builds made. */
  files: SubmittedFile[];
  tests: SubmittedFile[];
  /** What the framework loads beside the tests. */
  support: SubmittedFile[];
  /** What only starts the tests. The grader does that itself. */
  starters: SubmittedFile[];
  /** Test files whose place is taken by the solution's own, each with that one's path. */
  superseded: Map<SubmittedFile, string>;
  /** Code that is none of these. */
  rest: SubmittedFile[];
  /** The program's file. An autograder may have none. */
  main?: SubmittedFile;
  entry: string;
  autograder?: Autograder;
  /** Whether the solution was told apart by its folder, its name or an option. */
  isApart: boolean;
}

async function filesAt(path: string): Promise<{ files: SubmittedFile[]; entry?: string }> {
  const { files, entry, problem } = await readSubmission(path);
  if (problem) throw new GradewrightError(problem);
  return { files, entry };
}

function holdsTests(file: SubmittedFile): boolean {
  return languageOfFile(file.path)?.testing?.isTestFile(file.path, textIn(file)) === true;
}

/** `tested` are the paths of files that are known to be students' to write. */
export async function sortProject(
  { from, solution, language: chosen }: Origin,
  tested: string[],
): Promise<SortedProject> {
  const { files: all, entry: named } = await filesAt(from);
  const files = named ? all : all.filter(({ path }) => !BUILD_FILES.test(path));
  const autograder = autograderIn(files);
  const found = named ? [] : files.filter((file) => holdsTests(file) && !autograder?.starters.includes(file));
  const isSupport = ({ path }: SubmittedFile): boolean => LANGUAGES.some(({ testing }) => testing?.isSupport?.(path));
  const support = named ? [] : files.filter(isSupport);
  const startsTests = (file: SubmittedFile): boolean =>
    found.length > 0 &&
    ![...found, ...support].includes(file) &&
    languageOfFile(file.path)?.testing?.startsTests?.(textIn(file)) === true;
  const starters = [...(autograder?.starters ?? []), ...files.filter(startsTests)];
  const others = files.filter(
    (file) => ![...found, ...support, ...starters].includes(file) && !WRONG_SOLUTION.test(file.path),
  );
  const apart = solution === undefined ? undefined : await filesAt(solution);
  const given = apart?.files.filter(
    (file) => !holdsTests(file) && !isSupport(file) && (!apart.entry || file.path === apart.entry),
  );

  const ofTests = found.map(({ path }) => languageOfFile(path)).find(Boolean);
  const programs = (given ?? others).filter(({ path }) => languageOfFile(path) && !/(^|\/)src\/test\//.test(path));
  const inLanguage = (wanted: Language | undefined): SubmittedFile[] =>
    programs.filter(({ path }) => !wanted || languageOfFile(path)?.toolchainName === wanted.toolchainName);
  // Tests in one language may be for a program in another.
  const takesThem = ({ path }: SubmittedFile): boolean =>
    found.some((test) => hasExtension(test.path, languageOfFile(path)?.testing?.extensions ?? []));
  const handedIn = [...(given ?? []).map(({ path }) => path), ...(autograder?.submitted ?? [])].flatMap(
    (path) => languageOfFile(path) ?? [],
  );
  const isStarted = ofTests?.testing?.startsAnyProgram && !handedIn.includes(ofTests);
  const wanted = chosen ?? (isStarted ? handedIn[0] : undefined) ?? ofTests;
  const own = inLanguage(wanted);
  const candidates = own.length > 0 || chosen ? own : programs.filter(takesThem);
  const starts = (file: SubmittedFile): boolean => languageOfFile(file.path)?.startsProgram(textIn(file)) === true;
  const first = files.find(({ path }) => path === named) ?? candidates.find(starts) ?? candidates[0];
  const hasHeaders = others.some(({ path }) => hasExtension(path, ofTests?.companions ?? []));
  const language = first ? languageOfFile(first.path) : autograder || hasHeaders ? ofTests && wanted : undefined;
  if (!language) {
    throw new GradewrightError(
      `${from} holds no solution in ${titlesOf(wanted ? [wanted] : LANGUAGES)}. Put yours there, or name it with --solution. For another language, run \`grade init\` without --from, and set its build and run commands.`,
    );
  }

  const isCode = ({ path }: SubmittedFile): boolean =>
    languageOfFile(path)?.toolchainName === language.toolchainName || hasExtension(path, language.companions ?? []);
  const code = others.filter(isCode);
  const marked = named || given ? new Map<SubmittedFile, string>() : markedAsSolution([...code, ...found]);
  const texts = named ? [] : files.filter((file) => language.testing?.isTestText?.(file.path, textIn(file)));
  const { tests, superseded } = preferringMarked([...found, ...texts], marked);
  const markedCode = code.filter((file) => marked.has(file));
  const submitted = code.filter(({ path }) => autograder?.submitted.includes(baseName(path)));
  const known =
    given?.filter(isCode) ??
    (markedCode.length > 0 ? markedCode : autograder?.submitted.length ? submitted : undefined);
  const outside = others.filter(
    (file) => (isCode(file) || outsideTester(file.path, language)) && !known?.includes(file),
  );
  const plain = known?.map((file) => (marked.has(file) ? { ...file, path: marked.get(file) as string } : file));
  const roles =
    named && first
      ? { written: [...new Set([first, ...namedFrom([textIn(first)], files)])], helpers: [], doubtful: [], copies: [] }
      : plain
        ? rolesAround(plain, outside, [
            ...tests,
            ...support.filter(({ path }) => !language.testing?.isFramework?.(path)),
          ])
        : rolesWithin(code, tests, tested);
  const sources = roles.written.filter(({ path }) => languageOfFile(path));
  const [subject] = mostNamedBy(tests.map(textIn).join('\n'), roles.written);
  const main = named ? first : (sources.find(starts) ?? subject ?? sources[0]);
  const entry = main?.path ?? autograder?.submitted[0];
  if (entry === undefined)
    throw new GradewrightError(`${from} does not say which file students hand in. Name your solution with --solution.`);
  const placed = [...roles.written, ...roles.helpers, ...roles.copies, ...(known ?? [])];
  const rest = named
    ? []
    : files.filter((file) => others.includes(file) && languageOfFile(file.path) && !placed.includes(file));
  return {
    ...roles,
    language,
    named,
    all,
    files,
    tests,
    support,
    starters,
    superseded,
    rest,
    main,
    entry: stemOf(entry),
    autograder,
    isApart: known !== undefined,
  };
}

/** A solution's own copy of the tests is the whole of them, where the students' copy may have some switched off. */
function preferringMarked(
  all: SubmittedFile[],
  marked: Map<SubmittedFile, string>,
): Pick<SortedProject, 'tests' | 'superseded'> {
  const superseded = new Map<SubmittedFile, string>();
  for (const [own, path] of marked) {
    for (const other of all.includes(own) ? all : [])
      if (!marked.has(other) && baseName(other.path) === baseName(path)) superseded.set(other, own.path);
  }
  const renamed = [...marked].filter(([{ path }, plain]) => baseName(path) !== baseName(plain));
  const asStudentsHaveIt = (file: SubmittedFile): SubmittedFile => {
    if (!marked.has(file)) return file;
    const text = renamed.reduce(
      (whole, [{ path }, plain]) => whole.replaceAll(stemOf(path), stemOf(plain)),
      textIn(file),
    );
    return { path: marked.get(file) as string, bytes: Buffer.from(text) };
  };
  return { tests: all.filter((file) => !superseded.has(file)).map(asStudentsHaveIt), superseded };
}
