import { GradewrightError, reasonOf } from '../core/errors.ts';
import { groupBy } from '../core/remember.ts';
import type { LmsName, ReturnFile, Student, Submission } from '../core/submission.ts';
import { kindOf } from '../intake/file-kinds.ts';
import { compareText, type Item } from '../intake/item.ts';
import { LIMITS } from '../intake/limits.ts';
import { namedItem } from '../intake/named-item.ts';
import { openZip } from '../intake/open-zip.ts';
import type { Lms } from './adapter.ts';
import type { Claim } from './claim.ts';
import { loadStudent } from './load-student.ts';
import { recogniseExport } from './recognise-export.ts';
import { withSafeIds } from './student-ids.ts';

export interface ClassEntry {
  student: Student;
  returnFile?: ReturnFile;
  /** Their entries in the export, as they came. */
  claims: Claim[];
  /** Reads the work afresh on each call, and never throws. */
  load(): Promise<Submission>;
}

export interface ClassExport {
  lms: LmsName;
  /** Sorted by id. */
  entries: ClassEntry[];
  /** What belongs to no student. A folder stands for all that it holds. A reason is a clause: "it is …". */
  ignored: { path: string; reason: string }[];
  close(): void;
}

interface Source {
  items: Item[];
  close(): void;
}

/** Lists the students in an LMS export or a plain folder, zipped or not. Their work is read only on `load`. */
export async function openExport(path: string): Promise<ClassExport> {
  const item = await namedItem(path);
  let source: Source | undefined;
  try {
    source = await openSource(path, item);
    const { lms, claims, ignored } = await recogniseExport(source.items, item.name);
    if (claims.length === 0) throw new Error('it holds no submissions');
    return { lms: lms.name, entries: entriesOf(claims, lms), ignored, close: source.close };
  } catch (error) {
    source?.close();
    throw new GradewrightError(`Cannot read ${path}: ${reasonOf(error)}.`);
  }
}

async function openSource(path: string, item: Item): Promise<Source> {
  if (item.kind === 'skipped') throw new Error(`it is ${item.what}`);
  if (item.kind === 'folder') return { items: await item.list(), close: () => undefined };
  if (['tar', 'archive'].includes(kindOf(item.name)))
    throw new Error('a class must be a .zip or a folder; unpack it and name the folder');
  if (kindOf(item.name) === 'source') throw new Error('it is one program, not a zip or a folder of submissions');
  return openZip(path, LIMITS.exportEntries);
}

function entriesOf(claims: Claim[], lms: Lms): ClassEntry[] {
  // The name counts as well as the id, so that a misread id can split a student but never merge two.
  const groups = [...groupBy(claims, (claim) => `${claim.id}/${claim.name}`).values()];
  const students = groups.map((group): Student => {
    const { id, name } = group[0] as Claim;
    return { id, name, late: group.some((claim) => claim.late) };
  });
  return withSafeIds(students)
    .map(
      (student, index): ClassEntry => ({
        student,
        returnFile: lms.feedback?.fileFor(groups[index] ?? []),
        claims: groups[index] ?? [],
        load: () => loadStudent(student.name, groups[index] ?? [], lms.export),
      }),
    )
    .sort((left, right) => compareText(left.student.id, right.student.id));
}
