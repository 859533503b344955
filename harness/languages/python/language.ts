import { stemOf } from '../../core/paths.ts';
import type { Language } from '../language.ts';
import { withLauncher, withoutOwnTests } from '../script-files.ts';
import { pythonGrammar } from './grammar.ts';
import { findPython } from './interpreter.ts';
import { PYTHON_LINTERS } from './linters.ts';
import { PYTHON_EXTENSIONS, preparePython } from './program.ts';
import { pythonTesting } from './testing.ts';

export const python: Language = {
  name: 'python',
  title: 'Python',
  extensions: PYTHON_EXTENSIONS,
  lineComment: '#',
  features: ['methods', 'examples', 'tests', 'source rules'],
  grammar: pythonGrammar,
  linters: PYTHON_LINTERS,
  toolchainName: 'Python',
  commands: ['python', 'python3', 'py'],
  findToolchain: () => {
    const { version, executable } = findPython();
    return { description: `${version} at ${executable}`, identity: `${version} ${executable}` };
  },
  open: ({ sandbox }) => ({
    prepare: (submission, spec) =>
      withLauncher(withoutOwnTests(submission, spec, pythonTesting), async (work) =>
        preparePython(work, spec, sandbox),
      ),
  }),
  startsProgram: (text) => /__main__|^main\(/m.test(text),
  starter: (entry) => ({ [`${stemOf(entry)}.py`]: '# Your code goes here.\n' }),
  example: 'python/example',
  testing: pythonTesting,
  packages: () => ['python3'],
};
