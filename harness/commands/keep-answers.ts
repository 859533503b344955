import { parseDocument } from 'yaml';
import type { Assignment } from '../assignment/load.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText, writeAtomically } from '../core/files.ts';
import { readMarksFile } from '../marks/file.ts';
import { answersGiven } from '../marks/mark.ts';

/** Copies a marks file's answers into the assignment, where a kit and a later class find them. Returns how many. */
export function keepAnswers({ name, file, definition }: Assignment, marksFile: string): number {
  const given = answersGiven(readMarksFile(marksFile, name));
  if (given.length === 0) throw new GradewrightError(`${marksFile} has no answers to questions.`);
  const all = [...(definition.answers ?? []), ...given];
  const latest = new Map(all.map(({ question, choice, text }) => [question, { question, text, choice }]));
  const document = parseDocument(readText(file));
  document.set('answers', document.createNode([...latest.values()]));
  writeAtomically(file, document.toString({ lineWidth: 0 }));
  return given.length;
}
