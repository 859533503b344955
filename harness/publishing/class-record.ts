/** What a graded folder keeps, so that it can be published again without the export. */
import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readSealed, writeSealed } from '../core/cache.ts';
import { GradewrightError } from '../core/errors.ts';
import { HELD, MEMORY } from '../core/output-folder.ts';
import type { GradedWork, Result } from '../core/result.ts';
import type { LmsName, ReturnFile, Student } from '../core/submission.ts';
import type { FillHistory } from '../gradebook/plan-grades.ts';
import type { ClassFinding } from '../report/html/page-data.ts';
import { upgradedResult } from './stored-result.ts';

const RECORD = '.cache/class.record';
const RUNS = '.cache/runs';
export const FILL_HISTORY = `${MEMORY}/gradebook.history`;

/** A copy of one of the instructor's files, in base64. */
export interface KeptFile {
  path: string;
  content: string;
}

export interface ClassRecord {
  format: 1;
  /** Each run keeps its work apart, so that one that is stopped spoils nothing of the last. Release e197966 did not. */
  run?: string;
  /** Its work is from two runs of that release, so it is good only for its options. */
  wasMixed?: boolean;
  /** `answered` has the ids of the questions that the assignment file answers. */
  assignment: { name: string; title: string; file: string; answered?: string[] };
  /** As `ClassGrader` gave them. `setting` is its digest. */
  grading: { setting: string; needed: string[] };
  lms: LmsName;
  /** The command line that grades the class again. */
  command: string;
  students: { student: Student; returnFile?: ReturnFile }[];
  gradebook?: KeptFile & { column?: string; scale?: boolean };
  roster?: KeptFile;
  policy?: KeptFile;
  /** Whether the feedback has the details of hidden checks. */
  showsHidden?: boolean;
  /** From the last `grade explore --class`. */
  findings?: ClassFinding[];
  /** From the run that graded it. */
  warnings: string[];
}

type KeptRun = Pick<ClassRecord, 'run'>;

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
  if (record && !isMixed(out, record)) return record;
  throw new GradewrightError(
    existsSync(join(out, 'results'))
      ? `${out} was not graded to the end, has lost its .cache, or is from an older Gradewright. Run its \`grade class\` command again. Its marks are kept.`
      : `${out} is not a graded folder. Make one with \`grade class EXPORT -a NAME --out ${out}\`.`,
  );
}

/** Release e197966 wrote over the work of its last run as it went. The results that it cached show how they were graded. */
function isMixed(out: string, { run, wasMixed, students, grading }: ClassRecord): boolean {
  if (wasMixed) return true;
  return (
    run === undefined &&
    students.some(({ student }) => {
      const cached = read<{ key: string; result: Result; settled?: object }>(
        join(out, '.cache', `${student.id}.result`),
      );
      // That release cached no `settled`.
      if (!cached || cached.settled || cached.key.includes(grading.setting)) return false;
      return isDeepStrictEqual(upgradedResult(cached.result), findWork(out, {}, student.id)?.result);
    })
  );
}

/** A later run's name sorts later. */
export function newRunName(): string {
  return `${Date.now()}-${randomUUID().slice(0, 8)}`;
}

/** Gives what removes all that earlier runs have left, for when this one is published. */
export function startRun(out: string, { run = '' }: KeptRun): () => void {
  const last = findRecord(out);
  // This run writes over the cached results that show it, and may be stopped too.
  if (last && isMixed(out, last)) writeRecord(out, { ...last, wasMixed: true });
  const within = (folder: string): string[] => namesIn(join(out, folder)).map((name) => join(out, folder, name));
  const left = [...within(RUNS), ...within(HELD), ...within('.cache').filter((path) => path.endsWith('.work'))];
  mkdirSync(join(out, RUNS, run), { recursive: true });
  return () => {
    for (const path of left) rmSync(path, { recursive: true, force: true });
  };
}

/** Whether a run has started since this one, and has not been published. */
export function hasLaterRun(out: string, { run = '' }: KeptRun): boolean {
  return namesIn(join(out, RUNS)).some((name) => name > run);
}

export function namesIn(folder: string, only?: 'files'): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries.filter((entry) => !only || entry.isFile()).map(({ name }) => name);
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
export function keepWork(out: string, record: KeptRun, work: GradedWork): void {
  const files = work.submission.files.map(({ path, bytes }) => keptFile(path, Buffer.from(bytes)));
  write(workPath(out, record, work.student.id), { ...work, submission: { ...work.submission, files } });
}

export function keptWork(out: string, record: KeptRun, studentId: string): GradedWork {
  const work = findWork(out, record, studentId);
  if (work) return work;
  throw new GradewrightError(`${workPath(out, record, studentId)} is missing or damaged. Run \`grade class\` again.`);
}

export function findWork(out: string, record: KeptRun, studentId: string): GradedWork | undefined {
  const work = read<GradedWork & { submission: { files: KeptFile[] } }>(workPath(out, record, studentId));
  if (!work) return undefined;
  const files = (work.submission.files as KeptFile[]).map((file) => ({ path: file.path, bytes: bytesOf(file) }));
  return { ...work, result: upgradedResult(work.result), submission: { ...work.submission, files } };
}

export function readFillHistory(out: string): FillHistory {
  return new Map(read<[string, number[]][]>(join(out, FILL_HISTORY)));
}

export function writeFillHistory(out: string, history: FillHistory): void {
  write(join(out, FILL_HISTORY), [...history]);
}

function workPath(out: string, { run }: KeptRun, studentId: string): string {
  return join(out, run ? join(RUNS, run) : '.cache', `${studentId}.work`);
}

function read<Value>(path: string): Value | undefined {
  const bytes = readSealed(path);
  return bytes && JSON.parse(bytes.toString());
}

function write(path: string, value: unknown): void {
  writeSealed(path, Buffer.from(JSON.stringify(value)));
}
