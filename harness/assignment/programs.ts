import type { Check } from '../checks/registry.ts';
import { kindOfCheck } from '../checks/registry.ts';
import type { Linter } from '../languages/linter.ts';
import type { ProgramSpec } from '../languages/program.ts';
import type { Assignment } from './load.ts';

/** What is to be prepared for each of the assignment's programs, by its entry. */
export function programSpecs(assignment: Assignment): Map<string, ProgramSpec> {
  const { definition, spec } = assignment;
  const entryOf = (check: Check): string => check.entry ?? spec.entry;
  const running = definition.checks.filter((check) => kindOfCheck(check).judges !== 'paperwork');
  const entries = [...new Set(running.length > 0 ? running.map(entryOf) : [spec.entry])];
  return new Map(
    entries.map((entry) => {
      const own = running.filter((check) => entryOf(check) === entry);
      const isLibrary =
        own.length > 0 && own.every((check) => kindOfCheck(check).isLibrary || kindOfCheck(check).judges === 'source');
      const instructorCode = own.map((check) => kindOfCheck(check).code?.(check, assignment) ?? '').join('\n');
      return [
        entry,
        { ...spec, entry, otherEntries: entries.filter((other) => other !== entry), isLibrary, instructorCode },
      ];
    }),
  );
}

/** All that any of its checks may need installed. */
export function wholeSpec(assignment: Assignment): ProgramSpec {
  const instructorCode = [...programSpecs(assignment).values()].map((spec) => spec.instructorCode).join('\n');
  return { ...assignment.spec, instructorCode };
}

export function lintersOf(assignment: Assignment): Linter[] {
  return [
    ...new Set(assignment.definition.checks.flatMap((check) => kindOfCheck(check).tools?.(check, assignment) ?? [])),
  ];
}
