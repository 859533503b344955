import * as z from 'zod';
import { baseName, matchesPattern } from '../../core/paths.ts';
import type { Submission } from '../../core/submission.ts';
import type { Verdict } from '../../core/verdict.ts';
import { defineKind } from '../kind.ts';

const DOCUMENT = /\.(pdf|png|jpe?g|gif|heic|webp|bmp|svg|docx?|odt|pptx|drawio)$/i;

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
  runs: 'nothing',
  load: ({ manual, file }) => [{ judgeWork: ({ submission }) => checkManually(submission, manual, file) }],
});

function checkManually({ files, entry }: Submission, manual: string, file: string | undefined): Verdict {
  if (!file) return { status: 'review', message: manual, forMarker: true };
  const paths = files.filter(({ bytes }) => bytes.length > 0).map(({ path }) => path);
  const attachments = paths.filter((path) => matchesPattern(file, baseName(path), 'i'));
  if (attachments.length > 0) return { status: 'review', message: manual, attachments, forMarker: true };
  // Whether a picture will do for a PDF is for a person to say.
  const others = DOCUMENT.test(file) ? paths.filter((path) => DOCUMENT.test(path)) : [];
  const instead = `${manual}\nThe submission has no file ${file}, but it has ${others.join(', ')}.`;
  if (others.length > 0) return { status: 'review', message: instead, attachments: others, forMarker: true };
  const hint = entry
    ? 'Only one file was graded. Grade the whole folder or zip to have the others counted.'
    : undefined;
  return { status: 'failed', message: `The submission has no file ${file}.`, hint };
}
