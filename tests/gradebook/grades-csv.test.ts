import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { type CheckResult, type Result, totalsOf } from '../../harness/core/result.ts';
import { gradesCsv } from '../../harness/gradebook/grades-csv.ts';

function resultOf(scores: Record<string, number>): Result {
  const checks = Object.entries(scores).map(
    ([id, score]): CheckResult => ({ id, title: id, status: 'failed', score, maxScore: 5, message: '' }),
  );
  return { format: 1, assignment: 'sample', ...totalsOf(checks), checks, notes: [], isolation: 'none', runs: [] };
}

test('has a column per group, and negative numbers stay numbers', () => {
  const csv = gradesCsv([
    { student: { id: '1', name: 'One, Student', late: true }, result: resultOf({ 'a.x': 1.1, 'a.y': 2.2, style: -1 }) },
    { student: { id: '2', name: 'Student Two', late: false }, result: resultOf({ 'a.x': 5 }) },
  ]);
  expect(csv.split('\n')).toEqual([
    'id,name,late,score,maxScore,pending,a,style',
    '1,"One, Student",true,2.3,15,0,3.3,-1',
    '2,Student Two,false,5,5,0,5,',
    '',
  ]);
});

test.each([
  ['=1+1', "'=1+1"],
  ['\t@SUM(A1)', "' @SUM(A1)"],
  ['One;-1+1', "One;'-1+1"],
  ['One\r\n\x1b[31m', 'One ␛[31m'],
])('%j stays text', (name, cell) => {
  const csv = gradesCsv([{ student: { id: name, name, late: false }, result: resultOf({}) }]);
  expect(parse(csv)[1]?.slice(0, 2)).toEqual([cell, cell]);
});
