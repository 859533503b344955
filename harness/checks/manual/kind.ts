import * as z from 'zod';
import { baseName, matchesPattern } from '../../core/paths.ts';
import type { Submission } from '../../core/submission.ts';
import type { Verdict } from '../../core/verdict.ts';
import { defineKind } from '../kind.ts';

export const manualKind = defineKind({
  name: 'manual',
  fields: {
    manual: z.string().describe('What a person is to judge.'),
    file: z
      .string()
      .optional()
      .describe('A file that the manual check needs, such as *.pdf. Without it the check fails.'),
  },
  judges: 'paperwork',
  load: ({ manual, file }) => [{ judgeFiles: (submission) => checkManually(submission, manual, file) }],
});

function checkManually({ files, entry }: Submission, manual: string, file: string | undefined): Verdict {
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
