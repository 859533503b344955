import type { VNode } from 'preact';
import type { StudentLink } from '../../report/html/page-data.ts';
import { fromRoot } from '../hooks/context.ts';

export function StudentName({ student: { name, url } }: { student: StudentLink }): VNode {
  return (
    <a href={fromRoot(url)}>
      <bdi>{name}</bdi>
    </a>
  );
}

/** A list, since names have commas of their own. */
export function People({ students, most = Infinity }: { students: StudentLink[]; most?: number }): VNode {
  return (
    <ul class="people">
      {students.slice(0, most).map((student) => (
        <li key={student.id}>
          <StudentName student={student} />
        </li>
      ))}
      {students.length > most && <li>{students.length - most} more</li>}
    </ul>
  );
}
