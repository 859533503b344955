/** A course folder on disk, with `grade class` run in this process, which is much cheaper than starting it. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { parse } from '../../harness/commands/arguments.ts';
import { GradewrightError } from '../../harness/core/errors.ts';
import { edited } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

export const DOUBLES = 'print(2 * int(input()))\n';
export const LAB = 'format: 1\nname: lab\nlanguage: python\nentry: main\nchecks:\n';
export const CASE = '  - { id: c, points: 10, cases: cases }\n';
export const DESIGN = '  - { id: design, points: 10, manual: Judge it }\n';

/** What it printed to stdout, or its refusal. */
export async function gradeIn(cwd: string, ...args: string[]): Promise<string> {
  const printed: string[] = [];
  const before = process.cwd();
  const spies = [
    vi.spyOn(process.stdout, 'write').mockImplementation((text) => printed.push(String(text)) > 0),
    vi.spyOn(process.stderr, 'write').mockReturnValue(true),
  ];
  process.chdir(cwd);
  try {
    await parse(args);
    return printed.join('');
  } catch (error) {
    if (error instanceof GradewrightError) return `Refused: ${error.message}`;
    throw error;
  } finally {
    process.chdir(before);
    for (const spy of spies) spy.mockRestore();
  }
}

export function courseAt(cwd: string, out = 'out') {
  const read = (path: string) => readFileSync(join(cwd, path), 'utf8');
  const write = (path: string, text: string | Uint8Array) => {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  };
  return {
    cwd,
    read,
    write,
    edit: (path: string, find: string, replace: string) => write(path, edited(read(path), find, replace)),
    run: (...more: string[]) => gradeIn(cwd, 'class', 'work', '--out', out, ...more),
    result: (id = 'ann') => JSON.parse(read(`${out}/results/${id}.json`)),
    marks: () => JSON.parse(read(`${out}/marks.json`)).marks,
  };
}

/** Ann's program doubles, as the one case expects. */
export function courseOf(checks: string, files = {}) {
  const lab = { 'lab/assignment.yaml': LAB + checks, 'lab/cases/1.in': '3\n', 'lab/cases/1.out': '6\n' };
  return courseAt(folderOf({ ...lab, 'work/ann/main.py': DOUBLES, ...files }));
}

export function marksFile(marks: object[], rest = {}) {
  return JSON.stringify({
    format: 1,
    assignment: 'lab',
    marks: marks.map((mark) => ({ student: 'ann', ...mark })),
    ...rest,
  });
}
