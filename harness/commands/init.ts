import { join } from 'node:path';
import { ASSIGNMENT_FILE } from '../assignment/load.ts';
import { assignmentFrom, exampleAssignment } from '../authoring/scaffold.ts';
import { writeTree } from '../core/tree.ts';
import { languageFor } from '../languages/registry.ts';
import { commandLine, say } from './terminal.ts';

export async function init({ dir, from, language }: { dir: string; from?: string; language: string }): Promise<number> {
  writeTree(dir, from === undefined ? exampleAssignment(dir, languageFor(language)) : await assignmentFrom(dir, from));
  const step = (what: string, ...args: string[]): string[] => [
    `  ${what}:`,
    `    ${commandLine([...args, '-a', dir])}`,
  ];
  say(
    `Made ${join(dir, ASSIGNMENT_FILE)}. Next:`,
    ...step('Play your solution, to keep that run as a check', 'record', '--new', 'program.first'),
    ...step('Test the assignment', 'verify'),
    ...step('Pack it for students', 'kit', '--out', `${dir.replace(/[/\\]+$/, '')}-kit`),
  );
  return 0;
}
