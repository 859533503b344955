import { extname } from 'node:path';
import type { Submission } from '../core/submission.ts';
import { matchesPattern, NoProgram, stemOf } from './program.ts';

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

/** Of the languages that an assignment allows, the one that a submission is in. It never guesses between two. */
export function languageOf({ entry, files, name }: Submission, allowed: Language[], entryPattern: string): Language {
  const [only, ...others] = allowed;
  if (only && others.length === 0) return only;
  const isAllowed = (path: string): boolean => allowed.some((language) => language === languageOfFile(path));
  const sources = entry && isAllowed(entry) ? [entry] : files.map(({ path }) => path).filter(isAllowed);
  const named = sources.filter((path) => matchesPattern(stemOf(entryPattern), stemOf(path), 'i'));
  const byLanguage = new Map((named.length > 0 ? named : sources).map((path) => [languageOfFile(path), path]));
  const [language, rival] = byLanguage.keys();
  if (language && !rival) return language;
  if (!language) throw new NoProgram(`${name} has no source file in ${allowed.join(', ')}.`);
  throw new NoProgram(
    `More than one file could be the program: ${[...byLanguage.values()].join(', ')}. Remove those that are not, or grade one by name.`,
  );
}
