import type { Check } from '../assignment/schema.ts';
import type { Submission } from '../core/submission.ts';
import { baseName, matchesPattern } from '../run/program.ts';
import type { Verdict } from './verdict.ts';

export function checkManually({ files, entry }: Submission, { manual = '', file }: Check): Verdict {
  if (!file) return { status: 'review', message: manual };
  const attachments = files
    .filter(({ path, bytes }) => bytes.length > 0 && matchesPattern(file, baseName(path), 'i'))
    .map(({ path }) => path);
  if (attachments.length > 0) return { status: 'review', message: manual, attachments };
  const hint = entry
    ? 'Only one file was graded. Grade the whole folder or zip to have the others counted.'
    : undefined;
  return { status: 'failed', message: `The submission has no file ${file}.`, hint };
}
