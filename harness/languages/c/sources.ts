import { decode, decodeLines } from '../../core/decode.ts';
import { baseName, hasExtension, stemOf } from '../../core/paths.ts';
import type { Submission } from '../../core/submission.ts';
import { C_LEXIS, changing } from '../../syntax/lexer.ts';
import { chooseEntryFile, isNamed, isPutAside } from '../choose-entry.ts';
import type { Program, ProgramSpec } from '../program.ts';
import { NoProgram } from '../program.ts';
import { repairSource } from '../repair.ts';
import type { Dialect } from './dialect.ts';
import { HEADER_EXTENSIONS } from './dialect.ts';

const MAX_FILES = 200;
const MAX_BUILD_FILE_BYTES = 65_536;
const MAX_OWN_FLAGS = 20;
export const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+)[">]/gm;

export interface NativeSources extends Pick<Program, 'notes' | 'deviations' | 'unused'> {
  entry: string;
  /** Every source and header, the entry first. */
  texts: Map<string, string>;
  /** The bytes of those whose encoding was a guess. A text is handed to the compiler as UTF-8. */
  asSaved: Map<string, Uint8Array>;
  /** The other files to compile: those with no main that nothing includes. */
  helpers: string[];
  /** Of those, the ones whose header the program includes. */
  declaredHelpers: string[];
  /** The entry, and all that it includes. */
  included: string[];
  /** The flags in its own Makefile or CMakeLists.txt that change what the code means. */
  ownFlags: string[];
}

/** A source without its strings and comments. */
export function codeOf(text: string): string {
  return changing(text, C_LEXIS, { comment: () => ' ', literal: () => ' ' });
}

export function includesIn(text: string): string[] {
  return [...text.matchAll(INCLUDE)].map(([, name = '']) => name);
}

export function definesMain(text: string): boolean {
  return /(?<![\w.>:])main\s*\([^(){};]*\)[^(){};]*\{/.test(codeOf(text));
}

export function hasMainWithNoType(text: string): boolean {
  return /[;}] ?main ?\([^(){};]*\) ?\{/.test(`;${codeOf(text)}`.replace(/#.*/g, '').replace(/\s+/g, ' '));
}

export function readNativeSources(submission: Submission, spec: ProgramSpec, { extensions }: Dialect): NativeSources {
  const files = submission.files.filter(
    ({ path }) => hasExtension(path, [...extensions, ...HEADER_EXTENSIONS]) && !path.includes('CMakeFiles/'),
  );
  if (files.length > MAX_FILES) throw new NoProgram(`${submission.name} has more than ${MAX_FILES} source files.`);
  const mains = new Set(files.filter(({ bytes }) => definesMain(decodeLines(bytes))).map(({ path }) => path));
  // A file that is named on the command line or by the assignment is the program even if its main is broken.
  const isMeant = (path: string): boolean =>
    !files.some((other) => stemOf(other.path) === stemOf(path) && hasExtension(other.path, HEADER_EXTENSIONS)) &&
    path === submission.entry;
  const { file, notes, deviations } = chooseEntryFile(
    { ...submission, files },
    spec,
    // A class may live in a header alone.
    spec.isLibrary && !files.some(({ path, isProvided }) => hasExtension(path, extensions) && !isProvided)
      ? HEADER_EXTENSIONS
      : extensions,
    ({ path }) => (spec.isLibrary ? isNamed(path, spec.entry) : mains.has(path) || isMeant(path)),
  );
  const rivals = [...mains].filter(
    (path) => path !== file.path && !submission.entry && !spec.isLibrary && spec.otherEntries.length === 0,
  );
  if (rivals.length > 0) notes.push(`${file.path} was graded, and not ${rivals.join(', ')}.`);
  const texts = new Map<string, string>();
  for (const each of [file, ...files.filter((other) => other !== file)]) {
    try {
      const repaired = repairSource(each, C_LEXIS);
      texts.set(each.path, repaired.text);
      notes.push(...repaired.notes);
    } catch (error) {
      if (each === file || !(error instanceof NoProgram)) throw error;
      notes.push(`${error.message} It was left out.`);
    }
  }
  for (const [path, text] of texts) texts.set(path, withTrueSpellings(text, [...texts.keys()]));

  const includesOf = (path: string): string[] => {
    const names = includesIn(texts.get(path) ?? '').map(baseName);
    return [...texts.keys()].filter((other) => names.includes(baseName(other)));
  };
  const reachedFrom = (path: string, next: (path: string) => string[]): string[] => {
    const reached = new Set([path]);
    for (const each of reached) for (const other of next(each)) reached.add(other);
    return [...reached];
  };
  const units = [...texts.keys()].filter(
    (path) => hasExtension(path, extensions) && path !== file.path && !mains.has(path),
  );
  const included = reachedFrom(file.path, includesOf);
  const declared = reachedFrom(file.path, (path) => [
    ...includesOf(path),
    ...units.filter((unit) => stemOf(unit) === stemOf(path) && hasExtension(path, HEADER_EXTENSIONS)),
  ]);
  const helpers = units.filter((unit) => !included.includes(unit));
  // `entry: list` is met by a list.c beside the main.c that uses it.
  const isNameMet = [...helpers, ...included].some((path) => isNamed(path, spec.entry));
  return {
    entry: file.path,
    texts,
    asSaved: new Map(
      files
        .filter(({ path, bytes }) => texts.has(path) && decode(bytes).encoding === 'windows-1252')
        .map(({ path, bytes }) => [path, bytes]),
    ),
    helpers,
    declaredHelpers: helpers.filter((unit) => declared.includes(unit) && (isPutAside(file.path) || !isPutAside(unit))),
    included,
    unused: [...texts.keys()].filter(
      (path) => !included.includes(path) && (mains.has(path) || (isPutAside(path) && !isPutAside(file.path))),
    ),
    ownFlags: flagsIn(submission),
    notes: isNameMet ? notes.slice(deviations.length) : notes,
    deviations: isNameMet ? [] : deviations,
  };
}

/** A build file is only read, never run. */
function flagsIn({ files }: Submission): string[] {
  const text = files
    .filter(({ path }) => /^(makefile|CMakeLists\.txt)$/i.test(baseName(path)) && !isPutAside(path))
    .map(({ bytes }) => decodeLines(bytes.subarray(0, MAX_BUILD_FILE_BYTES)).replace(/#.*/g, ''))
    .join('\n');
  return [...new Set(text.match(/(?<=[\s="])(-std=[\w+]+|-D\w+(=[\w.]+)?|-pthread)(?=[\s")]|$)/g))].slice(
    0,
    MAX_OWN_FLAGS,
  );
}

/** `#include "List.h"` finds list.h on the Windows and macOS machines where students test. */
function withTrueSpellings(text: string, paths: string[]): string {
  return text.replace(INCLUDE, (line: string, name: string) => {
    const wanted = name.replaceAll('\\', '/');
    const tail = `/${wanted.replace(/^(\.\.?\/)+/, '')}`;
    const spellings = paths
      .map((path) => `/${path}`.slice(-tail.length))
      .filter((end) => end.toLowerCase() === tail.toLowerCase());
    const [spelling] = spellings.includes(tail) ? [tail] : spellings;
    return spelling && line.includes('"')
      ? line.replace(name, () => wanted.slice(0, 1 - tail.length) + spelling.slice(1))
      : line;
  });
}
