import { stemOf } from '../../core/paths.ts';
import { shellSpawner } from '../../sandbox/spawner.ts';
import type { CollectionFamily, Language, Spelling } from '../language.ts';
import { poolFor } from '../reuse.ts';
import { withLauncher, withoutOwnTests } from '../script-files.ts';
import { pythonGrammar } from './grammar.ts';
import { findPython } from './interpreter.ts';
import { PYTHON_LINTERS } from './linters.ts';
import { findPythonLibraries, packagesSchema, packagesUsedBy } from './packages.ts';
import { PYTHON_EXTENSIONS, preparePython, pythonSpawner } from './program.ts';
import { pythonTesting } from './testing.ts';

const BRACKETS: Record<CollectionFamily, ReturnType<Spelling['brackets']>> = {
  list: ['[', ']'],
  tuple: ['(', ')'],
  set: ['set([', '])'],
  map: ['{', '}', ': '],
};

export const python: Language = {
  name: 'python',
  title: 'Python',
  extensions: PYTHON_EXTENSIONS,
  lineComment: '#',
  settings: { pythonPackages: packagesSchema },
  findLibraries: findPythonLibraries,
  settingsFrom: packagesUsedBy,
  importsByPath: true,
  grammar: pythonGrammar,
  linters: PYTHON_LINTERS,
  spelling: {
    brackets: (_type, family) => BRACKETS[family],
    declaration: (_type, name) => `${name} = `,
  },
  toolchainName: 'Python',
  commands: ['python', 'python3', 'py'],
  findToolchain: () => {
    const { version, executable } = findPython();
    return { description: `${version} at ${executable}`, identity: `${version} ${executable}` };
  },
  open: (options) => {
    const pools = { hosted: poolFor(options, pythonSpawner), hostless: poolFor(options, shellSpawner) };
    return {
      prepare: (submission, spec, alone) =>
        withLauncher(withoutOwnTests(submission, spec, pythonTesting), async (work) =>
          preparePython(work, spec, options.sandbox, alone ? undefined : pools),
        ),
      close: async () => void (await Promise.all([pools.hosted?.close(), pools.hostless?.close()])),
    };
  },
  startsProgram: (text) => /__main__|^main\(/m.test(text),
  emptyProgram: (entry) => ({ [`${stemOf(entry)}.py`]: '# Your code goes here.\n' }),
  example: 'python/example',
  testing: pythonTesting,
  packages: () => ['python3'],
};
