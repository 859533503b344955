import * as z from 'zod';
import { whitespaceSchema } from '../matching/whitespace.ts';

export const CHECK_ID = /^[\w-]+(\.[\w-]+)?$/;

export const pathSchema = z.string().min(1);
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
  whitespace: whitespaceSchema.optional(),
});

export type CommonFields = z.infer<typeof commonFields>;
