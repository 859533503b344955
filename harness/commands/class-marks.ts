/** Around a run of `grade class`, the marks are told what they were given against. */
import { remembered } from '../core/remember.ts';
import type { GradedWork } from '../core/result.ts';
import { fingerprintOf } from '../core/submission.ts';
import { fingerprintFor } from '../grading/fingerprint.ts';
import { firstFingerprint } from '../lms/first-fingerprint.ts';
import type { ClassExport } from '../lms/open-export.ts';
import type { FolderMarks } from '../marks/folder-marks.ts';
import { lacksStamp, stamped } from '../marks/stamp.ts';
import { type ClassRecord, findRecord, findWork, keptWork } from '../publishing/class-record.ts';
import { earlierStandings } from '../publishing/earlier-run.ts';
import { PointsHistory } from '../publishing/points-history.ts';
import type { Publisher } from '../publishing/publisher.ts';

/** It comes before any grading, as the run may change all that a mark rests on. */
export async function stampFromLastRun(marks: FolderMarks, out: string, source: ClassExport): Promise<void> {
  const [record, history] = [findRecord(out), new PointsHistory(out)];
  const ids = new Set(source.entries.map(({ student }) => student.id));
  const standingsOf = remembered((student) => earlierStandings(out, record, student));
  const renewed = await renewedFingerprints(marks, out, record, source);
  await marks.amend((mark, { comments }) => {
    const fingerprint = renewed.get(`${mark.student} ${mark.fingerprint}`);
    const known = lacksStamp(mark) && ids.has(mark.student) ? standingsOf(mark.student)(mark.check) : undefined;
    // The last run may have known the work by either fingerprint.
    const underOld = stamped(history.dated(mark), known, comments);
    return fingerprint ? stamped({ ...underOld, fingerprint }, known, comments) : underOld;
  });
}

/** For the marks of which the last run knew nothing. */
export async function stampFromThisRun(
  marks: FolderMarks,
  out: string,
  record: Pick<ClassRecord, 'run'>,
  publisher: Publisher,
): Promise<void> {
  const workOf = remembered((id): GradedWork => {
    const work = keptWork(out, record, id);
    return { ...work, submission: { ...work.submission, files: [] } };
  });
  await marks.amend((mark, { comments }) =>
    lacksStamp(mark) && publisher.rowOf(mark.student)
      ? stamped(mark, publisher.standingOf(workOf(mark.student), mark.check), comments)
      : mark,
  );
}

/** An earlier release gave a mark one digest, of the files as it unpacked them. This gives today's fingerprint for each. */
async function renewedFingerprints(
  marks: FolderMarks,
  out: string,
  record: ClassRecord | undefined,
  { entries, lms }: ClassExport,
): Promise<Map<string, string>> {
  const early = marks.current.marks.filter(
    ({ score, fingerprint }) => score !== null && fingerprint?.includes('-') === false,
  );
  const students = new Set(early.map(({ student }) => student));
  const renewed = new Map<string, string>();
  for (const { student, claims, load } of entries.filter((entry) => students.has(entry.student.id))) {
    const submission = await load();
    const [unpacked, now] = [fingerprintOf(submission), await fingerprintFor(submission, claims)];
    renewed.set(`${student.id} ${unpacked}`, now);
    // The first release overlooked some files, so its digest proves nothing where a later one saw other work.
    const seen = record && findWork(out, record, student.id)?.fingerprint;
    if (seen === undefined || seen.startsWith(unpacked))
      renewed.set(`${student.id} ${await firstFingerprint(student.name, claims, lms)}`, now);
  }
  return renewed;
}
