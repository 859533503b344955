import { setTimeout as sleep } from 'node:timers/promises';
import { GradewrightError } from '../core/errors.ts';
import { fingerprintOf, type Submission } from '../core/submission.ts';
import { readSubmission } from '../intake/read-submission.ts';
import { tell } from './terminal.ts';

const POLL_MILLISECONDS = 300;

/** Runs until Ctrl-C. It compares content, because editors save in too many ways for file events to be trusted. */
export async function onEverySave(path: string, grade: (submission: Submission) => Promise<unknown>): Promise<never> {
  for (let graded = ''; ; await sleep(POLL_MILLISECONDS)) {
    // A file is missing for a moment while some editors save it.
    const submission = await readSubmission(path).catch((error: unknown) =>
      error instanceof GradewrightError ? undefined : Promise.reject(error),
    );
    if (!submission || fingerprintOf(submission) === graded) continue;
    graded = fingerprintOf(submission);
    if (process.stdout.isTTY) console.clear();
    await grade(submission).catch((error: unknown) =>
      error instanceof GradewrightError ? tell(error.message) : Promise.reject(error),
    );
    tell('\nWatching for changes. Press Ctrl-C to stop.');
  }
}
