import { extname } from 'node:path';
import type { Submission } from '../core/submission.ts';

export const SCRIPT_EXTENSIONS: string[] = ['.js', '.mjs', '.cjs', '.ts', '.mts', '.cts'];

export const LANGUAGES = ['java', 'python', 'javascript', 'typescript'] as const;

/** Any other language, given by how to build and run it. */
export interface Commands {
  build?: string[];
  run: string[];
  /** Folders outside the system's own that the commands need to read. */
  toolchain?: string[];
}

export type Language = (typeof LANGUAGES)[number] | Commands;

export function languageOfFile(path: string): Language | undefined {
  const extension = extname(path).toLowerCase();
  if (SCRIPT_EXTENSIONS.includes(extension)) return extension.endsWith('ts') ? 'typescript' : 'javascript';
  return ({ '.java': 'java', '.py': 'python' } as const)[extension];
}

/** Of the languages that an assignment allows, the one that a submission is in. */
export function languageOf(submission: Submission, allowed: Language[]): Language {
  const used = [submission.entry ?? [], submission.files.map(({ path }) => path)].flat().map(languageOfFile);
  return used.find((language) => language && allowed.includes(language)) ?? (allowed[0] as Language);
}
