import { resolveCommand } from './command/program.ts';
import type { Framework, Language } from './language.ts';
import { partedByTester } from './outside-tests.ts';
import type { ProgramSpec } from './program.ts';

/** All that an assignment needs beyond the language's own tools. Throws a GradewrightError where one is missing. */
export function requirementsOf(language: Language, spec: ProgramSpec): Framework[] {
  const commands = new Set(spec.suites.flatMap(({ command }) => command?.all[0] ?? []));
  const { own, outside } = partedByTester(spec, language);
  const tester: Framework[] = outside
    ? [
        {
          ...outside.tester.findToolchain(outside.spec),
          name: outside.tester.title,
          files: () => ({}),
          aptPackage: [...outside.tester.packages(outside.spec), 'make'].join(' '),
        },
        ...requirementsOf(outside.tester, outside.spec),
      ]
    : [];
  return [
    ...tester,
    ...[language.testing?.findFramework(own), language.findLibraries?.(spec)].flatMap((found) => found ?? []),
    ...[...commands].map((name): Framework => {
      const [path = name] = resolveCommand([name]).command;
      return { name, description: `at ${path}`, identity: path, files: () => ({}) };
    }),
  ];
}
