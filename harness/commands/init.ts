import { join } from 'node:path';
import { ASSIGNMENT_FILE } from '../assignment/load.ts';
import { writeAssignmentFrom } from '../authoring/import/assignment-from.ts';
import { exampleAssignment } from '../authoring/scaffold.ts';
import { plural } from '../core/printable.ts';
import { writeTree } from '../core/tree.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES, languageFor } from '../languages/registry.ts';
import { commandLine, say } from './terminal.ts';

interface Options {
  dir: string;
  from?: string;
  solution?: string;
  language?: string;
}

export async function init({ dir, from, solution, language: name }: Options): Promise<number> {
  const language = name === undefined ? undefined : languageFor(name);
  if (from === undefined) writeTree(dir, exampleAssignment(dir, language ?? (LANGUAGES[0] as Language)));
  const {
    checks = 0,
    remarks = [],
    findings = [],
    advice,
  } = from === undefined ? {} : await writeAssignmentFrom(dir, { from, solution, language });
  const items = (texts: string[]): string[] => texts.map((text) => `  - ${text.replaceAll('\n', '\n    ')}`);
  const step = (what: string, ...args: string[]): string[] => [
    `  ${what}:`,
    `    ${commandLine([...args, '-a', dir])}`,
  ];
  const carried = checks > 0 ? `, with ${plural(checks, 'check')} from ${from}` : '';
  if (remarks.length > 0) say('Not carried over as it was:', ...items(remarks), '');
  if (findings.length > 0) say('Look these over:', ...items(findings), '');
  if (advice) say(advice, '');
  const needsRun = checks === 0 && !advice;
  say(
    `Made ${join(dir, ASSIGNMENT_FILE)}${carried}. Next:`,
    ...(needsRun && from !== undefined
      ? step('Find inputs for your solution, and make checks of them', 'explore', '--accept')
      : []),
    ...(needsRun
      ? step(
          `${from === undefined ? 'Play your solution' : 'Or play it yourself'}, to keep that run as a check`,
          'record',
          '--new',
          'program.first',
        )
      : []),
    ...(advice ? ['  Add such checks to that file.'] : []),
    ...(!needsRun || from === undefined
      ? []
      : ['  If it is a class, write examples of its use. See docs/reference/examples.md.']),
    ...(from === undefined ? [] : ['  Set "starter" to what students start with, or they get an empty file.']),
    ...step('Test the assignment', 'verify'),
    ...step('Pack it for students', 'kit', '--out', `${dir.replace(/[/\\]+$/, '')}-kit`),
  );
  return 0;
}
