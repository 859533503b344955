import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { decodeLines } from '../core/decode.ts';
import { GradewrightError } from '../core/errors.ts';
import { baseName, matchesPattern, stemOf } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { languageOfFile } from '../languages/registry.ts';
import { ASSIGNMENT_FILE, type Assignment, builtInNames, loadAssignment } from './load.ts';
import { referencePath } from './reference.ts';

/** The assignment file of the folder that the user is in, or of one above it. */
export function nearbyAssignment(): string | undefined {
  for (let folder = process.cwd(); ; folder = dirname(folder)) {
    const file = join(folder, ASSIGNMENT_FILE);
    if (existsSync(file) && statSync(file).isFile()) return file;
    if (dirname(folder) === folder) return undefined;
  }
}

/**
 * The one built-in assignment that a submission is plainly for. An assignment file can run code, and one lying nearby
 * may have come with the submission, so that must be named.
 */
export function inferAssignment(submission: Submission, path: string): Assignment {
  const names = builtInNames();
  const sources = submission.files.filter(
    (file) => languageOfFile(file.path) && (!submission.entry || file.path === submission.entry),
  );
  const words = new Set(
    sources.flatMap(({ path: name, bytes }) => [baseName(name), ...(decodeLines(bytes).match(/\w+/g) ?? [])]),
  );
  const fits = (assignment: Assignment): boolean => {
    const { entry, methods } = assignment.spec;
    if (names.length === 1 || referencePath(assignment) === resolve(path)) return true;
    const hasMostMethods = methods.filter(({ name }) => words.has(name)).length > methods.length / 2;
    return (
      hasMostMethods || [...words].some((word) => matchesPattern(stemOf(entry), word.replace(/(-\d+)?\.\w+$/, ''), 'i'))
    );
  };
  const [found, ...others] = names.map((name) => loadAssignment(name)).filter(fits);
  if (found && others.length === 0) return found;
  const own = nearbyAssignment() ? `-a ${ASSIGNMENT_FILE} for your own` : 'the path of an assignment file';
  throw new GradewrightError(
    `It is not plain which assignment ${submission.name} is for. Name it with -a: ${names.join(', ')}, or ${own}.`,
  );
}
