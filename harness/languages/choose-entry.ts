import { hasExtension, matchesPattern, stemOf } from '../core/paths.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { Deviation, ProgramSpec } from './program.ts';
import { MissingProgram, NoProgram } from './program.ts';

const MAX_RIVALS_NAMED = 4;

export interface ChosenEntry {
  file: SubmittedFile;
  notes: string[];
  deviations: Deviation[];
}

export type Preference<File> = (file: File) => boolean;

/** The file that meets the first preference, then the next, and so on. A tie is refused, never guessed. */
export function bestEntry<File extends { path: string }>(
  candidates: File[],
  preferences: Preference<File>[],
  advice: string,
  isCopy: (one: File, other: File) => boolean = () => false,
): File {
  const [best, ...others] = preferences.reduce(
    (files, prefers) => (files.some(prefers) ? files.filter(prefers) : files),
    candidates,
  ) as [File, ...File[]];
  const paths = [best, ...others.filter((other) => !isCopy(best, other))].map(({ path }) => path);
  if (paths.length === 1) return best;
  const listed = paths.slice(0, MAX_RIVALS_NAMED).join(', ') + (paths.length > MAX_RIVALS_NAMED ? ' and more' : '');
  throw new NoProgram(`More than one file could be the program: ${listed}. ${advice}`);
}

/** Whether a file lies where people and their tools keep copies. */
export function isPutAside(path: string): boolean {
  return /(^|\/)(old|backups?|bin|out|build|target|cmake-build-[^/]*)\//i.test(path);
}

export function isNamed(path: string, pattern: string): boolean {
  return matchesPattern(stemOf(pattern), stemOf(path), 'i');
}

/** The file to start, in a language where the assignment's `entry` names a file. */
export function chooseEntryFile(
  submission: Submission,
  { entry: pattern, otherEntries }: ProgramSpec,
  extensions: string[],
  canStart: Preference<SubmittedFile> = () => true,
): ChosenEntry {
  const sources = submission.files.filter(({ path }) => hasExtension(path, extensions));
  const wanted = `${stemOf(pattern)}${extensions[0]}`;
  if (sources.length === 0) throw new NoProgram(`${submission.name} has no ${extensions[0]} file.`);
  const isOthers = ({ path, isProvided }: SubmittedFile): boolean =>
    isProvided || otherEntries.some((other) => isNamed(path, other));
  // The instructor may provide the main, for a program whose entry has none.
  const isDriver = (each: SubmittedFile): boolean =>
    each.isProvided === true && canStart(each) && !sources.some((other) => !other.isProvided && canStart(other));
  const candidates = sources.filter((each) => isNamed(each.path, pattern) || !isOthers(each) || isDriver(each));
  if (candidates.length === 0) throw new MissingProgram(`${submission.name} has no ${wanted}.`);
  if (otherEntries.length > 0 && !candidates.some(({ path }) => isNamed(path, pattern)))
    throw new NoProgram(
      `${submission.name} has no ${wanted}. A person must see whether ${candidates[0]?.path} is that program.`,
    );
  const file = bestEntry(
    candidates,
    [
      canStart,
      ({ path }) => path === submission.entry && otherEntries.length === 0,
      ({ path }) => !isPutAside(path),
      ({ path }) => isNamed(path, pattern),
      ({ path }) => (isNamed(path, pattern) ? !path.includes('/') : isNamed(path, 'main')),
      ({ path }) => isNamed(path, 'main'),
    ],
    `Name it ${wanted}.`,
  );
  if (isNamed(file.path, pattern)) return { file, notes: [], deviations: [] };
  const note = `The file is named ${file.path}, and the assignment asks for ${wanted}. It was graded all the same.`;
  return { file, notes: [note], deviations: ['misnamed'] };
}
