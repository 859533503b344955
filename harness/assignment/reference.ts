import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import type { Submission } from '../core/submission.ts';
import { readSubmission } from '../intake/read-submission.ts';
import type { Language } from '../languages/language.ts';
import { languageFor, languageOfFile } from '../languages/registry.ts';
import type { Assignment } from './load.ts';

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
      `The assignment ${assignment.name} has no reference solution here. A kit never holds one.`,
    );
  const submission = await readSubmission(path);
  if (submission.problem) throw new GradewrightError(submission.problem);
  const language =
    typeof reference === 'object'
      ? languageFor(reference.language)
      : (languageOfFile(path) ??
        submission.files.map((file) => languageOfFile(file.path)).find(Boolean) ??
        (assignment.languages[0] as Language));
  if (language.filesOf && statSync(path).isFile()) {
    const files = language.filesOf(path);
    return { path, language, submission: { name: basename(path), files, entry: files[0]?.path, notes: [] } };
  }
  return { path, language, submission };
}
