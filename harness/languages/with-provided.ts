import { baseName, folderOf, hasExtension } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { isNamed, isPutAside } from './choose-entry.ts';
import type { ProgramSpec } from './program.ts';
import { languageOfFile, SOURCE_EXTENSIONS } from './registry.ts';

/** The submission with the instructor's files in place of the student's copies, beside the student's program. */
export function withProvided(submission: Submission, { provided, entry }: ProgramSpec): Submission {
  if (provided.length === 0) return submission;
  // The instructor's tests/utils.py is not the student's utils.py.
  const endings = provided
    .filter(({ path }) => !/^(__init__|index)\./.test(baseName(path)))
    .map(({ path }) => `/${languageOfFile(path)?.importsByPath ? path : baseName(path)}`.toLowerCase());
  const own = submission.files.filter(({ path }) => !endings.some((end) => `/${path}`.toLowerCase().endsWith(end)));
  const sources = own.filter(({ path }) => hasExtension(path, SOURCE_EXTENSIONS) && !isPutAside(path));
  const folder = folderOf((sources.find(({ path }) => isNamed(path, entry)) ?? sources[0])?.path ?? '');
  const placed = provided.map((file) => ({ ...file, path: folder + file.path }));
  return { ...submission, files: [...own.filter(({ path }) => !placed.some((file) => file.path === path)), ...placed] };
}
