/** A marker's change to a copy of a student's code. The work is graded with it, and a deduction comes off. */
import { applyPatch, structuredPatch } from 'diff';
import { sourceTextOf } from './notebook.ts';
import { type CheckResult, FIX_CHECK, type FileChange, type Fix, type Result, totalsOf } from './result.ts';
import type { Submission, SubmittedFile } from './submission.ts';

const CONTEXT_LINES = 2;

/** Nothing where the text is the same. */
export function changeTo(before: SubmittedFile, after: string): FileChange | undefined {
  const file = before.path;
  const { hunks } = structuredPatch(file, file, ended(sourceTextOf(before)), ended(after), '', '', {
    context: CONTEXT_LINES,
  });
  const lines = hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return lines.length > 0 ? { file, patch: `${lines.join('\n')}\n` } : undefined;
}

/** A copy with the changes made, or nothing if one of them does not fit. */
export function changedCopy(submission: Submission, changes: FileChange[]): Submission | undefined {
  const files = [...submission.files];
  for (const { file, patch } of changes) {
    const at = files.findIndex(({ path }) => path === file);
    const text = files[at] && patched(ended(sourceTextOf(files[at])), patch);
    if (typeof text !== 'string') return undefined;
    files[at] = { path: file, bytes: Buffer.from(text) };
  }
  return { ...submission, files };
}

/** `result` is that of the changed copy. */
export function chargedFor({ changes, deduction, comment }: Fix, result: Result): Result {
  const penalty: CheckResult = {
    id: FIX_CHECK,
    title: 'A fix by your instructor',
    status: 'failed',
    score: -deduction,
    maxScore: 0,
    message: 'Your program needed the change that is shown above.',
  };
  const checks = [...result.checks, ...(deduction > 0 ? [penalty] : [])];
  return { ...result, ...totalsOf(checks), checks, fix: { changes, deduction, comment } };
}

/** A person may have edited the patch, and the library throws at one that is malformed. */
function patched(text: string, patch: string): string | false {
  try {
    return patch.startsWith('@@ ') && applyPatch(text, patch);
  } catch {
    return false;
  }
}

/** A last line with no end would count as changed by any line that is put after it. */
function ended(text: string): string {
  return text.endsWith('\n') ? text : `${text}\n`;
}
