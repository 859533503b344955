import type { Arrival, LatenessRules } from '../core/arrival.ts';
import type { LmsName, ReturnFile, Student } from '../core/submission.ts';
import type { Item } from '../intake/item.ts';
import type { SheetLayout } from '../sheets/layout.ts';
import type { Row } from '../sheets/table.ts';
import type { Claim } from './claim.ts';

/** All that the harness knows about one LMS. docs/architecture.md says how to add one. */
export interface Lms {
  name: LmsName;
  title: string;
  export: ExportRules;
  sheet: SheetRules;
  lateness: LatenessRules;
  /** Given where it takes a zip of feedback back. */
  feedback?: FeedbackRules;
}

export interface ExportRules {
  /** What the names at the top of an export say. An entry that does not fit gives nothing. */
  claims(items: Item[]): Claim[];
  /** Corrects them, once the export is known to be this LMS's. */
  confirm?(claims: Claim[]): Promise<Claim[]>;
  /** Gives the uploads of one attempt the names that the student chose. */
  tidyUploads?(claims: Claim[]): { claims: Claim[]; notes: string[] };
  /** A later upload adds to the earlier ones, and does not replace them. */
  uploadsAddUp?: boolean;
  /**
   * What a submission's id stands for: a user's `name`, a `member` of the group that handed it in, a `number` that is
   * in no roster, or such a number of a `person or team`.
   */
  ids?: 'name' | 'member' | 'number' | 'person or team';
  /** What is left of a group's name in the export. */
  groupName?(name: string): string;
}

export interface SheetRules {
  /** Its layout, if this is the header row of one of this LMS's sheets. */
  recognise(header: Row, body: Row[]): SheetLayout | undefined;
  /** The sheet is for one assignment, and never names it. */
  isForOneAssignment?: boolean;
  /** Its ids are not those of the export, so a student who is not found by id is looked for by name. */
  hasOtherIds?: boolean;
  /** An id counts only beside the very same name. */
  needsSameName?: boolean;
  /** The columns of names are left out of what is uploaded. */
  dropsNames?: boolean;
  /** Splits a cell of its first column of ids into the id and the word before it. */
  splitId?(cell: string): { id: string; word: string };
  /** The students of an export, under the ids and names that the sheet would have for them. */
  asListed?(students: Student[], listed: { hasId(id: string): boolean; names: string[]; hasNames: boolean }): Student[];
  /** A row that has a name, and is nobody's. */
  isTestStudent?(name: string): boolean;
  /** Its cells of comments come without their tags. */
  stripsHtml?: boolean;
  isLocked?(sheet: SheetLayout, row: Row): boolean;
  /** The grades that an upload leaves out. */
  skips?: ('above maximum' | 'zero')[];
  arrivalIn?(sheet: SheetLayout, row: Row): Arrival | undefined;
  /** What to know before uploading it. */
  warnings?(sheet: SheetLayout, filled: number, edited: Row[]): string[];
}

export interface FeedbackRules {
  fileFor(claims: Claim[]): ReturnFile | undefined;
  /** The same in a graded folder of release e197966, which kept only the students. */
  fileForStudent?(student: Student): ReturnFile | undefined;
  /** Completes "Not in feedback.zip, as …". */
  whyNoFile?: string;
  /** For an instructor who uploads grades too. */
  caution?: string;
}
