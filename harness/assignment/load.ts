import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { packageRoot } from '../core/installation.ts';
import { didYouMean } from '../core/suggest.ts';
import type { Language } from '../run/language.ts';
import { DEFAULT_LIMITS } from '../run/limits.ts';
import type { ProgramSpec } from '../run/program.ts';
import { inconsistencies } from './consistency.ts';
import { assignmentSchema, type Definition } from './schema.ts';
import { parseYaml, refuse } from './yaml-file.ts';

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
  const { value: definition, problem } = parseYaml(shown, readText(shown), assignmentSchema);
  const resolvePath = (path: string): string => resolve(dirname(file), path);
  const problems = inconsistencies(definition, resolvePath);
  if (problems.length > 0) refuse(problems.map(([path, message]) => problem(path, message)));

  const { name, title = name, entry, methods = {}, limits, language } = definition;
  const spec: ProgramSpec = {
    entry: language === 'java' ? entry.replace(/\.java$/, '') : entry,
    methods: Object.entries(methods).map(([methodName, method]) => ({ name: methodName, ...method })),
    limits: { ...DEFAULT_LIMITS, ...limits },
  };
  return { name, title, file, definition, spec, languages: [language].flat(), resolve: resolvePath };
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
