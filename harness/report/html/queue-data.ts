import type { ClassQuestion } from '../../marks/class-questions.ts';
import { shownQuestion } from './overview-data.ts';
import type { QueueData } from './page-data.ts';
import { evidencePath, studentLink, urlOf } from './report-files.ts';
import type { StudentSummary } from './summary.ts';

/** By check and then by student, so that a person judges one kind of thing at a time. */
export function queueData(students: StudentSummary[], questions: ClassQuestion[]): QueueData {
  const items = students
    .flatMap(({ student, section, queue }, rank) => queue.map((entry) => ({ student, section, rank, ...entry })))
    .sort((a, b) => a.position - b.position)
    .map(({ student, section, rank, target, title, cause }) => {
      const { name: studentName, url: pageUrl } = studentLink(student);
      return {
        ...target,
        cause,
        title,
        section,
        rank,
        studentName,
        pageUrl,
        evidenceUrl: urlOf(evidencePath(student.id)),
      };
    });
  return { kind: 'queue', items, questions: questions.filter(({ choice }) => !choice).map(shownQuestion) };
}
