/** Tells apart, in an instructor's project, what students write and what they are given. */
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { namedFrom, textIn, timesNamed } from './mentions.ts';

export const TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?)\//i;

const SOLUTION_FOLDER = /^(.*\/)?(solutions?|reference|answers?)\//i;
const SOLUTION_MARK = /[-_](solution|soln?|answer)s?(?=\.)/i;
const HELPER_NAME = /help|util|fixture|support|mock|fake|stub|grad(er|ing)|test/i;

export interface Roles {
  /** Under the paths that a student would give them. */
  written: SubmittedFile[];
  helpers: SubmittedFile[];
  /** Those of the helpers that may be what a test is about. Only running the tests can tell. */
  doubtful: SubmittedFile[];
  /** Other files with the name of one that students write, such as the starter. */
  copies: SubmittedFile[];
}

function withoutSolutionMark(text: string): string {
  return text.replace(SOLUTION_MARK, '');
}

/** The files that their folder or their name sets apart as the solution, each under its plain path. */
export function markedAsSolution(files: SubmittedFile[]): Map<SubmittedFile, string> {
  const hasPlainTwin = ({ path }: SubmittedFile): boolean =>
    SOLUTION_MARK.test(baseName(path)) &&
    files.some((other) => baseName(other.path) === withoutSolutionMark(baseName(path)));
  const plainPath = (file: SubmittedFile): string => {
    const path = file.path.replace(SOLUTION_FOLDER, '');
    return hasPlainTwin(file) ? folderOf(path) + withoutSolutionMark(baseName(path)) : path;
  };
  return new Map(
    files
      .filter((file) => SOLUTION_FOLDER.test(file.path) || hasPlainTwin(file))
      .map((file) => [file, plainPath(file)]),
  );
}

/** Where the solution is known, the rest is the instructor's. So is a file of the solution that is the same outside it. */
export function rolesAround(solution: SubmittedFile[], others: SubmittedFile[], tests: SubmittedFile[]): Roles {
  const isNamesake = (one: SubmittedFile, other: SubmittedFile): boolean => baseName(one.path) === baseName(other.path);
  const changed = solution.filter(
    (file) => !others.some((other) => isNamesake(file, other) && textIn(file) === textIn(other)),
  );
  const written = changed.length > 0 ? changed : solution;
  const copies = others.filter(
    (other) => written.some((file) => isNamesake(file, other)) && stemOf(other.path) !== '__init__',
  );
  const helpers = namedFrom(
    [...tests, ...written].map(textIn),
    others.filter((file) => !copies.includes(file)),
  );
  return { written, helpers, doubtful: [], copies };
}

/** Students write what a test is named after, all that it uses, and all that no test uses. `tested` are known to be theirs. */
export function rolesWithin(code: SubmittedFile[], tests: SubmittedFile[], tested: string[]): Roles {
  const reached = namedFrom(tests.map(textIn), code);
  const outside = code.filter(({ path }) => !TEST_FOLDER.test(path));
  const own = outside.length > 0 ? outside : code;
  const subjects = tests.flatMap((test) => {
    const named = own.filter((file) => isSubjectOf(test, file));
    const candidates = own.filter((file) => !isPlainlyHelper(file, tests));
    return named.length > 0 ? named : (subjectOf(test, candidates) ?? []);
  });
  const roots = own.filter((file) => subjects.includes(file) || tested.includes(file.path) || !reached.includes(file));
  const written = new Set([...roots, ...namedFrom(roots.map(textIn), own)]);
  // What builds on the students' code is theirs too, unless it is plainly there for the tests.
  for (const file of own.filter((each) => !isPlainlyHelper(each, tests))) {
    if (!subjects.some((subject) => timesNamed(subject, textIn(file)) > 0)) continue;
    for (const each of [file, ...namedFrom([textIn(file)], own)]) written.add(each);
  }
  const helpers = reached.filter((file) => !written.has(file));
  return {
    written: code.filter((file) => written.has(file)),
    helpers,
    doubtful: helpers.filter(
      (file) => own.includes(file) && !isPlainlyHelper(file, tests) && textIn(file).trim() !== '',
    ),
    copies: [],
  };
}

function isSubjectOf(test: SubmittedFile, file: SubmittedFile): boolean {
  const name = stemOf(test.path).toLowerCase();
  return name.replace(/^tests?[-_]?|[-_.]?(tests?|spec)$/g, '') === stemOf(file.path).toLowerCase();
}

/** The file that a test is named after, or else one that it names and that is not there to serve the others. */
export function subjectOf(test: SubmittedFile, files: SubmittedFile[]): SubmittedFile | undefined {
  const named = mostNamedBy(textIn(test), files);
  const serves = (file: SubmittedFile): boolean =>
    named.some((other) => stemOf(other.path) !== stemOf(file.path) && timesNamed(file, textIn(other)) > 0);
  return named.find((file) => isSubjectOf(test, file)) ?? named.find((file) => !serves(file)) ?? named[0];
}

/** The most often named first. */
export function mostNamedBy(text: string, files: SubmittedFile[]): SubmittedFile[] {
  return files.filter((file) => timesNamed(file, text) > 0).sort((a, b) => timesNamed(b, text) - timesNamed(a, text));
}

/** By its name, or because the tests use what they import from it only to decorate themselves. */
function isPlainlyHelper(file: SubmittedFile, tests: SubmittedFile[]): boolean {
  const lines = tests.flatMap((test) => textIn(test).split('\n'));
  const isImport = (line: string): boolean => /^\s*(import|from)\b/.test(line);
  const imports = lines.filter((line) => isImport(line) && timesNamed(file, line) > 0);
  const names = new Set(imports.flatMap((line) => line.replace(/.*\bimport\b/, '').match(/\w+(?![\w.])/g) ?? []));
  const uses = lines.filter((line) => !isImport(line) && line.match(/\w+/g)?.some((word) => names.has(word)));
  return HELPER_NAME.test(stemOf(file.path)) || (uses.length > 0 && uses.every((line) => line.trim().startsWith('@')));
}
