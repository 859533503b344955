import type { LmsName } from '../core/submission.ts';
import type { Lms } from './adapter.ts';
import { blackboard } from './blackboard/adapter.ts';
import { brightspace } from './brightspace/adapter.ts';
import { canvas } from './canvas/adapter.ts';
import { plainFolder } from './folder/adapter.ts';
import { moodle } from './moodle/adapter.ts';

/** Canvas comes last and so loses ties: its patterns are the loosest, and fit some names of the others. */
export const LMSES: Lms[] = [moodle, blackboard, brightspace, canvas];

export function lmsNamed(name: LmsName): Lms {
  return LMSES.find((lms) => lms.name === name) ?? plainFolder;
}
