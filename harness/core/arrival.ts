/** What an export or a sheet says about when some work came in. Times are as `readWallTime` gives them. */
export interface Arrival {
  /** The LMS calls it late. */
  isFlagged: boolean;
  at?: number;
  /** How long after the LMS's own due time, in milliseconds. */
  lateBy?: number;
  /** The LMS's due time for this student, where it shows one: an extension, or one of its overrides. */
  due?: number;
  /** The LMS gave this student a due time that cannot be read, so only it can say whether they were late. */
  hasUnreadDue?: boolean;
}

/** What an LMS can say of lateness. */
export interface LatenessRules {
  /** Where it says so: a flag on each late upload, the time of each upload, or both in its sheet. */
  source: 'flags' | 'times' | 'sheet' | 'nowhere';
  /** Why a policy has no times to go by, and what to do about it. */
  noTimes: string;
  /** For an instructor whose policy takes points off. */
  caution?: string;
  /** Why a policy's due time would change nothing, if that is so. */
  whyDueIsIdle?(due: number, arrivals: Arrival[]): string | undefined;
}

export const GIVE_DAYS_BY_HAND = "give each late student's days in `daysLate`.";
