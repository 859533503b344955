import { OutputFolder } from '../../harness/core/output-folder.ts';
import type { GradedWork, RunRecord } from '../../harness/core/result.ts';
import type { SubmittedFile } from '../../harness/core/submission.ts';
import { applyMarks } from '../../harness/marks/apply.ts';
import type { Marks } from '../../harness/marks/mark.ts';
import { ClassReport } from '../../harness/report/html/class-report.ts';
import { check, marksOf, resultOf } from '../marks/made-up.ts';

export const COMMAND = 'grade class submissions.zip -a sample --out graded';

const SOURCE = 'public class Game {\n  public static void main(String[] args) {\n    int bet = 30;\n  }\n}\n';
const ROUND: RunRecord = {
  title: 'A round with a bet of 30',
  conversation: [{ output: 'You have $100.\nYour bet: ', input: '30' }, { output: 'Rolled 3 and 4.\nYou have $70.\n' }],
  dice: [[3, 4]],
  filesBefore: { 'users.txt': 'one@example.com,100\n' },
  filesAfter: { 'users.txt': 'one@example.com,70\n' },
};

export function file(path: string, text: string): SubmittedFile {
  return { path, bytes: Buffer.from(text, 'latin1') };
}

function flowChart(): string {
  const drawing = '100 200 200 50 re 100 60 200 50 re 200 200 m 200 110 l S';
  return `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 400 300]/Contents 4 0 R>> endobj
4 0 obj <</Length ${drawing.length}>> stream\n${drawing}\nendstream endobj
trailer <</Root 1 0 R>>\n%%EOF\n`;
}

/** Scores 5 with a wrong payout and 105 without, and has two checks to review. */
export function work(id: string, name: string, paysWrongly = false): GradedWork {
  const wrong = paysWrongly && {
    message: 'The balance after a win is wrong.',
    hint: 'Add the bet when the player wins.',
    difference: { before: ['Your bet: «30»'], expected: 'You have $130.', actual: 'You have $70.' },
    source: [{ file: 'Game.java', line: 3, text: 'int bet = 30;' }],
  };
  const status = paysWrongly ? 'failed' : 'passed';
  const checks = [
    check('login', 'passed', 5, { title: 'A user can log in' }),
    check('bet.seven', status, 50, { title: 'A 7 wins', runs: [0], ...wrong }),
    check('bet.eleven', status, 50, { title: 'An 11 wins', ...wrong }),
    check('comments', 'review', 10, { title: 'Comments', message: 'Read the comments.', suggested: 8 }),
    check('flowchart', 'review', 15, { title: 'Flow chart', message: 'Judge the chart.', attachments: ['chart.pdf'] }),
  ];
  const files = [file('Game.java', `// By ${id}\n${SOURCE}`), file('chart.pdf', flowChart())];
  return {
    student: { id, name, late: false },
    fingerprint: 'v1',
    result: resultOf(checks, { runs: [ROUND], notes: ['The package line was ignored.'] }),
    submission: { name: `${id}.zip`, files, notes: [] },
  };
}

export function unreadableWork(id: string, name: string): GradedWork {
  const problem = 'work.rar is a RAR archive, which cannot be opened.';
  const readable = work(id, name);
  const checks = readable.result.checks.map((each) => check(each.id, 'review', each.maxScore, { message: problem }));
  const submission = { name: 'work.rar', files: [], notes: [], problem };
  return { ...readable, result: resultOf(checks, { problem }), submission };
}

export function smallClass(): GradedWork[] {
  return [work('s1', 'Student One'), work('s2', 'Student Two', true), work('s3', 'Student Three', true)];
}

export function writeReport(dir: string, works: GradedWork[], marks: Marks = marksOf()): void {
  const report = new ClassReport(new OutputFolder(dir), { title: 'Sample Game', command: COMMAND });
  const warnings: string[] = [];
  for (const each of works) {
    const marked = applyMarks(each.result, marks, each.student.id, each.fingerprint);
    warnings.push(...marked.returned.map(({ why }) => why), ...marked.warnings);
    const returned = marked.returned.map(({ check }) => check);
    report.add({ ...each, result: marked.result, unmarked: each.result, returned });
  }
  report.finish({ marks, warnings, questions: [], findings: [], downloads: [] });
  report.removeLeftovers();
}
