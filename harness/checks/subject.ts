import type { Answers } from '../core/answers.ts';
import type { Submission } from '../core/submission.ts';
import type { Program, ProgramSpec } from '../languages/program.ts';

/** The submission that is being graded, with one of its programs. */
export interface Subject {
  submission: Submission;
  program: Program;
  spec: ProgramSpec;
  /** The result's notes, which a check may add to. */
  notes: string[];
  answers: Answers;
  /** Does some work once for this submission, however many checks ask. */
  once<Made>(key: string, work: () => Made): Made;
}
