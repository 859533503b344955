import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { type CheckResult, type Result, type Status, totalsOf } from '../../harness/core/result.ts';
import { FolderMarks } from '../../harness/marks/folder-marks.ts';
import type { Mark, Marks } from '../../harness/marks/mark.ts';

export const ASSIGNMENT = 'sample';

export function check(id: string, status: Status, maxScore: number, rest: Partial<CheckResult> = {}): CheckResult {
  return { id, title: id, status, score: status === 'passed' ? maxScore : 0, maxScore, message: '', ...rest };
}

export function resultOf(checks: CheckResult[], rest: Partial<Result> = {}): Result {
  const totals = totalsOf(checks);
  return { format: 1, assignment: ASSIGNMENT, ...totals, checks, notes: [], isolation: 'none', runs: [], ...rest };
}

export function mark(rest: Partial<Mark> = {}): Mark {
  const at = '2020-01-01T00:00:00.000Z';
  return { student: 's1', check: 'flowchart', score: 12, comment: '', fingerprint: 'v1', at, ...rest };
}

export function marksOf(...marks: Mark[]): Marks {
  return { format: 1, assignment: ASSIGNMENT, marks };
}

export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'gradewright-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The marks of a folder, once these files are merged in. */
export async function readMarks(dir: string, imports: string[] = []): Promise<Marks> {
  const marks = new FolderMarks(dir, ASSIGNMENT);
  await marks.takeIn(imports);
  return marks.current;
}
