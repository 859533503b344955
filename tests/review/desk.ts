/** A small class that is really graded, and a real `grade review` on it. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { grade } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const SQUARES = [3, 5, 12];
const ASSIGNMENT = `format: 1
name: lab
title: Squares
entry: lab
language: python
compare: { wording: free }
checks:
  - { id: run.a, points: 10, transcript: a.transcript }
  - { id: run.b, points: 10, transcript: b.transcript }
  - { id: run.c, points: 10, transcript: c.transcript }
  - { id: chart, title: Flow chart, points: 15, manual: Judge the arrows., file: "*.pdf" }
`;
export const RIGHT = 'n = int(input("n? "))\nprint("Square:", n * n)\n';
export const WRONG = 'n = int(input("n? "))\nprint("Square:", n * 2)\n';
export const CHATTY = 'n = int(input("n? "))\nprint("<b>lucky</b>", n * 7 + 1)\nprint("Square:", n * n)\n';

/** Students 1, 2 and so on hand in these programs through Canvas, each with a flow chart. */
export async function gradedClass(programs: string[], assignment = ASSIGNMENT) {
  const transcripts = SQUARES.map((n, at) => [
    `lab/${'abc'[at]}.transcript`,
    `format: 1\n---\nn? «${n}»\nThe square is ${n * n}\n`,
  ]);
  const uploads = programs.map((program, at) => [
    `no${'abcdefghij'[at]}student_${at + 1}_9${at}_work.zip`,
    zipOf({ 'lab.py': program, 'chart.pdf': '%PDF-1.4\n' }),
  ]);
  const rows = programs.map((_, at) => `"No${'abcdefghij'[at]}, Student",${at + 1},A,`);
  const cwd = folderOf({
    'lab/assignment.yaml': assignment,
    ...Object.fromEntries(transcripts),
    'export.zip': zipOf(Object.fromEntries(uploads)),
    'sheet.csv': ['Student,ID,Section,Squares (7)', ...rows, ''].join('\n'),
  });
  const regrade = (...more: string[]) => grade(['class', 'export.zip', '-a', 'lab', '--out', 'out', ...more], { cwd });
  expect(await regrade('--gradebook', 'sheet.csv')).toMatchObject({ exitCode: 0 });
  const read = (path: string): string => readFileSync(join(cwd, 'out', path), 'utf8');
  const sheet = (): string[] =>
    read('gradebook.csv')
      .trim()
      .split('\n')
      .slice(1)
      .map((row) => row.split(',').at(-1));
  return { cwd, read, regrade, sheet, marks: () => JSON.parse(read('marks.json')).marks };
}

export async function startDesk(cwd: string, ...more: string[]) {
  const server = grade(['review', 'out', '--no-open', ...more], { cwd });
  onTestFinished(async () => {
    server.kill();
    await server;
  });
  const { value: address } = await createInterface({ input: server.stdout })[Symbol.asyncIterator]().next();
  if (!address) throw new Error((await server).stderr);
  const post = (name: string, body: object, headers = {}) =>
    fetch(`${address}api/${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  const give = async (mark: object, seen = {}) =>
    (await post('change', { version: 0, seen, marks: { format: 1, assignment: 'lab', marks: [mark] } })).json();
  return { address: address as string, server, post, give };
}

export function soon(read: () => unknown) {
  return expect.poll(read, { timeout: 60_000 });
}
