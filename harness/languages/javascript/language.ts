import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { stemOf } from '../../core/paths.ts';
import { remembered } from '../../core/remember.ts';
import { moduleFiles } from '../../modules/module-files.ts';
import { shellSpawner } from '../../sandbox/spawner.ts';
import type { Language } from '../language.ts';
import { poolFor } from '../reuse.ts';
import { withLauncher, withoutOwnTests } from '../script-files.ts';
import { NODE_FRAMEWORKS } from './frameworks.ts';
import { scriptGrammar } from './grammar.ts';
import { SCRIPT_LINTERS } from './linters.ts';
import { prepareNode } from './program.ts';
import { nodeSnapshot } from './snapshot.ts';
import { frameworkOfProject, nodeTesting } from './testing.ts';

const JAVASCRIPT = ['.js', '.mjs', '.cjs'];
const TYPESCRIPT = ['.ts', '.mts', '.cts'];

const settings = {
  testFramework: z
    .enum(NODE_FRAMEWORKS.map(({ name }) => name))
    .optional()
    .describe('What runs a test file that imports no framework. The default goes by how it is written.'),
};

export const javascript: Language = onNode('javascript', 'JavaScript', JAVASCRIPT, TYPESCRIPT);
export const typescript: Language = onNode('typescript', 'TypeScript', TYPESCRIPT, JAVASCRIPT);

/** The two run in the same way, and a program in one may have files in the other. */
function onNode(name: string, title: string, extensions: string[], others: string[]): Language {
  return {
    name,
    title,
    extensions,
    lineComment: '//',
    settings,
    settingsFrom: frameworkOfProject,
    importsByPath: true,
    packagesFolder: 'node_modules',
    grammar: scriptGrammar(name),
    linters: SCRIPT_LINTERS,
    spelling: {
      brackets: (type, family) => {
        if (family === 'map') return type.startsWith('Map') ? undefined : ['{', '}', ': '];
        return family === 'set' ? ['new Set([', '])'] : ['[', ']'];
      },
      declaration: (_type, variable) => `const ${variable} = `,
    },
    ignoresBadNumbers: true,
    signOfFractions: /parseFloat/,
    toolchainName: 'Node.js',
    commands: ['node', 'tsc', 'npm', 'deno', 'bun'],
    findToolchain: () => ({
      description: `${process.versions.node} at ${process.execPath}`,
      identity: process.version,
    }),
    open: (options) => {
      const pool = poolFor(options, shellSpawner);
      const snapshotOf = remembered((flags) => nodeSnapshot(flags.split(' ')));
      const shared = pool && { pool, snapshotFor: (flags: string[]) => snapshotOf(flags.join(' ')) };
      return {
        prepare: (submission, spec, alone) =>
          withLauncher(withoutOwnTests(submission, spec, nodeTesting), (work) =>
            prepareNode(work, spec, [...extensions, ...others], options.sandbox, alone ? undefined : shared),
          ),
        close: async () => pool?.close(),
      };
    },
    startsProgram: (text) => /^main\(/m.test(text),
    emptyProgram: (entry) => ({ [stemOf(entry) + extensions[0]]: '// Your code goes here.\n' }),
    example: `javascript/example-${name}`,
    testing: nodeTesting,
    packages: () => [],
    filesOf: (path) => {
      const { root, sources } = moduleFiles([path]);
      return [...sources.keys()].map((each) => ({ path: each, bytes: readFileSync(root + each) }));
    },
  };
}
