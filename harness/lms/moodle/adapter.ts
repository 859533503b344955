import { GIVE_DAYS_BY_HAND } from '../../core/arrival.ts';
import type { ReturnFile } from '../../core/submission.ts';
import { tidyName } from '../../sheets/names.ts';
import type { Lms } from '../adapter.ts';
import type { Claim } from '../claim.ts';
import { moodleClaims } from './export.ts';
import { arrivalIn, whyDueIsIdle } from './lateness.ts';
import { isLocked, moodleLayout, splitParticipant, worksheetWarnings } from './sheet.ts';

export const moodle: Lms = {
  name: 'moodle',
  title: 'Moodle',
  export: {
    claims: moodleClaims,
    ids: 'person or team',
    groupName: (name) => tidyName(name.replace(/&(amp;)?|amp;|[<>"`|':\\/]/g, '').replaceAll('_', ' ')),
  },
  sheet: {
    recognise: moodleLayout,
    isForOneAssignment: true,
    splitId: splitParticipant,
    stripsHtml: true,
    isLocked,
    skips: ['above maximum', 'zero'],
    arrivalIn,
    warnings: worksheetWarnings,
  },
  lateness: {
    source: 'sheet',
    noTimes: `Moodle's export has no times. Add --gradebook with this assignment's grading worksheet, or ${GIVE_DAYS_BY_HAND}`,
    whyDueIsIdle,
  },
  feedback: {
    fileFor: (claims) => {
      const { name, id, item, fileName } = claims.find(({ role }) => role === 'work') ?? (claims[0] as Claim);
      return fileInFolder(name, id, fileName === undefined ? item.name.split('_assignsubmission_')[1] : undefined);
    },
    fileForStudent: ({ name, id }) => fileInFolder(name, id),
    whyNoFile: 'Moodle takes no file back for students who are in no group',
  },
};

/**
 * The number is a participant's or a team's, by the assignment and the version of Moodle. The Moodle that gave it reads
 * it back the same way. It takes nothing back for the students who are in no team, whose folder has no number.
 */
function fileInFolder(name: string, id: string, ending: string = 'file_'): ReturnFile | undefined {
  if (!/^\d+$/.test(id)) return undefined;
  // Moodle looks for the number after the first underscore.
  const folder = `${name.replace(/[_/\\\p{Cc}]/gu, ' ')}_${id}_assignsubmission_${ending}`;
  return { path: `${folder}/feedback.txt`, form: 'text' };
}
