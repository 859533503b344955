import { statSync } from 'node:fs';
import * as z from 'zod';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { printable } from '../core/printable.ts';
import { entryKey, lineCommentId } from './entries.ts';
import type { LineComment, Marks } from './mark.ts';

const TIME = 'must be a time such as "2030-01-31T14:00:00Z"';
const CHANGES = 'must be a list of changes, each with a "file" and a "patch"';
const VERDICT = 'must be a verdict such as { "status": "failed", "score": 0 }';

const timeSchema = z.union([z.iso.datetime({ offset: true }), z.iso.date()], TIME).optional();

const studentSchema = z.union([z.string().min(1), z.int().transform(String)], 'must be a student id');
const deductionSchema = z.number('must be a number').min(0, 'must be 0 or more').default(0);
const signed = { by: z.string('must be text').optional(), at: timeSchema };

// Strict, because a misspelt field would be dropped when the file is written back.
const markSchema = z.strictObject({
  student: studentSchema,
  check: z.string('must be a check id').min(1, 'must be a check id'),
  score: z.number('must be a number, or null to withdraw the mark').nullable(),
  comment: z.string('must be text').default(''),
  uses: z.array(z.string('must be a comment id'), 'must be a list of comment ids').optional(),
  fingerprint: z.string('must be text').optional(),
  outOf: z.number('must be a number').min(0, 'must be 0 or more').optional(),
  overrode: z
    .strictObject(
      {
        status: z.enum(['passed', 'failed', 'review'], VERDICT),
        score: z.number(VERDICT).optional(),
        assumed: z.boolean(VERDICT).optional(),
      },
      VERDICT,
    )
    .optional(),
  ...signed,
});

const answerSchema = z.strictObject({
  question: z.string("must be a question's id").min(1, "must be a question's id"),
  choice: z.string("must be one of the question's choices"),
  text: z.string('must be text').optional(),
  ...signed,
});
const answersSchema = z.array(answerSchema, 'must be a list of answers').default([]);

const commentSchema = z.strictObject({
  id: z.string('must be text').min(1, 'must be text'),
  text: z.string('must be text'),
  deduction: deductionSchema,
  check: z.string('must be a check id').optional(),
  retired: z.boolean('must be true or false').optional(),
  ...signed,
});
const commentsSchema = z.array(commentSchema, 'must be a list of comments').default([]);

const lineCommentSchema = z.strictObject({
  id: z.string('must be text').optional(),
  student: studentSchema,
  file: z.string("must be a file's path").min(1, "must be a file's path"),
  line: z.int('must be a line number').min(1, 'must be a line number, from 1'),
  text: z.string('must be text'),
  code: z.string('must be text').optional(),
  ...signed,
});
const lineCommentsSchema = z.array(lineCommentSchema, 'must be a list of comments on lines').default([]);

const fixSchema = z.strictObject({
  student: studentSchema,
  changes: z.array(z.strictObject({ file: z.string(CHANGES), patch: z.string(CHANGES) }, CHANGES), CHANGES),
  deduction: deductionSchema,
  comment: z.string('must be text').default(''),
  fingerprint: z.string('must be text').optional(),
  ...signed,
});
const fixesSchema = z.array(fixSchema, 'must be a list of fixes').default([]);

const fileSchema = z.strictObject(
  {
    format: z.literal(1, 'must be 1'),
    assignment: z.string("must be the assignment's name"),
    marks: z.array(markSchema, 'must be a list of marks').optional(),
    replaced: z.array(markSchema, 'must be a list of marks').default([]),
    answers: answersSchema,
    replacedAnswers: answersSchema,
    comments: commentsSchema,
    replacedComments: commentsSchema,
    lineComments: lineCommentsSchema,
    replacedLineComments: lineCommentsSchema,
    fixes: fixesSchema,
    replacedFixes: fixesSchema,
  },
  { error: ({ code }) => (code === 'invalid_type' ? 'it is not a marks file' : undefined) },
);

export function readMarksFile(path: string, assignment: string): Marks {
  // A mark written by hand is as old as its file, however often that file is imported.
  return parseMarks(path, readText(path), assignment, statSync(path).mtime.toISOString());
}

/** `written` dates the entries that have no time. */
export function parseMarks(path: string, text: string, assignment: string, written: string): Marks {
  const refusal = (cause: string): GradewrightError =>
    new GradewrightError(`Cannot use the marks in ${path}: ${printable(cause)}.`);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw refusal(text.trim() === '' ? 'the file is empty' : `it is not valid JSON (${syntaxCause(error, text)})`);
  }
  const format = z.object({ format: z.number() }).safeParse(json).data?.format ?? 1;
  if (format > 1) throw refusal(`they are in format ${format}, which needs a newer Gradewright`);
  const parsed = fileSchema.safeParse(json);
  if (!parsed.success) throw refusal(parsed.error.issues.slice(0, 3).map(describeIssue).join('; '));
  const file = parsed.data;
  if (!file.marks && [file.answers, file.lineComments, file.fixes].every(({ length }) => length === 0))
    throw refusal('"marks" must be a list of marks');
  if (file.assignment !== assignment) throw refusal(`they are for "${file.assignment}", not "${assignment}"`);

  const dated = <Entry extends { at?: string }>(entries: Entry[] = []): (Entry & { at: string })[] =>
    entries.map((entry) => ({ ...entry, at: entry.at ?? written }));
  return {
    ...file,
    marks: dated(file.marks),
    replaced: dated(file.replaced),
    answers: dated(file.answers),
    replacedAnswers: dated(file.replacedAnswers),
    comments: dated(file.comments),
    replacedComments: dated(file.replacedComments),
    lineComments: keptApart(dated(file.lineComments)),
    replacedLineComments: dated(file.replacedLineComments),
    fixes: dated(file.fixes),
    replacedFixes: dated(file.replacedFixes),
  };
}

/** One person may write two comments on a line, and the second must not be taken for a new version of the first. */
function keptApart(comments: LineComment[]): LineComment[] {
  const counts = new Map<string, number>();
  return comments.map((comment) => {
    const count = (counts.get(entryKey(comment)) ?? 0) + 1;
    counts.set(entryKey(comment), count);
    return count > 1 && comment.id === undefined ? { ...comment, id: `${lineCommentId(comment)} ${count}` } : comment;
  });
}

function syntaxCause(error: unknown, text: string): string {
  const onLine = (_: string, position: string): string =>
    `on line ${text.slice(0, Number(position)).split('\n').length}`;
  return reasonOf(error)
    .replace(/(?:in JSON )?at position (\d+).*/, onLine)
    .replace(/\s+/g, ' ');
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const [list, index, field] = issue.path.map(String);
  const entry = index === undefined ? undefined : `entry ${Number(index) + 1} of "${list}"`;
  if (issue.code === 'unrecognized_keys') return `${entry ?? 'the file'} has the unknown field "${issue.keys[0]}"`;
  if (entry) return field ? `"${field}" in ${entry} ${issue.message}` : `${entry} is not ${nounFor(list ?? '')}`;
  return list ? `"${list}" ${issue.message}` : issue.message;
}

function nounFor(list: string): string {
  const nouns = { answers: 'an answer', comments: 'a comment', fixes: 'a fix' };
  return Object.entries(nouns).find(([name]) => list.toLowerCase().endsWith(name))?.[1] ?? 'a mark';
}
