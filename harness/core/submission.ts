import { createHash } from 'node:crypto';

export interface SubmittedFile {
  /** Relative, with `/` between its parts and no `..`. */
  path: string;
  bytes: Uint8Array;
  /** It is the instructor's, and not the student's. */
  isProvided?: boolean;
}

/** One student's work, held in memory so that the originals are never touched. */
export interface Submission {
  /** The file, folder or zip as its owner would name it, for messages. */
  name: string;
  files: SubmittedFile[];
  /** Set when one file was named: it is the program, and `files` adds the sources beside it. */
  entry?: string;
  notes: string[];
  /** Why the work cannot be read, as a sentence that names the file and the cause. */
  problem?: string;
  /** When it was handed in, as `readWallTime` gives it, if the export says. */
  submittedAt?: number;
}

export type LmsName = 'canvas' | 'moodle' | 'blackboard' | 'brightspace' | 'folder';

export interface Student {
  /** The LMS's own id where it has one. Unique in the class, and safe as a file name on every system. */
  id: string;
  name: string;
  late: boolean;
}

/** The file that takes a student's feedback back through their LMS. */
export interface ReturnFile {
  path: string;
  form: 'text' | 'zip' | { lineComment: string };
}

/** Changes when the work does, and when we unpack it otherwise. */
export function fingerprintOf({ files, problem }: Pick<Submission, 'files' | 'problem'>): string {
  const hash = createHash('sha256').update(problem ?? '');
  for (const { path, bytes } of files) hash.update(`\0${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex').slice(0, 24);
}

export function submissionOfTexts(name: string, texts: Record<string, string>): Submission {
  const files = Object.entries(texts).map(([path, text]) => ({ path, bytes: Buffer.from(text) }));
  return { name, files, notes: [] };
}
