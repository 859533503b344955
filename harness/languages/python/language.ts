import { stemOf } from '../../core/paths.ts';
import type { Language } from '../language.ts';
import { withLauncher } from '../script-files.ts';
import { findPython } from './interpreter.ts';
import { PYTHON_EXTENSIONS, preparePython } from './program.ts';

export const python: Language = {
  name: 'python',
  title: 'Python',
  extensions: PYTHON_EXTENSIONS,
  features: ['methods'],
  toolchainName: 'Python',
  commands: ['python', 'python3', 'py'],
  findToolchain: () => {
    const { version, executable } = findPython();
    return { description: `${version} at ${executable}`, identity: `${version} ${executable}` };
  },
  open: ({ sandbox }) => ({
    prepare: (submission, spec) => withLauncher(submission, async (work) => preparePython(work, spec, sandbox)),
  }),
  startsProgram: (text) => /__main__|^main\(/m.test(text),
  starter: (entry) => ({ [`${stemOf(entry)}.py`]: '# Your code goes here.\n' }),
  example: 'python/example',
  packages: () => ['python3'],
};
