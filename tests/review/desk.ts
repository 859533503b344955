/** A small class that is really graded, and a real `grade review` on it. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { expect, onTestFinished } from 'vitest';
import { browserOf } from '../html/visit.ts';
import { grade } from '../support/cli.ts';
import { folderOf, zipOf } from '../support/zips.ts';

const SQUARES = [3, 5, 12];
export const ASSIGNMENT = `format: 1
name: lab
title: Squares
entry: lab
language: python
compare: { wording: free }
checks:
  - { id: run.a, points: 10, transcript: a.transcript }
  - { id: run.b, points: 10, transcript: b.transcript }
  - { id: run.c, points: 10, transcript: c.transcript }
  - { id: chart, title: Flow chart, points: 15, manual: Judge the arrows., file: "chart.*" }
`;
/** A browser takes far longer over a PDF. */
const PICTURE: Record<string, string> = { 'chart.gif': 'GIF89a' };
export const DAMAGED_PDF = { chart: { 'chart.pdf': '%PDF-1.4\n' } };
export const RIGHT = 'n = int(input("n? "))\nprint("Square:", n * n)\n';
export const WRONG = 'n = int(input("n? "))\nprint("Square:", n * 2)\n';
export const CHATTY = 'n = int(input("n? "))\nprint("<b>lucky</b>", n * 7 + 1)\nprint("Square:", n * n)\n';

/** Students 1, 2 and so on hand in these programs through Canvas, each with a flow chart. */
export async function gradedClass(programs: string[], assignment = ASSIGNMENT, { files = {}, chart = PICTURE } = {}) {
  const transcripts = SQUARES.map((n, at) => [
    `lab/${'abc'[at]}.transcript`,
    `format: 1\n---\nn? «${n}»\nThe square is ${n * n}\n`,
  ]);
  const exportOf = (handedIn: string[]) =>
    zipOf(
      Object.fromEntries(
        handedIn.map((program, at) => [
          `no${'abcdefghij'[at]}student_${at + 1}_9${at}_work.zip`,
          zipOf({ 'lab.py': program, ...chart }),
        ]),
      ),
    );
  const rows = programs.map((_, at) => `"No${'abcdefghij'[at]}, Student",${at + 1},Lab ${'AB'[at % 2]},`);
  const cwd = folderOf({
    'lab/assignment.yaml': assignment,
    ...Object.fromEntries(transcripts),
    'export.zip': exportOf(programs),
    ...files,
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
  const file = () => (existsSync(join(cwd, 'out/marks.json')) ? JSON.parse(read('marks.json')) : { marks: [] });
  const resubmit = (handedIn: string[]) => {
    writeFileSync(join(cwd, 'export.zip'), exportOf(handedIn));
    return regrade();
  };
  return { cwd, read, regrade, resubmit, sheet, file, marks: () => file().marks };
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

/** A desk on a new class, and the way to open its pages as one marker or another. */
export async function atDesk(...described: Parameters<typeof gradedClass>) {
  const graded = await gradedClass(...described);
  let desk = await startDesk(graded.cwd);
  const { address } = desk;
  const browsers = new Map();
  const open = async (path: string, marker = 'Ann') => {
    if (!browsers.has(marker)) browsers.set(marker, await browserOf(marker));
    const page = await browsers.get(marker).newPage();
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.stack));
    onTestFinished(() => expect(errors).toEqual([]));
    await page.goto(desk.address + path);
    return page;
  };
  const stop = async () => {
    desk.server.kill('SIGKILL');
    await desk.server;
  };
  const start = async (...more: string[]) => {
    desk = await startDesk(graded.cwd, ...more);
    return desk.address;
  };
  return { ...graded, address, give: desk.give, open, stop, start };
}

export function soon(read: () => unknown) {
  return expect.poll(read, { timeout: 60_000 });
}

/** Keeps a page from hearing news, as a slow link would. What it sends still gets through. */
export async function deafen(page) {
  const { edition, published } = await page.evaluate(() => window.gradewrightClass.desk);
  await page.route('**/api/news', (route) =>
    route.fulfill({ json: { version: route.request().postDataJSON().version, edition, published, regrading: 0 } }),
  );
}

/** The check `notes` comes first in the queue, and the grader suggests a score for work with `HALF_NOTED` in it. */
export const WITH_SUGGESTIONS = ASSIGNMENT.replace(
  '  - { id: chart',
  '  - { id: notes, title: Notes, points: 13, source: methods-described }\n  - { id: chart',
);
export const HALF_NOTED = `def square(n):
    """Takes a number n, and returns its square."""
    return n * n


def ask(prompt):
    return int(input(prompt))


print("Square:", square(ask("n? ")))
`;
