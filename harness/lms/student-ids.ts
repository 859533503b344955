import { createHash } from 'node:crypto';
import { groupBy } from '../core/remember.ts';
import type { Student } from '../core/submission.ts';

const UNSAFE_CHARACTERS = /[<>:"/\\|?*\p{C}]|^[. ]|[. ]$/gu;
const WINDOWS_DEVICE = /^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))/i;
/** At four bytes a character, this leaves room for suffixes in a 255-byte file name. */
const MAX_CHARACTERS = 50;

/**
 * Makes each id a file name that is safe and distinct on every disk. A changed id gets a suffix, so that it cannot
 * be taken for another student's. The suffix depends on that student alone, and so is the same on every run.
 */
export function withSafeIds(students: Student[]): Student[] {
  const namesakes = groupBy(students, (student) => onDisk(student.id));
  return students.map((student) => {
    const cleaned = [...student.id].slice(0, MAX_CHARACTERS).join('').replace(UNSAFE_CHARACTERS, '_');
    const safe = cleaned.replace(WINDOWS_DEVICE, '_');
    const looksChanged = /~[0-9a-f]{8}$/i.test(safe);
    if (safe === student.id && !looksChanged && namesakes.get(onDisk(safe))?.length === 1) return student;
    const digest = createHash('sha256')
      .update(JSON.stringify([student.id, student.name]))
      .digest('hex');
    return { ...student, id: `${safe}~${digest.slice(0, 8)}` };
  });
}

/** macOS and Windows ignore case, and macOS also how an accent is encoded. */
function onDisk(id: string): string {
  return id.normalize('NFD').toLowerCase().toUpperCase();
}
