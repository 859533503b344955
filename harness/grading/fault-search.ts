/** The search for calls that show a planted fault. It is built on grading, so it is handed in from above. */
import type { Assignment } from '../assignment/load.ts';
import type { ShowingCall } from '../checks/kind.ts';
import type { Submission } from '../core/submission.ts';
import type { Runner } from '../languages/runner.ts';
import type { SmallFault } from '../syntax/small-faults.ts';

export interface FaultsToShow {
  assignment: Assignment;
  runner: Runner;
  entry: string;
  solution: Submission;
  faults: SmallFault[];
}

export const faultSearch = {
  find: (_wanted: FaultsToShow): Promise<Map<SmallFault, ShowingCall>> =>
    Promise.reject(new Error('wiring.ts has not been imported')),
};
