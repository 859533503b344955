import { groupBy } from '../core/remember.ts';
import type { Submission } from '../core/submission.ts';
import { assembleSubmission } from '../intake/assemble-submission.ts';
import { kindOf } from '../intake/file-kinds.ts';
import { compareText, type Item } from '../intake/item.ts';
import type { ExportRules } from './adapter.ts';
import type { Claim } from './claim.ts';

/** Reads the work in one student's entries. Never throws. */
export async function loadStudent(name: string, claims: Claim[], rules: ExportRules): Promise<Submission> {
  const attempts = [...groupBy(claims, (claim) => claim.attempt?.label ?? '').values()];
  if (attempts.length > 1 && claims.some((claim) => claim.attempt?.order === undefined)) {
    const dates = attempts.map(labelOf).join('; ');
    const problem = `${name} made several attempts, and their dates do not show which is the latest: ${dates}. Remove the others from the export.`;
    return { name, files: [], notes: [], problem };
  }
  const [latest = [], ...earlier] = attempts.sort((left, right) => orderOf(right) - orderOf(left));
  const submission = { ...(await loadAttempt(name, latest, earlier, rules)), submittedAt: latest[0]?.attempt?.time };
  if (!rules.uploadsAddUp || earlier.length === 0 || !isOnlyPaperwork(submission)) return submission;

  // A README may follow the program.
  const before = await loadStudent(name, earlier.flat(), rules);
  const kept = before.files.filter(({ path }) => submission.files.every((added) => added.path !== path));
  const note = `The upload of ${labelOf(latest)} has no program, so it was added to the one before, whose time counts.`;
  const files = [...kept, ...submission.files].sort((left, right) => compareText(left.path, right.path));
  return { ...before, files, notes: [...before.notes, note] };
}

function isOnlyPaperwork({ files }: Submission): boolean {
  const isPaper = (path: string): boolean =>
    ['document', 'picture'].includes(kindOf(path)) || (kindOf(path) === 'other' && /readme|\.(txt|md)$/i.test(path));
  return files.length > 0 && files.every(({ path }) => isPaper(path));
}

async function loadAttempt(name: string, latest: Claim[], earlier: Claim[][], rules: ExportRules): Promise<Submission> {
  const uploads = latest.filter((claim) => claim.role === 'work');
  const work = rules.tidyUploads?.(uploads) ?? { claims: uploads, notes: [] };
  const submission = await assembleSubmission(name, () => itemsOf(work.claims));
  const notes = [...earlier.map((attempt) => earlierNote(attempt, latest)), ...work.notes, ...submission.notes];

  const texts = latest.filter((claim) => claim.role === 'text');
  if (uploads.length > 0) {
    notes.push(...texts.map(({ item }) => `${item.name} was left out: it is a text entry or a link, not a file.`));
    return { ...submission, notes };
  }
  const problem =
    texts.length > 0
      ? `${namesOf(texts)} is a text entry or a link, and no file came with it. Upload the program as a file.`
      : `The attempt of ${labelOf(latest)} has no files, only the receipt ${namesOf(latest)}.`;
  return { ...submission, notes, problem };
}

function labelOf(attempt: Claim[]): string {
  return attempt[0]?.attempt?.label ?? '';
}

function orderOf(attempt: Claim[]): number {
  return attempt[0]?.attempt?.order ?? 0;
}

function namesOf(claims: Claim[]): string {
  return claims.map((claim) => claim.fileName ?? claim.item.name).join(', ');
}

function earlierNote(attempt: Claim[], latest: Claim[]): string {
  const files = attempt.flatMap((claim) => claim.fileName ?? []).join(', ');
  return `The attempt of ${labelOf(attempt)}${files && ` (${files})`} was left out: the latest, of ${labelOf(latest)}, counts.`;
}

async function itemsOf(claims: Claim[]): Promise<Item[]> {
  const lists = claims.map(async ({ item, fileName }): Promise<Item[]> => {
    if (fileName === undefined) return item.kind === 'folder' ? item.list() : [item];
    // With the LMS's prefix gone, what is left of a name could be `..`.
    return [{ ...item, name: /^\.*$/.test(fileName) ? 'unnamed' : fileName }];
  });
  return (await Promise.all(lists)).flat();
}
