import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { MissingTool } from '../../core/errors.ts';
import { FRAMEWORKS_FOLDER, packageRoot } from '../../core/installation.ts';
import { baseName, stemOf } from '../../core/paths.ts';
import { treeOf } from '../../core/tree.ts';
import type { FileContents } from '../../sandbox/scratch.ts';
import type { TestRequest } from '../../session/session.ts';
import type { Testing } from '../language.ts';
import type { ProgramSpec } from '../program.ts';
import type { ScriptFiles } from '../script-files.ts';
import { findPython } from './interpreter.ts';

/** pytest and what its releases have needed. All are pure Python. */
const PYTEST_PARTS =
  /^(_?pytest|pluggy|iniconfig|packaging|attrs?|py|pygments|exceptiongroup|tomli|typing_extensions|colorama)(\.py|-[^/]*\.(dist|egg)-info)?$/i;
const DEBIAN_PACKAGES = '/usr/lib/python3/dist-packages';
const LOCATE = 'import importlib.util as u, os; print(os.path.dirname(os.path.dirname(u.find_spec("pytest").origin)))';
const DOCSTRING =
  /^([ \t]*)(?:async +)?(def|class) +(\w+)[^\n]*?(?:\([^)]*\))?[^\n]*:[ \t]*\n\s*([rR]?("""|'{3})[\s\S]*?\5)?/gm;
const EXAMPLE_LINE = /(>>>|\.\.\.) .*/g;
const TOP_IMPORT = /^(from [\w.]+ )?import (\([^)]*\)|[\w., ]+)/gm;

let pytestFolder: string | undefined;

export function frameworkOf(text: string): 'pytest' | 'unittest' | 'doctest' {
  if (/^\s*(import|from) pytest\b/m.test(text)) return 'pytest';
  const hasBareTests = /^(def test|class Test\w*(\(\))?:)/m.test(text);
  if (!hasBareTests && /^class \w+\(.*TestCase\b|^\s*(import|from) unittest\b/m.test(text)) return 'unittest';
  return hasBareTests ? 'pytest' : 'doctest';
}

/** The folder that holds pytest: Python's own, or else a kit's, or else Debian's. */
export function findPytest(): string {
  if (pytestFolder) return pytestFolder;
  const { stdout, failed } = execaSync(findPython().executable, ['-E', '-X', 'utf8', '-c', LOCATE], {
    reject: false,
    cwd: packageRoot(),
  });
  const places = [
    ...(failed ? [] : [stdout.trim()]),
    join(packageRoot(), FRAMEWORKS_FOLDER, 'python'),
    DEBIAN_PACKAGES,
  ];
  pytestFolder = places.find((folder) => existsSync(join(folder, 'pytest')));
  if (pytestFolder) return pytestFolder;
  throw new MissingTool(
    'These tests need pytest, and it was not found. Install it with `python3 -m pip install pytest`, or `sudo apt install python3-pytest`.',
  );
}

export const pythonTesting: Testing = {
  isTestFile: (path, text) =>
    /\.py$/i.test(path) &&
    (/^(test_.*|.*_tests?|tests)\.py$/i.test(baseName(path)) ||
      (/^class \w+\(.*TestCase\b/m.test(text) && /test/i.test(path))),
  isTestText: (path, text) => /test.*\.(txt|rst)$|\.doctest$/i.test(path) && /^[ \t]*>>> \S/m.test(text),
  isSupport: (path) => baseName(path) === 'conftest.py',
  findFramework: ({ instructorCode }) => {
    if (frameworkOf(instructorCode) !== 'pytest') return undefined;
    const folder = findPytest();
    const parts = readdirSync(folder).filter((name) => PYTEST_PARTS.test(name));
    const filesOf = (name: string): [string, Uint8Array][] =>
      statSync(join(folder, name)).isFile()
        ? [[name, readFileSync(join(folder, name))]]
        : Object.entries(treeOf(join(folder, name))).map(([path, bytes]) => [`${name}/${path}`, bytes]);
    return {
      name: 'pytest',
      description: `in ${folder}`,
      identity: parts.join(),
      files: () =>
        Object.fromEntries(
          parts
            .flatMap(filesOf)
            .filter(([path]) => !path.includes('__pycache__'))
            .map(([path, bytes]) => [`python/${path}`, bytes]),
        ),
    };
  },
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
  { main, files }: TestRequest,
  script: ScriptFiles,
  spec: ProgramSpec,
): { code: FileContents; runtime: string[]; tests: object } {
  const text = files[main] ?? '';
  const framework = frameworkOf(text);
  // A file of doctests may have the name of the file that it tests.
  const place = (path: string): string => (framework === 'doctest' ? `.doctests/${path}` : path);
  const libraries = framework === 'pytest' ? [findPytest()] : [];
  const entryName = stemOf(spec.entry);
  // A test that imports the program itself, to play it, must find it not yet run.
  const importsEntry = new RegExp(
    `^(from|import)\\b.*\\b(${[entryName, stemOf(script.entry)].join('|').replace(/[^\w|]/g, '.')})\\b`,
    'm',
  ).test(text);
  const ownModules = [...script.sources.keys()].map(stemOf);
  const isMisnamed = !ownModules.includes(entryName) && text.match(/\w+(?=\.\w)/g)?.includes(entryName);
  return {
    code: {
      ...Object.fromEntries(Object.entries(files).map(([path, content]) => [place(path), content])),
      'pytest.ini': '[pytest]\n',
    },
    runtime: libraries,
    tests: {
      main: place(main),
      framework,
      libraries,
      entryName,
      // Its name shows in what tests compare, such as `<bank.Account object>`.
      moduleName: isMisnamed ? entryName : undefined,
      modules: [entryName, ...ownModules],
      loadsEntry: framework === 'doctest' || importsEntry,
    },
  };
}
