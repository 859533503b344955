import type { Submission, SubmittedFile } from '../core/submission.ts';
import { type Deviation, matchesPattern, NoProgram, stemOf } from './program.ts';

export interface ChosenEntry {
  file: SubmittedFile;
  notes: string[];
  deviations: Deviation[];
}

/** The file to start, in a language where any file could be the program. */
export function chooseEntry(submission: Submission, pattern: string, extensions: string[]): ChosenEntry {
  const candidates = submission.files.filter(({ path }) =>
    extensions.some((extension) => path.toLowerCase().endsWith(extension)),
  );
  const isNamed = ({ path }: SubmittedFile): boolean => matchesPattern(stemOf(pattern), stemOf(path), 'i');
  const tiers = [
    candidates.filter(({ path }) => path === submission.entry),
    candidates.filter((file) => isNamed(file) && !file.path.includes('/')),
    candidates.filter(isNamed),
    candidates.filter(({ path }) => stemOf(path).toLowerCase() === 'main'),
    candidates,
  ];
  const [file, ...rivals] = tiers.find((tier) => tier.length > 0) ?? [];
  if (!file) throw new NoProgram(`${submission.name} has no ${extensions[0]} file.`);
  if (rivals.length > 0) {
    const paths = [file, ...rivals].slice(0, 4).map(({ path }) => path);
    throw new NoProgram(
      `More than one file could be the program: ${paths.join(', ')}. Name it ${stemOf(pattern)}${extensions[0]}.`,
    );
  }
  if (isNamed(file)) return { file, notes: [], deviations: [] };
  const note = `The file is named ${file.path}, and the assignment asks for ${stemOf(pattern)}${extensions[0]}. It was graded all the same.`;
  return { file, notes: [note], deviations: ['misnamed'] };
}
