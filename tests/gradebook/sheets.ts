import { openGradebook } from '../../harness/gradebook/open-gradebook.ts';
import type { GradedStudent } from '../../harness/gradebook/plan-grades.ts';
import { fileOf } from '../support/zips.ts';

export interface Filled {
  bytes: Buffer;
  text: string;
  filled: number;
  warnings: string;
}

export function graded(id: string, name: string, score: number, pending: number = 0): GradedStudent {
  return { student: { id, name, late: false }, result: { score, maxScore: 150, pending } };
}

export function fillSheet(sheet: string | Uint8Array, rows: GradedStudent[], column?: string): Filled {
  const options = { assignmentNames: ['dice-game', 'Dice Game'], column };
  const { bytes, filled, warnings } = openGradebook(fileOf('sheet.csv', sheet), options).fill(rows);
  return { bytes: Buffer.from(bytes), text: Buffer.from(bytes).toString(), filled, warnings: warnings.join('\n') };
}

/** A Canvas sheet with these marks for students 101, 102 and so on. */
export function canvasSheet(...marks: string[]): string {
  const names = ['One', 'Two', 'Three', 'Four', 'Five', 'Six'];
  return [
    'Student,ID,SIS Login ID,Section,Quiz (7),Project 2: Dice Game (1234),Dice Game Current Score',
    ',,,,,Manual Posting,',
    '    Points Possible,,,,10.00,150.00,(read only)',
    ...marks.map((mark, index) => `"${names[index]}, Student",${101 + index},s${index + 1},Été,9.50,${mark},95.00`),
    '"Student, Test",999,test,Été,,,',
    '',
  ].join('\n');
}
