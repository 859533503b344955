import { hasExtension } from '../core/paths.ts';
import type { Submission } from '../core/submission.ts';
import { c, cpp } from './c/language.ts';
import { isNamed } from './choose-entry.ts';
import { commandLanguage, OTHER_EXTENSIONS } from './command/language.ts';
import type { Commands } from './command/program.ts';
import { java } from './java/language.ts';
import { javascript, typescript } from './javascript/language.ts';
import type { Language } from './language.ts';
import { NoProgram } from './program.ts';
import { python } from './python/language.ts';

export const LANGUAGES: Language[] = [java, python, javascript, typescript, c, cpp];

/** The extensions of source code, whether or not its language has a folder here. */
export const SOURCE_EXTENSIONS: string[] = [
  ...LANGUAGES.flatMap(({ extensions, companions = [] }) => [...extensions, ...companions]),
  ...OTHER_EXTENSIONS,
];

/** The language that an assignment file names, or gives by its commands. */
export function languageFor(choice: string | Commands): Language {
  return typeof choice === 'string'
    ? (LANGUAGES.find(({ name }) => name === choice) as Language)
    : commandLanguage(choice);
}

export function languageOfFile(path: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => hasExtension(path, extensions));
}

/** Names languages in a sentence: "Java, Python or C". */
export function titlesOf(languages: Language[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(languages.map(({ title }) => title));
}

/** Of the languages that an assignment allows, the one that a submission is in. It never guesses between two. */
export function languageOf({ entry, files, name }: Submission, allowed: Language[], entryPattern: string): Language {
  const [only, ...others] = allowed;
  if (only && others.length === 0) return only;
  const isAllowed = (path: string): boolean => allowed.some((language) => language === languageOfFile(path));
  const sources = entry && isAllowed(entry) ? [entry] : files.map(({ path }) => path).filter(isAllowed);
  const named = sources.filter((path) => isNamed(path, entryPattern));
  const byLanguage = new Map((named.length > 0 ? named : sources).map((path) => [languageOfFile(path), path]));
  const [language, rival] = byLanguage.keys();
  if (language && !rival) return language;
  if (!language) throw new NoProgram(`${name} has no source file in ${titlesOf(allowed)}.`);
  throw new NoProgram(
    `More than one file could be the program: ${[...byLanguage.values()].join(', ')}. Remove those that are not, or grade one by name.`,
  );
}
