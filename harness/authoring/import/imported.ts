import type { SubmittedFile } from '../../core/submission.ts';
import type { Tree } from '../../core/tree.ts';
import type { Language } from '../../languages/language.ts';

export interface Imported {
  tree: Tree;
  /** The fields of the assignment file, but for `provided`. */
  fields: { checks: ImportedCheck[] } & Record<string, unknown>;
  provided: (string | { path: string; as: string; hidden?: boolean })[];
  /** What could not be carried over. */
  remarks: string[];
}

export interface ImportedCheck extends Record<string, unknown> {
  id: string;
  points?: number;
}

export interface Project {
  language: Language;
  entry: string;
  /** What students write. */
  sources: SubmittedFile[];
  tests: SubmittedFile[];
  /** Where a test or a helper lies, as seen from the program. */
  placeOf(file: SubmittedFile): string;
}
