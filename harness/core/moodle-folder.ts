import type { ReturnFile } from './submission.ts';

/**
 * The number is a participant's or a team's, by the assignment and the version of Moodle. The Moodle that gave it reads
 * it back the same way. It takes nothing back for the students who are in no team, whose folder has no number.
 */
export function moodleReturnFile(name: string, id: string, ending: string = 'file_'): ReturnFile | undefined {
  if (!/^\d+$/.test(id)) return undefined;
  // Moodle looks for the number after the first underscore.
  const folder = `${name.replace(/[_/\\\p{Cc}]/gu, ' ')}_${id}_assignsubmission_${ending}`;
  return { path: `${folder}/feedback.txt`, form: 'text' };
}
