import * as z from 'zod';
import type { Language } from '../language.ts';
import { javaGrammar } from './grammar.ts';
import { findJdk, javaVersionOf, longTermRelease } from './jdk.ts';
import { javaTesting } from './junit.ts';
import { JAVA_LINTERS } from './linters.ts';
import { className, JavaPreparer } from './preparer.ts';
import { MAIN_METHOD } from './select.ts';

const CLASS_FOR: Record<string, string> = {
  ...{ List: 'ArrayList', Collection: 'ArrayList', Iterable: 'ArrayList' },
  ...{ Queue: 'ArrayDeque', Deque: 'ArrayDeque', Set: 'HashSet', Map: 'HashMap' },
};

export const java: Language = {
  name: 'java',
  title: 'Java',
  extensions: ['.java'],
  lineComment: '//',
  toolchainName: 'JDK',
  commands: ['java', 'javac', 'mvn', 'gradle', 'ant'],
  settings: {
    javaVersion: z
      .int()
      .min(8)
      .max(99)
      .optional()
      .describe('The version of Java that programs are compiled as, everywhere.'),
  },
  findToolchain: (spec) => {
    const { version, home, identity } = findJdk(javaVersionOf(spec));
    return { description: `${version} in ${home}`, identity };
  },
  open: (options) => new JavaPreparer(options),
  startsProgram: (text) => MAIN_METHOD.test(text),
  emptyProgram: (entry) => ({
    [`${className(entry)}.java`]: `public class ${className(entry)} {\n    public static void main(String[] args) {\n        // Your code goes here.\n    }\n}\n`,
  }),
  example: 'java/example',
  packages: (spec) => [`openjdk-${longTermRelease(javaVersionOf(spec))}-jdk-headless`],
  testing: javaTesting,
  grammar: javaGrammar,
  linters: JAVA_LINTERS,
  spelling: {
    brackets: (type, family) => {
      if (type.endsWith('[]')) return [`new ${type} {`, '}'];
      const named = type.replace(/<.*/s, '');
      const made = CLASS_FOR[named] ?? named;
      return family === 'map' ? [`new ${made}<>(Map.of(`, '))', ', '] : [`new ${made}<>(Arrays.asList(`, '))'];
    },
    declaration: (type, name) => `${type} ${name} = `,
    suffixOf: (type) => (/^long$/i.test(type) ? 'L' : /^float$/i.test(type) ? 'f' : ''),
  },
};
