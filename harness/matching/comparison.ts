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

export const compareSchema = z
  .strictObject({
    input: z
      .enum(['interactive', 'batch'])
      .describe('With batch, all input is given at once, and when it is read does not matter.'),
    tolerance: z.number().min(0).describe('For printed and returned fractions, absolute or relative.'),
    output: z
      .enum(['whole', 'included'])
      .describe('With included, the expected text may stand anywhere in the output. It implies batch.'),
  })
  .partial();

/** All that says when two outputs are the same. */
export type Comparison = Whitespace & z.infer<typeof compareSchema>;
