import { baseName, matchesPattern } from '../../core/paths.ts';
import type { Submission } from '../../core/submission.ts';
import { bestEntry, isPutAside } from '../choose-entry.ts';
import { isDataFile } from '../data-files.ts';
import { type Deviation, NoProgram, type ProgramSpec } from '../program.ts';
import { type InCode, repairSource } from '../repair.ts';
import type { JavaSource } from './compiler.ts';
import { codeOnly, pieces } from './lexer.ts';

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
  notes: string[];
}

export interface Selection {
  /** The entry point's file, then those that it needs. */
  sources: JavaSource[];
  notes: string[];
  deviations: Deviation[];
}

const inJavaCode: InCode = (source, change) =>
  pieces(source)
    .map(({ kind, text }) => (kind === 'code' ? change(text) : text))
    .join('');

/** Finds the program among a submission's Java files. Files that it does not use cannot break it. */
export function selectSources(submission: Submission, spec: ProgramSpec): Selection {
  const candidates = readCandidates(submission);
  const entry = candidates.find(({ path }) => path === submission.entry) ?? likeliestEntry(candidates, spec);
  const chosen = [entry];
  const nearness = (other: Candidate): number =>
    [...other.path].findIndex((character, at) => character !== entry.path[at]);
  const nearestFirst = candidates.toSorted((a, b) => nearness(b) - nearness(a) || a.path.length - b.path.length);
  for (const file of chosen) {
    for (const other of nearestFirst) {
      const isNew = (type: string): boolean => !chosen.some(({ types }) => types.includes(type));
      if (other.types.every(isNew) && other.types.some((type) => file.words.has(type))) chosen.push(other);
    }
  }

  const notes = chosen.flatMap((file) => file.notes);
  const deviations: Deviation[] = [];
  const [type = ''] = entry.types.filter((name) => matchesPattern(spec.entry, name)).concat(entry.types);
  if (entry.packageName) {
    deviations.push('package');
    notes.push(
      `${entry.path} has the line "package ${entry.packageName};", which the assignment does not ask for. It was graded all the same.`,
    );
  }
  if (type && !matchesPattern(spec.entry, type)) {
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
  return { sources: unifyFileNames(chosen, notes), notes, deviations };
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
      return [describe(file.path, repairSource(file, inJavaCode))];
    } catch (error) {
      if (!(error instanceof NoProgram) || file.path === entry) throw error;
      refusal ??= error;
      return [];
    }
  });
  if (candidates.length === 0) throw refusal ?? new NoProgram(`${name} has no .java file.`);
  return candidates;
}

function describe(path: string, { text, notes }: { text: string; notes: string[] }): Candidate {
  const code = codeOnly(text);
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

function likeliestEntry(candidates: Candidate[], { entry, methods }: ProgramSpec): Candidate {
  return bestEntry(
    candidates,
    [
      ({ types, hasMain }) => types.some((type) => matchesPattern(entry, type, 'i')) && (hasMain || methods.length > 0),
      ({ words }) => methods.some(({ name }) => words.has(name)),
      ({ hasMain }) => hasMain,
      ({ hasMain, words }) => hasMain && [...words].some((word) => matchesPattern(entry, word, 'i')),
      ({ path }) => !isPutAside(path),
      ({ path, name }) => baseName(path) === name,
    ],
    'Grade one of them by name.',
    (one, other) => one.text === other.text,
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
  return files.map(({ name, path, text }) => ({
    name,
    path,
    text: pieces(text)
      .map((piece) => (piece.kind === 'literal' ? unify(piece.text) : piece.text))
      .join(''),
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
