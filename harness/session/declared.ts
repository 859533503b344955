import * as z from 'zod';

/** What a test that was written for Gradescope says of how it is graded. */
export const declaredSchema = z.strictObject({
  weight: z.number().optional(),
  visibility: z.string().optional(),
  number: z.string().optional(),
  /** Its name for students. */
  label: z.string().optional(),
  /** What is shown in place of why it failed. */
  errorText: z.string().optional(),
  /** It only feeds a leaderboard. */
  isUngraded: z.boolean().optional(),
});

export type DeclaredGrading = z.infer<typeof declaredSchema>;
