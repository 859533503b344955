/** The packages that a course uses beyond Python's own, such as numpy. */
import { execaSync } from 'execa';
import * as z from 'zod';
import { decodeLines } from '../../core/decode.ts';
import { GradewrightError, MissingTool } from '../../core/errors.ts';
import { runtimeFile } from '../../core/installation.ts';
import { sourceTextOf } from '../../core/notebook.ts';
import { baseName } from '../../core/paths.ts';
import { listed } from '../../core/printable.ts';
import { kept } from '../../core/remember.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { Framework } from '../language.ts';
import type { ProgramSpec } from '../program.ts';
import { findPython } from './interpreter.ts';
import { importsOf } from './test-style.ts';

const REQUIREMENT = /^([A-Za-z0-9][\w.-]*)(\[[\w,-]+\])?( ?[<>=!~]=? ?[\w.*]+,?)*$/;
/** The grader brings these itself. */
const OURS = /^(pytest|gradescope.utils)$/i;

export const packagesSchema = z
  .array(z.string().regex(REQUIREMENT, 'expected a name as pip takes it, such as numpy or pandas>=2'))
  .optional()
  .describe('The packages that programs and tests may import, such as [numpy, pandas].');

export interface PythonPackage {
  name: string;
  version: string;
  folder: string;
  modules: string[];
}

type Found = PythonPackage | 'standard' | null;

const known = new Map<string, Found[]>();

function lookUp(names: string[]): Found[] {
  return kept(known, names.join(), () => {
    if (names.length === 0) return [];
    const args = ['-B', '-X', 'utf8', runtimeFile('python/find_packages.py'), ...names];
    const { stdout, stderr, failed } = execaSync(findPython().executable, args, { reject: false });
    if (failed) throw new GradewrightError(`Python cannot list its packages: ${stderr.split('\n').at(-1)}`);
    return JSON.parse(stdout.split('\n').at(-1) ?? '');
  });
}

function nameIn(requirement: string): string {
  return REQUIREMENT.exec(requirement)?.[1] ?? requirement;
}

function pipInstall(requirements: string[]): string {
  return `-m pip install ${requirements.map((each) => (each === nameIn(each) ? each : `"${each}"`)).join(' ')}`;
}

/** It throws before any program is run, so a package that is missing is nobody's fault. */
export function coursePackages({ settings }: ProgramSpec): PythonPackage[] {
  const wanted = (settings.pythonPackages as string[] | undefined) ?? [];
  const found = lookUp(wanted.map(nameIn));
  const missing = wanted.filter((_, at) => !found[at]);
  if (missing.length === 0) return found.filter((each) => each !== 'standard' && each !== null);
  throw new MissingTool(
    `This assignment needs ${listed(missing.map(nameIn))}, which this Python does not have. Nothing is wrong with the program. Install with:\n  ${findPython().executable} ${pipInstall(missing)}`,
  );
}

export function findPythonLibraries(spec: ProgramSpec): Framework | undefined {
  const packages = coursePackages(spec);
  if (packages.length === 0) return undefined;
  const install = `python3 ${pipInstall(spec.settings.pythonPackages as string[])}`;
  const versions = packages.map(({ name, version }) => `${name} ${version}`.trim()).join(', ');
  return {
    name: versions,
    description: `in ${listed([...new Set(packages.map(({ folder }) => folder))])}`,
    identity: versions,
    files: () => ({}),
    aptPackage: 'python3-pip',
    install,
    setUp: `PIP_BREAK_SYSTEM_PACKAGES=1 ${install}`,
  };
}

/** The modules of these packages that some code imports. The host loads them before the program's clock starts. */
export function modulesUsed(packages: PythonPackage[], code: string): string[] {
  const tops = new Set(packages.flatMap(({ modules }) => modules));
  const imports = code.matchAll(/^[ \t]*(?:from +([\w.]+) +import +(\w*)|import +([\w., ]+))/gm);
  const names = [...imports].flatMap(([, from, first, list = '']) =>
    from ? [from, `${from}.${first}`] : list.split(',').map((each) => each.trim().split(' ')[0] ?? ''),
  );
  return [...new Set(names)].filter((name) => tops.has(name.split('.')[0] ?? ''));
}

export function packagesUsedBy(
  code: SubmittedFile[],
  project: SubmittedFile[],
): { settings: object; remarks: string[] } {
  const own = new Set([...code, ...project].flatMap(({ path }) => path.replace(/\.\w+$/, '').split('/')));
  const imported = [...importsOf(code.map(sourceTextOf).join('\n'))].filter(
    (name) => !own.has(name) && !OURS.test(name),
  );
  const required = project
    .filter(({ path }) => baseName(path) === 'requirements.txt')
    .flatMap(({ bytes }) => decodeLines(bytes).split('\n'))
    .map((line) => line.replace(/[#;].*/, '').trim())
    .filter((line) => REQUIREMENT.test(line));
  const plain = (name: string): string => name.toLowerCase().replace(/\W/g, '_');
  const [names, remarks] = [new Set<string>(), [] as string[]];
  for (const [at, found] of lookUp(imported).entries()) {
    if (found === 'standard') continue;
    const module = imported[at] ?? '';
    const name = required.find((each) => plain(nameIn(each)) === plain(found?.name ?? module)) ?? found?.name;
    if (name) names.add(name);
    else
      remarks.push(
        `The code imports ${module}, which is not installed here. If the checks need it, install it and list it under "pythonPackages".`,
      );
  }
  return { settings: names.size > 0 ? { pythonPackages: [...names] } : {}, remarks };
}
