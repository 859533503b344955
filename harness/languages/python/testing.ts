import { basename, posix } from 'node:path';
import { baseName, stemOf } from '../../core/paths.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import type { TestRequest } from '../../session/session.ts';
import { AUTOGRADER } from '../gradescope-paths.ts';
import type { Testing } from '../language.ts';
import type { ProgramSpec } from '../program.ts';
import type { ScriptFiles } from '../script-files.ts';
import { otterTests } from './notebook.ts';
import { filesOfPytest, findPytest } from './pytest.ts';
import { frameworkOf, needsPytest } from './test-style.ts';

const DOCSTRING =
  /^([ \t]*)(?:async +)?(def|class) +(\w+)[^\n]*?(?:\([^)]*\))?[^\n]*:[ \t]*\n\s*([rR]?("""|'{3})[\s\S]*?\5)?/gm;
const EXAMPLE_LINE = /(>>>|\.\.\.) .*/g;
const TOP_IMPORT = /^(from [\w.]+ )?import (\([^)]*\)|[\w., ]+)/gm;

export const pythonTesting: Testing = {
  isTestFile: (path, text) =>
    /\.py$/i.test(path) &&
    (/^(test_.*|.*_tests?|tests)\.py$/i.test(baseName(path)) ||
      (/^class \w+\(.*TestCase\b/m.test(text) && /test/i.test(path)) ||
      (/^[ \t]*def test/m.test(text) && /\bassert/.test(text) && /^test|Test/.test(baseName(path)))),
  isTestText: (path, text) => /test.*\.(txt|rst)$|\.doctest$/i.test(path) && /^[ \t]*>>> \S/m.test(text),
  isSupport: (path) => baseName(path) === 'conftest.py',
  findFramework: ({ instructorCode }) => {
    if (!needsPytest(instructorCode)) return undefined;
    const pytest = findPytest();
    return {
      name: 'pytest',
      description: `in ${pytest.folder}`,
      identity: pytest.parts.map((path) => basename(path)).join(),
      files: () =>
        Object.fromEntries(Object.entries(filesOfPytest(pytest)).map(([path, bytes]) => [`python/${path}`, bytes])),
      trials: { 'test_trial.py': 'def test_starts():\n    assert 1 == 1\n' },
      aptPackage: 'python3-pytest',
    };
  },
  usualImports: ['import pytest'],
  startsAnyProgram: true,
  testsCarriedBy: otterTests,
  testsWithin: (text) => {
    const stubs = [...text.matchAll(DOCSTRING)]
      .filter(([, indent, kind, , docstring]) => docstring?.includes('>>>') || (kind === 'class' && indent === ''))
      .map(
        ([, indent, kind, name, docstring = '"""No tests."""']) =>
          `${indent}${kind} ${name}():\n${indent}    ${docstring}\n`,
      );
    const examples = new Set(stubs.join('\n').match(EXAMPLE_LINE)?.join(' ').match(/\w+/g));
    const imports = (text.match(TOP_IMPORT) ?? []).filter((line) =>
      line
        .replace(/^(from \S+ )?import|\bas\b/g, '')
        .match(/\w+/g)
        ?.some((name) => examples.has(name)),
    );
    const head = imports.length > 0 ? [`${imports.join('\n')}\n`] : [];
    return stubs.some((stub) => stub.includes('>>>')) ? [...head, ...stubs].join('\n\n') : undefined;
  },
};

/** What the host needs for one run of some tests, beyond the program itself. */
export function testRun(
  { main, files, folder }: TestRequest,
  script: ScriptFiles,
  spec: ProgramSpec,
  program: FileContents,
): { code: FileContents; runtime: string[]; tests: object } {
  const text = files[main] ?? '';
  const framework = frameworkOf({ main, files });
  // A file of doctests may have the name of the file that it tests.
  const place = (path: string): string =>
    framework === 'doctest' ? `.doctests/${path}` : posix.join(folder ?? '', path);
  const libraries = framework === 'pytest' ? [findPytest().folder] : [];
  const entryName = stemOf(spec.entry);
  // A test that imports the program itself, to play it, must find it not yet run.
  const importsEntry = new RegExp(
    `^(from|import)\\b.*\\b(${[entryName, stemOf(script.entry)].join('|').replace(/[^\w|]/g, '.')})\\b`,
    'm',
  ).test(text);
  const ownModules = [...script.sources.keys()].map(stemOf);
  const usesRelativeImports = /^from +\./m.test(script.sources.get(script.entry) ?? '');
  const isMisnamed = !ownModules.includes(entryName) && text.match(/\w+(?=\.\w)/g)?.includes(entryName);
  const code = Object.fromEntries(Object.entries(files).map(([path, content]) => [place(path), content]));
  const relocated = Object.entries({ ...program, ...code }).filter(([, each]) => `${each}`.includes(AUTOGRADER));
  // The tests know the program by the package that it lies in, and the student may have handed in its files alone.
  const packaged = [...text.matchAll(/^(?:from +([\w.]+) +import +\(?\s*([\w*]+)|import +([\w.]+))/gm)]
    .map(([, from, name, whole]) => (whole ?? `${from}.${name}`).split('.'))
    .map((parts) =>
      parts
        .slice(
          0,
          Math.max(
            0,
            parts.findLastIndex((part) => ownModules.includes(part)),
          ),
        )
        .join('.'),
    )
    .filter((name) => /^\w/.test(name) && !ownModules.includes(name.split('.')[0] ?? ''));
  return {
    code: { ...code, 'pytest.ini': '[pytest]\n' },
    runtime: libraries,
    tests: {
      main: place(main),
      framework,
      libraries,
      entryName,
      relocated: relocated.map(([path]) => path),
      packages: [...new Set(packaged)],
      // Its name shows in what tests compare, such as `<bank.Account object>`.
      moduleName: isMisnamed ? entryName : undefined,
      modules: [entryName, ...ownModules],
      loadsEntry: framework === 'doctest' || (importsEntry && !(packaged.length > 0 && usesRelativeImports)),
    },
  };
}
