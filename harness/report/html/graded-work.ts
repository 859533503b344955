import type { GradedWork, Result } from '../../core/result.ts';

/** Its `result` has the marks in it. */
export interface MarkedWork extends GradedWork {
  unmarked: Result;
  /** The ids of the checks whose marks are back in the queue. */
  returned: string[];
  section?: string;
}
