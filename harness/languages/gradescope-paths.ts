/** Gives tests that were written for Gradescope the folders that they have there. */
import { decodeLines } from '../core/decode.ts';
import type { Submission, SubmittedFile } from '../core/submission.ts';
import type { FileContents } from '../sandbox/scratch.ts';
import type { RunRequest } from '../session/session.ts';
import type { ProgramSpec } from './program.ts';

/** Stands for /autograder, in the program's folder. */
export const AUTOGRADER = './.autograder';

const ROOT = /(?<![\w./])\/autograder(\/source)?(?![\w.-])/g;
const LOOKS_THERE = /\/autograder\b|\bcheck_submitted_files\b|\bSUBMISSION_BASE\b/;
const MAX_FILES = 300;

export function looksIntoAutograder({ instructorCode, provided }: ProgramSpec): boolean {
  const isTelling = ({ bytes }: SubmittedFile): boolean => Buffer.from(bytes).includes('/autograder');
  return LOOKS_THERE.test(instructorCode) || provided.some(isTelling);
}

/** The source folder is where the tests and the program run, as it is on Gradescope. */
function relocated(text: string): string {
  return text.replace(ROOT, (_, source) => (source ? `${AUTOGRADER}/..` : AUTOGRADER));
}

export function relocatedFile(file: SubmittedFile): SubmittedFile {
  const text = decodeLines(file.bytes);
  return relocated(text) === text ? file : { ...file, bytes: Buffer.from(relocated(text)) };
}

/** A run of tests, with the files as they were handed in. One that there is no room for is there, and empty. */
export function inAutograder(request: RunRequest, { files }: Submission, { limits }: ProgramSpec): RunRequest {
  if (!request.tests) return request;
  let room = Math.min(limits.fileMegabytes, limits.diskMegabytes / 4) * 2 ** 20;
  const handedIn: FileContents = { '.autograder/results/.keep': '' };
  const shallowFirst = files.toSorted((a, b) => a.path.split('/').length - b.path.split('/').length);
  for (const { path, bytes, isProvided } of shallowFirst.slice(0, MAX_FILES)) {
    if (isProvided) continue;
    handedIn[`.autograder/submission/${path}`] = bytes.length < room ? bytes : '';
    if (bytes.length < room) room -= bytes.length;
  }
  const texts = Object.entries(request.tests.files).map(([path, text]) => [path, relocated(text)]);
  return {
    ...request,
    files: { ...request.files, ...handedIn },
    tests: { ...request.tests, files: Object.fromEntries(texts) },
  };
}
