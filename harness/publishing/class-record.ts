/** What a graded folder keeps, so that it can be published again without the export. */
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readSealed, writeSealed } from '../core/cache.ts';
import { GradewrightError } from '../core/errors.ts';
import type { GradedWork } from '../core/result.ts';
import type { Lms, ReturnFile, Student } from '../core/submission.ts';
import type { FillHistory } from '../gradebook/plan-marks.ts';

const RECORD = '.cache/class.record';
const FILLED = '.cache/gradebook.history';

/** A copy of one of the instructor's files, in base64. */
export interface KeptFile {
  path: string;
  content: string;
}

export interface ClassRecord {
  format: 1;
  assignment: { name: string; title: string; file: string };
  /** As `ClassGrader` gave them. */
  grading: { setting: string; needed: string[] };
  lms: Lms;
  /** The command line that grades the class again. */
  command: string;
  students: { student: Student; returnFile?: ReturnFile }[];
  gradebook?: KeptFile & { column?: string; scale?: boolean };
  roster?: KeptFile;
  policy?: KeptFile;
  /** From the run that graded it. */
  warnings: string[];
}

export function keptFile(path: string, content: Buffer): KeptFile {
  return { path, content: content.toString('base64') };
}

export function bytesOf({ content }: KeptFile): Buffer {
  return Buffer.from(content, 'base64');
}

export function findRecord(out: string): ClassRecord | undefined {
  const record = read<ClassRecord>(join(out, RECORD));
  return record?.format === 1 ? record : undefined;
}

export function readRecord(out: string): ClassRecord {
  const record = findRecord(out);
  if (record) return record;
  throw new GradewrightError(
    existsSync(join(out, 'results'))
      ? `${out} was not graded to the end, or by an older Gradewright. Run its \`grade class\` command again. Its marks are kept.`
      : `${out} is not a graded folder. Make one with \`grade class EXPORT -a NAME --out ${out}\`.`,
  );
}

export function writeRecord(out: string, record: ClassRecord): void {
  write(join(out, RECORD), record);
}

/** Changes whenever the class is graded again. */
export function recordStamp(out: string): string {
  const stats = existsSync(join(out, RECORD)) ? statSync(join(out, RECORD), { bigint: true }) : undefined;
  return `${stats?.ino} ${stats?.mtimeNs}`;
}

/** As the grader left it, before any mark or penalty. */
export function keepWork(out: string, work: GradedWork): void {
  const files = work.submission.files.map(({ path, bytes }) => keptFile(path, Buffer.from(bytes)));
  write(workPath(out, work.student.id), { ...work, submission: { ...work.submission, files } });
}

export function keptWork(out: string, studentId: string): GradedWork {
  const work = read<GradedWork & { submission: { files: KeptFile[] } }>(workPath(out, studentId));
  if (!work)
    throw new GradewrightError(`${workPath(out, studentId)} is missing or damaged. Run \`grade class\` again.`);
  const files = (work.submission.files as KeptFile[]).map((file) => ({ path: file.path, bytes: bytesOf(file) }));
  return { ...work, submission: { ...work.submission, files } };
}

export function readFillHistory(out: string): FillHistory {
  return new Map(read<[string, number[]][]>(join(out, FILLED)));
}

export function writeFillHistory(out: string, history: FillHistory): void {
  write(join(out, FILLED), [...history]);
}

function workPath(out: string, studentId: string): string {
  return join(out, '.cache', `${studentId}.work`);
}

function read<Value>(path: string): Value | undefined {
  const bytes = readSealed(path);
  return bytes && JSON.parse(bytes.toString());
}

function write(path: string, value: unknown): void {
  writeSealed(path, Buffer.from(JSON.stringify(value)));
}
