import { resolveCommand } from './command/program.ts';
import type { Framework, Language } from './language.ts';
import type { ProgramSpec } from './program.ts';

/** All that an assignment needs beyond the language's own tools. Throws a GradewrightError where one is missing. */
export function requirementsOf(language: Language, spec: ProgramSpec): Framework[] {
  const commands = new Set(spec.suites.flatMap(({ command }) => command?.all[0] ?? []));
  return [
    ...[language.testing?.findFramework(spec), language.findLibraries?.(spec)].flatMap((found) => found ?? []),
    ...[...commands].map((name): Framework => {
      const [path = name] = resolveCommand([name]).command;
      return { name, description: `at ${path}`, identity: path, files: () => ({}) };
    }),
  ];
}
