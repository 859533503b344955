import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { readBytes, readText } from '../core/files.ts';
import { packageRoot } from '../core/installation.ts';
import { didYouMean } from '../core/suggest.ts';
import type { FieldProblem } from '../core/yaml-file.ts';
import { parseYaml, refuse } from '../core/yaml-file.ts';
import type { Language } from '../languages/language.ts';
import type { ProgramSpec } from '../languages/program.ts';
import { LANGUAGES, languageFor } from '../languages/registry.ts';
import type { Comparison } from '../matching/comparison.ts';
import { DEFAULT_LIMITS } from '../sandbox/limits.ts';
import { classify, inconsistencies } from './consistency.ts';
import { providedFiles } from './provided.ts';
import { assignmentSchema, type Definition } from './schema.ts';

export const ASSIGNMENT_FILE = 'assignment.yaml';

export interface Assignment {
  name: string;
  title: string;
  /** The absolute path of its YAML file. */
  file: string;
  /** @internal */
  definition: Definition;
  /** @internal */
  spec: ProgramSpec;
  /** @internal */
  languages: Language[];
  /** @internal */
  comparison: Comparison;
  /** @internal */
  hints?: string;
  /** @internal */
  exploring?: object;
  /** @internal */
  siblings<Own>(kind?: string): Own[];
  /** @internal Makes a path in the file absolute. */
  resolve(path: string): string;
}

/** The assignments that ship with this installation. In a kit, that is the kit's own. */
export function builtInNames(): string[] {
  const folder = join(packageRoot(), 'assignments');
  return existsSync(folder)
    ? readdirSync(folder)
        .flatMap((name) => /^(.+)\.yaml$/.exec(name)?.[1] ?? [])
        .sort()
    : [];
}

/** Takes a built-in name, a YAML file, or a folder that holds `assignment.yaml`. */
export function loadAssignment(nameOrPath: string): Assignment {
  const shown = locate(nameOrPath);
  const file = resolve(shown);
  const { value, problem } = parseYaml(shown, readText(shown), assignmentSchema);
  const refuseAny = (problems: FieldProblem[]): void => {
    if (problems.length > 0) refuse(problems.map(([path, message]) => problem(path, message)));
  };
  const sorted = value.checks.map(classify);
  refuseAny(
    sorted.flatMap(({ problems }, index) =>
      problems.map(([field, message]): FieldProblem => [['checks', index, ...field], message]),
    ),
  );
  const definition: Definition = { ...value, checks: sorted.flatMap(({ check }) => check ?? []) };
  const { name, title = name, language, whitespace, compare, hints } = definition;
  const resolvePath = (path: string): string => resolve(dirname(file), path);
  const assignment: Assignment = {
    ...{ name, title, file, definition, hints },
    comparison: { ...whitespace, ...compare },
    spec: specOf(definition, resolvePath),
    languages: [language].flat().map(languageFor),
    exploring: definition.explore,
    siblings: <Own>(kind?: string) => definition.checks.filter((check) => check.kind === (kind ?? check.kind)) as Own[],
    resolve: resolvePath,
  };
  refuseAny([...inconsistencies(definition, assignment)]);
  return assignment;
}

function specOf(definition: Definition, resolvePath: (path: string) => string): ProgramSpec {
  const { entry = definition.checks.find((check) => check.entry)?.entry ?? '*', methods = {}, limits } = definition;
  const isSetting = (field: string): boolean => LANGUAGES.some(({ settings = {} }) => field in settings);
  return {
    entry,
    otherEntries: [],
    isLibrary: false,
    instructorCode: '',
    suites: [],
    home: resolvePath('.'),
    provided: providedFiles(definition, resolvePath).map(({ path, as }) => ({
      path: as,
      bytes: readBytes(path),
      isProvided: true,
    })),
    methods: Object.entries(methods).map(([name, method]) => ({ name, ...method })),
    limits: { ...DEFAULT_LIMITS, ...limits },
    settings: Object.fromEntries(Object.entries(definition).filter(([field]) => isSetting(field))),
  };
}

function locate(nameOrPath: string): string {
  const names = builtInNames();
  if (names.includes(nameOrPath)) return join(packageRoot(), 'assignments', `${nameOrPath}.yaml`);
  const found = [join(nameOrPath, ASSIGNMENT_FILE), nameOrPath, `${nameOrPath}.yaml`].find(
    (path) => existsSync(path) && statSync(path).isFile(),
  );
  if (found) return found;
  if (existsSync(nameOrPath)) throw new GradewrightError(`The folder ${nameOrPath} has no ${ASSIGNMENT_FILE}.`);
  const advice =
    didYouMean(nameOrPath, names) || ` Give one of ${names.join(', ')}, or the path of an assignment file.`;
  throw new GradewrightError(`There is no assignment "${nameOrPath}".${advice}`);
}
