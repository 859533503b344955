import { groupBy } from '../../core/remember.ts';
import { kindOf } from '../../intake/file-kinds.ts';
import type { Item } from '../../intake/item.ts';
import type { Claim } from '../claim.ts';

// Canvas keeps `_<digits>_` out of students' names, so the first such part is the user id.
const NAMED = '(?<name>[^.]*?)(?<late>_LATE|_late)?_(?<id>[1-9]\\d*)';
const ANONYMOUS = '(?<late>LATE_)?(?<id>anon_[A-Za-z0-9]{5})';
const UPLOAD = '_(?<upload>[1-9]\\d*)_(?<fileName>.+)';
const TEXT = '_(?:text|link)\\.html';
const PATTERNS = [ANONYMOUS + UPLOAD, ANONYMOUS + TEXT, NAMED + UPLOAD, NAMED + TEXT].map(
  (pattern) => new RegExp(`^${pattern}$`, 's'),
);

/** One or two digits only: in `DiceGame-1234567.java` the number is the student's own. */
const RENAME = /(?:-[1-9]\d?|-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})+(?=(?:\.tar)?\.[^.]+$)/i;

export function canvasClaims(items: Item[]): Claim[] {
  const claims = items.flatMap(claimOf);
  const uploads = claims.filter((claim) => claim.role === 'work');
  // Attachment ids are unique. `lab_1_2024_one.zip` and `lab_1_2024_two.zip` are two people in a plain folder.
  const distinct = groupBy(uploads, (claim) => `${claim.id}_${claim.upload}`).size;
  return uploads.length > 0 && distinct <= uploads.length / 2 ? [] : claims;
}

function claimOf(item: Item): Claim[] {
  const parts = PATTERNS.map((pattern) => pattern.exec(item.name)?.groups).find(Boolean);
  if (!parts?.id) return [];
  const student = { item, id: parts.id, name: parts.name || parts.id, late: parts.late !== undefined };
  if (parts.fileName === undefined) return [{ ...student, role: 'text' }];
  return [{ ...student, role: 'work', fileName: parts.fileName, upload: Number(parts.upload) }];
}

/** Canvas adds `-1` or a UUID to a name that the student has uploaded before. The latest upload takes the name. */
export function undoRenames(claims: Claim[]): { claims: Claim[]; notes: string[] } {
  const kept: Claim[] = [];
  const notes: string[] = [];
  for (const [original, versions] of groupBy(claims, (claim) => (claim.fileName ?? '').replace(RENAME, ''))) {
    // `chart-1.png` and `chart-2.png` may be two pages, and keeping both does no harm.
    if (versions.length > 1 && !['source', 'zip', 'tar'].includes(kindOf(original))) {
      kept.push(...versions);
      continue;
    }
    const [latest, ...earlier] = versions.toSorted((left, right) => (right.upload ?? 0) - (left.upload ?? 0));
    if (!latest) continue;
    kept.push({ ...latest, fileName: original });
    if (latest.fileName !== original)
      notes.push(`${latest.fileName} was read as ${original}, without Canvas's suffix.`);
    for (const { fileName } of earlier) notes.push(`${fileName} was left out: ${latest.fileName} was uploaded later.`);
  }
  return { claims: kept, notes };
}
