import { readBytes } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import type { OutputFolder } from '../../core/output-folder.ts';
import { versionOf } from '../../marks/entries.ts';
import type { Mark, Marks } from '../../marks/mark.ts';
import type { Lateness } from '../../marks/policy.ts';
import { collectAttachments } from './attachments.ts';
import type { MarkedWork } from './graded-work.ts';
import { renderPage } from './layout.ts';
import { type Overview, overviewData } from './overview-data.ts';
import type { ClassData, PageData } from './page-data.ts';
import { queueData } from './queue-data.ts';
import { queueEntries } from './queue-entries.ts';
import {
  CLASS_DATA,
  dataScript,
  evidencePath,
  INDEX_PAGE,
  QUEUE_PAGE,
  type ReportFile,
  removeLeftovers,
  SCRIPT,
  STYLESHEET,
  studentPagePath,
} from './report-files.ts';
import { type StudentSummary, Summariser } from './summary.ts';
import { workData } from './work-data.ts';

interface ClassReportOptions {
  title: string;
  /** The command line that grades this class again. */
  command: string;
}

/** The HTML report of a class, written a student at a time so that memory does not grow with their work. */
export class ClassReport {
  readonly #dir: OutputFolder;
  readonly #options: ClassReportOptions;
  readonly #summariser = new Summariser();
  readonly #students = new Map<string, StudentSummary>();
  readonly #titles = new Map<string, string>();
  readonly #written = new Set<string>();

  constructor(dir: OutputFolder, options: ClassReportOptions) {
    this.#dir = dir;
    this.#options = options;
  }

  /** It takes the place of what was added for that student before. */
  add(work: MarkedWork, lateness?: Lateness): void {
    const { id } = work.student;
    const attachments = collectAttachments(id, work.result, work.submission);
    const data = workData(work, attachments);
    const queue = queueEntries(work);
    for (const attachment of attachments.values()) this.#write(attachment);
    this.#writePage(studentPagePath(id), work.student.name, data);
    if (queue.length > 0) this.#write({ path: evidencePath(id), content: dataScript('gradewrightEvidence', data) });
    for (const check of work.unmarked.checks) if (check.title !== check.id) this.#titles.set(check.id, check.title);
    this.#students.set(id, this.#summariser.summarise(work, queue, lateness));
  }

  #returnedAmong({ marks }: Marks): string[] {
    const isBack = ({ student, check }: Mark): boolean =>
      this.#students.get(student)?.queue.some(({ state, target }) => state === 'stale' && target.check === check) ??
      false;
    return marks.filter(isBack).map(versionOf);
  }

  classData(marks: Marks): ClassData {
    const names = this.#inOrder().map(({ student }): [string, string] => [student.id, student.name || student.id]);
    const returned = this.#returnedAmong(marks);
    return { marks, returned, names, titles: [...this.#titles].sort(), command: this.#options.command };
  }

  finish({ marks, ...overview }: Overview & { marks: Marks }): void {
    const students = this.#inOrder();
    this.#write({ path: SCRIPT, content: readBytes(runtimeFile('report.js')) });
    this.#write({ path: STYLESHEET, content: readBytes(runtimeFile('report.css')) });
    this.#write({ path: CLASS_DATA, content: dataScript('gradewrightClass', this.classData(marks)) });
    this.#writePage(QUEUE_PAGE, 'Review queue', queueData(students, overview.questions));
    this.#writePage(INDEX_PAGE, 'Class report', overviewData(students, overview));
  }

  /** Removes the pages of students who were not added. */
  removeLeftovers(): void {
    removeLeftovers(this.#dir, this.#written);
  }

  #inOrder(): StudentSummary[] {
    const collator = new Intl.Collator('en', { numeric: true });
    return [...this.#students.values()].sort(
      ({ student: a }, { student: b }) => collator.compare(a.name, b.name) || (a.id < b.id ? -1 : 1),
    );
  }

  #writePage(path: string, heading: string, data: PageData): void {
    this.#write({ path, content: renderPage({ data, heading, classTitle: this.#options.title }) });
  }

  #write({ path, content }: ReportFile): void {
    this.#dir.write(path, content);
    this.#written.add(path);
  }
}
