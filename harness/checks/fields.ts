import * as z from 'zod';
import { compareSchema, whitespaceSchema } from '../matching/comparison.ts';

export const CHECK_ID = /^[\w-]+(\.[\w-]+)?$/;

export const pathSchema = z.string().min(1);
export const innerPathSchema = z.string().regex(/^(?!.*\.\.)[^/\\][^\\]*$/, 'expected a path inside the folder');
export const pointsSchema = z.number().min(0);
export const wordSchema = z.union([z.string(), z.number(), z.boolean()], 'expected text').transform(String);
export const lineSchema = wordSchema.refine((text) => !/[\r\n]/.test(text), 'one input is one line');

/** What every check may have, whatever its kind. */
export const commonFields = z.strictObject({
  id: z.string().regex(CHECK_ID, 'expected group or group.case, in letters, digits and hyphens'),
  title: z.string().optional(),
  points: pointsSchema,
  hint: z.string().optional().describe('Shown when the check fails.'),
  hidden: z.boolean().optional().describe('Left out of the kit. Students see only its score.'),
  needs: z.array(z.string()).optional().describe('Earlier checks. If one fails, this one is skipped.'),
  extraCredit: z
    .boolean()
    .optional()
    .describe("Its points count when it passes, and are not in the assignment's total."),
  entry: z.string().min(1).optional().describe("The program that it checks, in place of the assignment's own."),
  whitespace: whitespaceSchema.optional(),
  compare: compareSchema.optional(),
});

export type CommonFields = z.infer<typeof commonFields>;

export const partialCreditSchema = z
  .boolean()
  .optional()
  .describe('Gives a share of the points for each call or example that passes.');

export const weightsSchema = z
  .record(z.string(), pointsSchema)
  .optional()
  .describe('How much each test counts, by its name. A test that is not listed counts 1.');
