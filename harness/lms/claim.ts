import type { Item } from '../intake/item.ts';

/** What the name of one top-level entry of an export says about it. */
export interface Claim {
  item: Item;
  id: string;
  name: string;
  /** `text` is typed into the LMS, or a link. A `receipt` is the LMS's own record of an attempt. */
  role: 'work' | 'text' | 'receipt';
  /** The name that the student gave it. Absent for a folder that the LMS made, whose contents are the work. */
  fileName?: string;
  late?: boolean;
  attempt?: UploadAttempt;
  /** Canvas's attachment id, which grows with each upload. */
  upload?: number;
}

export interface UploadAttempt {
  label: string;
  /** Larger is later. Absent when the date cannot be read. */
  order?: number;
  /** As `readWallTime` gives it. */
  time?: number;
}
