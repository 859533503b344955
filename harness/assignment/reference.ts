import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { baseName, hasExtension } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { readSubmission } from '../intake/read-submission.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES, languageFor, languageOfFile } from '../languages/registry.ts';
import type { Assignment } from './load.ts';
import { programSpecs } from './programs.ts';

export interface Reference {
  path: string;
  submission: Submission;
  language: Language;
}

export function referencePath({ definition: { reference }, resolve }: Assignment): string | undefined {
  return reference && resolve(typeof reference === 'string' ? reference : reference.path);
}

/** The instructor's solution, as a submission like any other. */
export async function readReference(assignment: Assignment): Promise<Reference> {
  const { reference } = assignment.definition;
  const path = referencePath(assignment);
  if (!path)
    throw new GradewrightError(
      `The assignment ${assignment.name} has no reference solution. Set \`reference\` in its file to your solution. A kit never holds one.`,
    );
  const submission = await readSubmission(path);
  if (submission.problem) throw new GradewrightError(submission.problem);
  const language =
    typeof reference === 'object'
      ? languageFor(reference.language)
      : languageOfReference(assignment, [path, ...submission.files.map((file) => file.path)]);
  if (language.filesOf && statSync(path).isFile() && programSpecs(assignment).size === 1) {
    const files = language.filesOf(path);
    return { path, language, submission: { name: basename(path), files, entry: files[0]?.path, notes: [] } };
  }
  return { path, language, submission };
}

/** The language of its files, unless the assignment gives commands of its own for that language. */
function languageOfReference({ languages, spec }: Assignment, paths: string[]): Language {
  const own = languages[0] as Language;
  const found = paths.map(languageOfFile).find(Boolean);
  if (!found || LANGUAGES.includes(own)) return found ?? own;
  const isSign = (word: string): boolean =>
    hasExtension(word, found.extensions) || found.commands.includes(baseName(word));
  return [spec.entry, ...own.commands].some(isSign) ? own : found;
}

/** Nothing, where the assignment names none or its folder is still empty. */
export async function solutionOf(assignment: Assignment): Promise<Submission | undefined> {
  if (!assignment.definition.reference) return undefined;
  const { submission } = await readReference(assignment);
  return submission.files.some(({ bytes }) => bytes.length > 0) ? submission : undefined;
}
