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
