import { baseName, matchesPattern, stemOf } from '../../core/paths.ts';
import type { Submission } from '../../core/submission.ts';
import { changing, codeOnly, JAVA_LEXIS } from '../../syntax/lexer.ts';
import { bestEntry, isNamed, isPutAside } from '../choose-entry.ts';
import { isDataFile } from '../data-files.ts';
import { type Deviation, MissingProgram, NoProgram, type ProgramSpec } from '../program.ts';
import { repairSource } from '../repair.ts';
import type { JavaSource } from './compiler.ts';

export const MAIN_METHOD = /\bvoid\s+main\s*\(/;

const MAX_SOURCE_FILES = 200;
const NAME = '[\\p{L}_$][\\p{L}\\p{N}_$]*';
const DECLARATION = new RegExp(
  `[{}]|(?<![.\\w])(public\\s+(?:\\w+\\s+){0,2})?(?:class|interface|enum|record)\\s+(${NAME})`,
  'gu',
);
const PATH_LITERAL = /^"[\w./\\ -]+\.\w+"$/;

interface Candidate extends JavaSource {
  packageName?: string;
  /** Its top-level types, the public one first. */
  types: string[];
  words: Set<string>;
  hasMain: boolean;
  isProvided: boolean;
  notes: string[];
}

export interface Selection {
  /** The entry point's file, then those that it needs. */
  sources: JavaSource[];
  /** The files that some code of the instructor's needs. */
  sourcesFor(code: string): JavaSource[];
  notes: string[];
  deviations: Deviation[];
}

/** Finds the program among a submission's Java files. Files that it does not use cannot break it. */
export function selectSources(submission: Submission, spec: ProgramSpec): Selection {
  const candidates = readCandidates(submission).filter(
    (file) => spec.instructorCode.trim() === '' || file.isProvided || !isTestCode(file),
  );
  const isOwn = (file: Candidate): boolean =>
    file.types.some((type) => matchesPattern(spec.entry, type, 'i')) ||
    !(file.isProvided || spec.otherEntries.some((other) => file.types.includes(stemOf(other))));
  const own = candidates.filter(isOwn);
  if (own.length === 0) throw new MissingProgram(`${submission.name} has no ${spec.entry}.java.`);
  const named = own.find(({ path }) => path === submission.entry && spec.otherEntries.length === 0 && !spec.isLibrary);
  const entry = named ?? likeliestEntry(own, spec);
  const isEntryNamed =
    entry.types.some((type) => matchesPattern(spec.entry, type, 'i')) || isNamed(entry.path, spec.entry);
  if (spec.otherEntries.length > 0 && !isEntryNamed && !spec.isLibrary)
    throw new NoProgram(
      `${submission.name} has no class ${spec.entry}. A person must see whether ${entry.path} is that program.`,
    );
  const nearness = (other: Candidate): number =>
    [...other.path].findIndex((character, at) => character !== entry.path[at]);
  const nearestFirst = candidates.toSorted(
    (a, b) =>
      Number(b.isProvided) - Number(a.isProvided) ||
      Number(isPutAside(a.path)) - Number(isPutAside(b.path)) ||
      nearness(b) - nearness(a) ||
      a.path.length - b.path.length,
  );
  const reach = (start: Candidate[], words: Set<string> = new Set()): Candidate[] => {
    const found = [...start];
    const addNamedBy = (named: Set<string>): void => {
      for (const other of nearestFirst) {
        const isNew = (type: string): boolean => !found.some(({ types }) => types.includes(type));
        if (!found.includes(other) && other.types.every(isNew) && other.types.some((type) => named.has(type)))
          found.push(other);
      }
    };
    addNamedBy(words);
    for (const file of found) addNamedBy(file.words);
    return found;
  };
  const chosen = reach([entry]);
  const sourcesFor = (code: string): JavaSource[] => {
    const needed = reach([], new Set(code.match(new RegExp(NAME, 'gu'))));
    return unifyFileNames(needed.length > 0 ? needed : chosen, []);
  };

  const notes = chosen.flatMap((file) => file.notes);
  const deviations: Deviation[] = [];
  const [type = ''] = entry.types.filter((name) => matchesPattern(spec.entry, name)).concat(entry.types);
  if (entry.packageName && !spec.isLibrary && !spec.instructorCode.includes(entry.packageName)) {
    deviations.push('package');
    notes.push(
      `${entry.path} has the line "package ${entry.packageName};", which the assignment does not ask for. It was graded all the same.`,
    );
  }
  if (spec.isLibrary && spec.methods.length === 0 && !isEntryNamed) {
    // The examples and tests name the class that they miss.
  } else if (type && !matchesPattern(spec.entry, type)) {
    deviations.push('misnamed');
    notes.push(`The class is named ${type}, and the assignment asks for ${spec.entry}. It was graded all the same.`);
  } else if (type && baseName(entry.path) !== entry.name) {
    // A copy number is the work of a browser or an LMS, not of the student.
    if (baseName(entry.path).replace(/(-\d+| ?\(\d+\))(?=\.java$)/, '') !== entry.name) deviations.push('misnamed');
    notes.push(
      `${entry.path} holds the class ${type}, so Java needs it to be named ${entry.name}. It was graded all the same.`,
    );
  }
  const twins = candidates.filter((other) => other.types.includes(type) && other.text !== entry.text);
  if (!submission.entry && twins.length > 0)
    notes.push(`${entry.path} was graded, and not ${twins.map(({ path }) => path).join(', ')}.`);
  return { sources: unifyFileNames(chosen, notes), sourcesFor, notes, deviations };
}

/** A student's own tests, or classes that would take the place of JUnit's in the instructor's. */
function isTestCode({ text, types, packageName = '' }: Candidate): boolean {
  const usesJUnit = /^\s*import\s+(static\s+)?(org\.junit|junit\.framework)\b/m.test(text);
  const shadows = types.some((type) =>
    /^(Assert(ions)?|MatcherAssert|(Core)?Matchers|Assume|Assumptions|Test|GradewrightJUnit\d|GradewrightExample)$/.test(
      type,
    ),
  );
  return usesJUnit || shadows || /^(org\.(junit|hamcrest|opentest4j)|junit|gradewright)\b/.test(packageName);
}

function readCandidates({ files, entry, name }: Submission): Candidate[] {
  const named = (pattern: RegExp): typeof files =>
    files.filter(({ path }) => pattern.test(path) && !/(module|package)-info/.test(path));
  const java = named(/\.java$/i);
  // Notepad adds .txt, and some students leave the extension off.
  const sources =
    java.length > 0
      ? java
      : named(/(\.txt|(^|\/)[^.]+)$/i).filter(({ bytes }) => MAIN_METHOD.test(Buffer.from(bytes).toString('latin1')));
  if (sources.length > MAX_SOURCE_FILES && !entry)
    throw new NoProgram(`${name} has more than ${MAX_SOURCE_FILES} Java files.`);
  let refusal: NoProgram | undefined;
  const candidates = sources.flatMap((file) => {
    try {
      return [{ ...describe(file.path, repairSource(file, JAVA_LEXIS)), isProvided: file.isProvided === true }];
    } catch (error) {
      if (!(error instanceof NoProgram) || file.path === entry) throw error;
      refusal ??= error;
      return [];
    }
  });
  if (candidates.length === 0) throw refusal ?? new NoProgram(`${name} has no .java file.`);
  return candidates;
}

function describe(path: string, { text, notes }: { text: string; notes: string[] }): Omit<Candidate, 'isProvided'> {
  const code = codeOnly(text, JAVA_LEXIS);
  const types: string[] = [];
  let depth = 0;
  // A compact source file is one class, named after the file, whatever it declares inside.
  for (const [match, isPublic, type] of isCompact(code) ? [] : code.matchAll(DECLARATION)) {
    if (!type) depth += match === '{' ? 1 : -1;
    else if (depth === 0) types[isPublic ? 'unshift' : 'push'](type);
  }
  const stem = baseName(path).replace(/\..*/, '');
  const hasPublicType = new RegExp(`\\bpublic\\s+(\\w+\\s+){1,3}${types[0]?.replaceAll('$', '\\$')}`).test(code);
  const name = !hasPublicType && types.includes(stem) ? stem : (types[0] ?? stem.replace(/^\d|\W/g, '_'));
  return {
    path,
    name: `${name || 'Main'}.java`,
    text,
    notes,
    types,
    packageName: /^\s*package\s+([\w.]+)\s*;/.exec(code)?.[1],
    words: new Set(code.match(new RegExp(NAME, 'gu'))),
    hasMain: MAIN_METHOD.test(code),
  };
}

function likeliestEntry(
  candidates: Candidate[],
  { entry, methods, isLibrary, instructorCode }: ProgramSpec,
): Candidate {
  return bestEntry(
    candidates,
    [
      ({ types, hasMain }) =>
        types.some((type) => matchesPattern(entry, type, 'i')) &&
        (hasMain || methods.length > 0 || instructorCode.trim() !== ''),
      ({ words }) => methods.some(({ name }) => words.has(name)),
      ({ hasMain }) => hasMain,
      ({ hasMain, words }) => hasMain && [...words].some((word) => matchesPattern(entry, word, 'i')),
      ({ path }) => !isPutAside(path),
      ({ path, name }) => baseName(path) === name,
    ],
    'Grade one of them by name.',
    // Examples and tests find their classes by name, so for them any file will do as the entry.
    (one, other) =>
      one.text === other.text ||
      (isLibrary && methods.length === 0 && !one.types.some((type) => other.types.includes(type))),
  );
}

/** "Users.txt" and "users.txt" are one file on the Windows and macOS machines where students test. */
function unifyFileNames(files: Candidate[], notes: string[]): JavaSource[] {
  const spellings = new Map<string, string>();
  const unify = (literal: string): string => {
    if (!PATH_LITERAL.test(literal) || !isDataFile(literal.slice(1, -1))) return literal;
    const first = spellings.get(literal.toLowerCase()) ?? literal;
    spellings.set(literal.toLowerCase(), first);
    const note = `The code names both ${first} and ${literal}. They were taken as one file, as on Windows.`;
    if (first !== literal && !notes.includes(note)) notes.push(note);
    return first;
  };
  return files.map(({ name, path, text, isProvided }) => ({
    name,
    path,
    isProvided,
    text: changing(text, JAVA_LEXIS, { literal: unify }),
  }));
}

/** Whether main stands outside any class, as Java 25 allows. With unbalanced braces that is only a slip. */
export function isCompact(code: string): boolean {
  const depthAt = (end: number): number => code.slice(0, end).split('{').length - code.slice(0, end).split('}').length;
  return (
    depthAt(code.length) === 0 &&
    [...code.matchAll(new RegExp(MAIN_METHOD, 'g'))].some(({ index }) => depthAt(index) === 0)
  );
}
