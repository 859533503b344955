import type { Result } from '../core/result.ts';
import { forStudent } from '../report/student-view.ts';
import { renderText } from '../report/text.ts';

export function feedbackOf(result: Result, title: string, showsHidden?: boolean): string {
  return renderText(forStudent(result, { showsHidden }), { title, colour: false, everyCause: true });
}
