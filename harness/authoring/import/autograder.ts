/** What the scripts of a Gradescope autograder say. They are read, and never run. */
import { baseName } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { languageOfFile } from '../../languages/registry.ts';
import { textIn } from './mentions.ts';

export interface Autograder {
  /** The names of the files that it takes from a submission. */
  submitted: string[];
  /** For the tests that declare none. */
  visibility?: string;
  /** The files that only start the tests. */
  starters: SubmittedFile[];
  remarks: string[];
}

export function autograderIn(files: SubmittedFile[]): Autograder | undefined {
  const script = files.find(({ path }) => baseName(path) === 'run_autograder');
  if (!script) return undefined;
  const copies = textIn(script)
    .split('\n')
    .filter((line) => /^[^#]*\/autograder\/submission/.test(line));
  const names = copies.flatMap((line) => line.match(/[\w*-]+\.\w+\b(?!\/)/g) ?? []);
  const starters = files.filter(
    (file) =>
      languageOfFile(file.path) &&
      /JSONTestRunner\(|new JUnitCore\(/.test(textIn(file)) &&
      !/\bdef test|@Test\b/.test(textIn(file)),
  );
  const runners = starters.map(textIn).join('\n');
  const visibility = /JSONTestRunner\([^)]*\bvisibility *= *['"](\w+)/.exec(runners)?.[1];
  return {
    submitted: [...new Set(names.filter((name) => languageOfFile(name) && !name.includes('*')))],
    visibility: visibility === 'visible' ? undefined : visibility,
    starters,
    remarks: /post_processor *=/.test(runners)
      ? ["The autograder's post_processor is not run. For a late penalty, see docs/how-to/late-work-and-groups.md."]
      : [],
  };
}
