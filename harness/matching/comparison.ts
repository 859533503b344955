import * as z from 'zod';

const rule = z.enum(['ignore', 'exact']);
export const whitespaceSchema = z
  .strictObject({
    lineEnds: rule.describe('CRLF against LF. Ignored by default.'),
    trailingSpaces: rule.describe('Spaces at the end of a line or a prompt. Ignored by default.'),
    finalNewline: rule.describe('Newlines at the very end. Ignored by default.'),
    blankLines: rule.describe('Empty lines. Exact by default.'),
    spacing: z.enum(['exact', 'collapse', 'ignore']).describe('Spaces and tabs within a line. Exact by default.'),
    letterCase: rule.describe('Upper against lower case. Exact by default.'),
  })
  .partial();

export type Whitespace = z.infer<typeof whitespaceSchema>;

const pieces = z.array(
  z.union([z.string().regex(/\S/, 'expected text'), z.number()], 'expected text').transform(String),
);

/** For where the grader takes the wrong part of an output for the answer. */
export const wordingOverridesSchema = z
  .strictObject({
    answers: pieces.describe('With free wording: pieces of the expected output that are answers.'),
    free: pieces.describe('With free wording: pieces of the expected output that are not.'),
  })
  .partial();

export type WordingOverrides = z.infer<typeof wordingOverridesSchema>;

export const compareSchema = z
  .strictObject({
    wording: z
      .enum(['exact', 'free'])
      .describe("With free, only the answers must be right. The words are the student's own."),
    nearMiss: z
      .number()
      .min(0)
      .max(1)
      .describe('The share of the points kept when the answers are right, and only wording or spacing is not.'),
    ...wordingOverridesSchema.shape,
    input: z
      .enum(['interactive', 'batch'])
      .describe('With batch, all input is given at once, and when it is read does not matter.'),
    tolerance: z.number().min(0).describe('For printed and returned fractions, absolute or relative.'),
    output: z
      .enum(['whole', 'included'])
      .describe(
        'With included, the expected text may stand anywhere in the output, in whole words and numbers. It implies batch.',
      ),
  })
  .partial();

/** All that says when two outputs are the same. */
export type Comparison = Whitespace & z.infer<typeof compareSchema>;
