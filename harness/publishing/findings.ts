import { FolderMarks } from '../marks/folder-marks.ts';
import type { ClassFinding } from '../report/html/page-data.ts';
import { type ClassRecord, keptWork, readRecord, writeRecord } from './class-record.ts';
import { Publisher } from './publisher.ts';

/** Puts them on the class page, in place of the last ones. A desk that is open follows the record. */
export function publishFindings(out: string, { run }: ClassRecord, findings: ClassFinding[]): void {
  const current = readRecord(out);
  // The class may have been graded again while it was explored.
  if (current.run !== run || findings.length + (current.findings?.length ?? 0) === 0) return;
  const record = { ...current, findings };
  const publisher = new Publisher(out, record);
  const marks = new FolderMarks(out, record.assignment.name).current;
  publisher.publishAsOne(() => {
    for (const { student } of record.students) publisher.add(keptWork(out, record, student.id), marks);
    publisher.finish(marks);
  });
  writeRecord(out, record);
}
