/** Lays the instructor's tests beside a program, so that their imports find it wherever its files lie. */
import { posix } from 'node:path';
import { GradewrightError } from '../../core/errors.ts';
import { baseName, stemOf } from '../../core/paths.ts';
import { resolveImport, transpile } from '../../modules/transpile.ts';
import type { TestRequest } from '../../session/session.ts';
import { isNamed } from '../choose-entry.ts';
import { copyUnderName } from '../script-files.ts';
import { NODE_TEST } from './frameworks.ts';

export const NODE_TEST_SHIM = '.node-test.cjs';

const RELATIVE = /((?:\bfrom|\bimport|\b(?:import|require|(?:jest|vi)\.\w+)\s*\()\s*)(['"])(\.{1,2}\/[^'"\n]+)\2/g;

/** All the files of the run. With `fillsGaps`, the program's get a stand-in for each name that the tests import and it lacks. */
export async function testsBeside(
  { files }: TestRequest,
  code: Record<string, string>,
  entry: { path: string; name: string },
  { folder, fillsGaps }: { folder: string; fillsGaps: boolean },
): Promise<Record<string, string>> {
  const { code: tests, errors } = await transpile(
    new Map(Object.entries(files).map(([path, text]) => [folder + path, text])),
  );
  if (errors[0])
    throw new GradewrightError(
      `${errors[0].source?.file.slice(folder.length)}, line ${errors[0].source?.line}: ${errors[0].message}`,
    );
  const program = { ...code };
  for (const [path, text] of Object.entries(tests)) {
    const from = (target: string): string => JSON.stringify(`./${posix.relative(posix.dirname(path), target)}`);
    // The tests name the program as it lay in the instructor's project, and the student's may lie anywhere.
    const targetOf = (specifier: string): string | undefined => {
      if (resolveImport(path, specifier, (each) => each in tests)) return undefined;
      return (
        resolveImport(posix.join(folder.startsWith('.') ? '' : folder, 'test'), specifier, (each) => each in code) ??
        Object.keys(code).find((each) => stemOf(each) === stemOf(specifier)) ??
        (isNamed(specifier, entry.name) ? entry.path : undefined)
      );
    };
    for (const [, names = '', specifier = ''] of text.matchAll(
      /\bimport\s+(?:\w+\s*,\s*)?\{([^}]*)\}\s*from\s*['"](\.[^'"]+)/g,
    )) {
      const target = targetOf(specifier);
      if (target && fillsGaps)
        program[target] = withEveryExport(
          program[target] ?? '',
          names.split(',').flatMap((name) => /[\w$]+/.exec(name)?.[0] ?? []),
          baseName(target),
        );
    }
    tests[path] = text
      .replace(RELATIVE, (whole: string, lead: string, _quote: string, specifier: string) => {
        const target = targetOf(specifier);
        return target ? lead + from(target) : whole;
      })
      .replace(new RegExp(NODE_TEST, 'g'), () => from(NODE_TEST_SHIM));
  }
  return { ...program, ...copyUnderName(code, entry.path, entry.name), ...tests };
}

/** Node refuses a whole test file for one name that is not exported. That must cost only the tests that use it. */
function withEveryExport(text: string, names: string[], file: string): string {
  const isModule = /^\s*(import\s[^(]|export\s)/m.test(text);
  if (!isModule) return `${text}\n;0 && (${names.map((name) => `exports.${name} = 0`).join(', ') || 0});`;
  if (/\bexport\s*\*/.test(text)) return text;
  const isExported = (name: string): boolean =>
    new RegExp(
      `\\bexport\\s+(async\\s+)?(function\\s*\\*?|class)\\s*${name}\\b|\\bexport\\s+(const|let|var)\\b([^;\\n]*[,{]|\\s)\\s*${name}\\b|\\bexport\\s*\\{[^}]*\\b${name}\\s*[,}]`,
    ).test(text);
  const lacking = names.filter((name) => name !== 'default' && !isExported(name.replaceAll('$', '\\$')));
  const standIn = (name: string, at: number): string =>
    `\nfunction __missing${at}${name}() { globalThis[Symbol.for('gradewright.missing')]('${JSON.stringify(file).slice(1, -1).replaceAll("'", '')} does not export ${name}.'); }\nexport { __missing${at}${name} as ${name} };`;
  return text + lacking.map(standIn).join('');
}
