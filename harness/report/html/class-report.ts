import { readBytes } from '../../core/files.ts';
import { runtimeFile } from '../../core/installation.ts';
import type { OutputFolder } from '../../core/output-folder.ts';
import type { Marks } from '../../marks/mark.ts';
import type { Lateness } from '../../marks/policy.ts';
import { collectAttachments } from './attachments.ts';
import type { MarkedWork } from './graded-work.ts';
import { indexPage, type Overview } from './index-page.ts';
import { evidenceFor, queueEntries } from './queue-entries.ts';
import { queuePage } from './queue-page.ts';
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
import { sourceView } from './source-view.ts';
import { studentPage } from './student-page.ts';
import { type StudentSummary, Summariser } from './summary.ts';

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
  readonly #written = new Set<string>();

  constructor(dir: OutputFolder, options: ClassReportOptions) {
    this.#dir = dir;
    this.#options = options;
  }

  /** It takes the place of what was added for that student before. */
  add(work: MarkedWork, lateness?: Lateness): void {
    const { id } = work.student;
    const attachments = collectAttachments(id, work.result, work.submission);
    const source = sourceView(work.submission);
    const queue = queueEntries(work);
    for (const attachment of attachments.values()) this.#write(attachment);
    this.#write({ path: studentPagePath(id), content: studentPage(work, this.#options.title, attachments, source) });
    if (queue.length > 0) {
      const evidence = evidenceFor(work, queue, attachments, source);
      this.#write({ path: evidencePath(id), content: dataScript('gradewrightEvidence', evidence) });
    }
    this.#students.set(id, this.#summariser.summarise(work, queue, lateness));
  }

  finish({ marks, ...overview }: Overview & { marks: Marks }): void {
    const { title, command } = this.#options;
    const collator = new Intl.Collator('en', { numeric: true });
    const students = [...this.#students.values()].sort(
      ({ student: a }, { student: b }) => collator.compare(a.name, b.name) || (a.id < b.id ? -1 : 1),
    );
    const classData = { marks, students: students.map(({ student }) => student.id), command };
    this.#write({ path: SCRIPT, content: readBytes(runtimeFile('report.js')) });
    this.#write({ path: STYLESHEET, content: readBytes(runtimeFile('report.css')) });
    this.#write({ path: CLASS_DATA, content: dataScript('gradewrightClass', classData) });
    this.#write({ path: QUEUE_PAGE, content: queuePage(title, students, overview.questions) });
    this.#write({ path: INDEX_PAGE, content: indexPage(title, students, overview) });
  }

  /** Removes the pages of students who were not added. */
  removeLeftovers(): void {
    removeLeftovers(this.#dir, this.#written);
  }

  #write({ path, content }: ReportFile): void {
    this.#dir.write(path, content);
    this.#written.add(path);
  }
}
