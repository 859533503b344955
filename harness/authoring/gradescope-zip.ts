import { type Zippable, zipSync } from 'fflate';
import type { Assignment } from '../assignment/load.ts';
import { lintersOf, requirementsFor } from '../assignment/programs.ts';
import { readText } from '../core/files.ts';
import { runtimeFile } from '../core/installation.ts';
import type { RubricLine } from '../grading/rubric.ts';
import { bundle } from './bundle.ts';

const UNIX = 3;
const EXECUTABLE = 0o100755 * 2 ** 16;

/**
 * The zip that Gradescope builds its container from. It holds the hidden checks, and a solution only for students' tests to run on. `notRun` is the results
 * file that stands until the grader has written one.
 */
export function gradescopeZip(assignment: Assignment, rubric: RubricLine[], notRun: string): Uint8Array {
  const { languages, definition, spec } = assignment;
  const needed = requirementsFor(assignment);
  const packages = new Set([
    ...languages.flatMap((language) => language.packages(spec)),
    ...needed.flatMap(({ aptPackage }) => aptPackage?.split(' ') ?? []),
    ...lintersOf(assignment).flatMap(({ aptPackage }) => aptPackage ?? []),
    ...(definition.aptPackages ?? []),
  ]);
  const script = (name: string): Zippable[string] => {
    const text = readText(runtimeFile(`templates/gradescope/${name}`))
      .replaceAll('@NAME@', assignment.name)
      .replaceAll('@PACKAGES@', [...packages].join(' '))
      .replace('@SET_UP@\n', () => needed.map(({ setUp }) => (setUp ? `${setUp}\n` : '')).join(''));
    return [Buffer.from(text), { os: UNIX, attrs: EXECUTABLE }];
  };
  return zipSync({
    'setup.sh': script('setup.sh'),
    run_autograder: script('run_autograder'),
    'not-run.json': Buffer.from(notRun),
    ...bundle(assignment, definition.checks, rubric),
  });
}
