import type { Check } from '../checks/registry.ts';
import { kindOfCheck, usesOf } from '../checks/registry.ts';
import { GradewrightError } from '../core/errors.ts';
import type { Framework } from '../languages/language.ts';
import type { Linter } from '../languages/linter.ts';
import type { ProgramSpec } from '../languages/program.ts';
import { requirementsOf } from '../languages/requirements.ts';
import type { Assignment } from './load.ts';

/** What is to be prepared for each of the assignment's programs, by its entry. */
export function programSpecs(assignment: Assignment): Map<string, ProgramSpec> {
  const { definition, spec } = assignment;
  const entryOf = (check: Check): string => check.entry ?? spec.entry;
  const running = definition.checks.filter((check) => {
    const { judges, runs } = kindOfCheck(check);
    return judges === 'source' || runs === 'main' || runs === 'calls' || runs === 'tests';
  });
  const entries = [...new Set(running.length > 0 ? running.map(entryOf) : [spec.entry])];
  return new Map(
    entries.map((entry) => {
      const own = running.filter((check) => entryOf(check) === entry);
      const isLibrary = own.length > 0 && own.every((check) => kindOfCheck(check).runs !== 'main');
      const testCode = own.map((check) => kindOfCheck(check).testCode?.(check, assignment));
      const instructorCode = testCode.map((each) => each?.text ?? '').join('\n');
      const suites = testCode.flatMap((each) => each?.suites ?? []);
      return [
        entry,
        { ...spec, entry, otherEntries: entries.filter((other) => other !== entry), isLibrary, instructorCode, suites },
      ];
    }),
  );
}

/** All that any of its checks may need installed. */
export function wholeSpec(assignment: Assignment): ProgramSpec {
  const specs = [...programSpecs(assignment).values()];
  const instructorCode = specs.map((spec) => spec.instructorCode).join('\n');
  return { ...assignment.spec, instructorCode, suites: specs.flatMap(({ suites }) => suites) };
}

/** What must be installed, or be carried to another machine. For students' own tests, that is any framework that is here. */
export function requirementsFor(assignment: Assignment): Framework[] {
  const spec = wholeSpec(assignment);
  const takesAny = assignment.definition.checks.some((check) => kindOfCheck(check).judges === 'testing');
  const all = assignment.languages.flatMap((language) => [
    ...requirementsOf(language, spec),
    ...(takesAny ? (language.testing?.usualImports ?? []) : []).flatMap((line) => {
      try {
        const found = language.testing?.findFramework({
          ...spec,
          instructorCode: line,
          suites: [{ main: '', files: { '': line } }],
        });
        // A student installs only the one that they use.
        return found ? { ...found, install: undefined } : [];
      } catch (error) {
        if (error instanceof GradewrightError) return [];
        throw error;
      }
    }),
  ]);
  return all.filter(({ name }, at) => all.findIndex((other) => other.name === name) === at);
}

export function lintersOf(assignment: Assignment): Linter[] {
  return [...new Set(assignment.definition.checks.flatMap((check) => usesOf(check).linters))];
}
