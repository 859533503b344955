import * as z from 'zod';
import { stemOf } from '../../core/paths.ts';
import type { Language } from '../language.ts';
import { nativeCallTypes } from './call-steps.ts';
import { findCompiler } from './compiler.ts';
import type { Dialect } from './dialect.ts';
import { C, CPP, HEADER_EXTENSIONS } from './dialect.ts';
import { nativeTesting } from './frameworks.ts';
import { nativeGrammar } from './grammar.ts';
import { NATIVE_LINTERS } from './linters.ts';
import { prepareNative } from './program.ts';
import { definesMain } from './sources.ts';
import type { NativeTools } from './tools.ts';
import { nativeTools } from './tools.ts';

const settings = {
  compilerFlags: z.array(z.string()).optional().describe('For C and C++, such as [-std=c11, -Wall, -Werror].'),
};

export const c: Language = languageFrom(C);
export const cpp: Language = languageFrom(CPP);

function languageFrom(dialect: Dialect): Language {
  const { name, title, extensions } = dialect;
  return {
    name,
    title,
    extensions,
    lineComment: '//',
    companions: HEADER_EXTENSIONS,
    testing: nativeTesting(dialect),
    signOfAllocation: /\b([mc]alloc|realloc|strn?dup)\s*\(|[=(,]\s*new\s+\w|\breturn\s+new\s+\w/,
    grammar: nativeGrammar(name, name === 'cpp'),
    linters: NATIVE_LINTERS,
    ignoresBadNumbers: true,
    spelling: {
      // An array of arrays has sizes that only its own code knows.
      brackets: (type, family) => (family === 'map' || type.endsWith('[][]') ? undefined : ['{', '}']),
      declaration: (type, variable) =>
        type.endsWith('[]')
          ? `${type.slice(0, -2)} ${variable}[] = `
          : `${type.replace(/(?<!::)\b(vector|string|set)\b/g, 'std::$1')} ${variable} = `,
      hasBareArrays: true,
      callTypes: nativeCallTypes(name === 'cpp'),
    },
    settings,
    toolchainName: title,
    commands: [...dialect.compilers, 'make', 'cmake'],
    findToolchain: () => {
      const { path, version } = findCompiler(dialect);
      return { description: `${version} at ${path}`, identity: `${version} ${path}` };
    },
    open: (options) => {
      let tools: Promise<NativeTools> | undefined;
      const toolsFor = (): Promise<NativeTools> => {
        tools ??= nativeTools(dialect, options);
        return tools;
      };
      return {
        prepare: async (submission, spec, alone) =>
          prepareNative(submission, spec, { ...(await toolsFor()), ...(alone && { pool: undefined }) }),
        close: async () => (await tools?.catch(() => undefined))?.pool?.close(),
        selfTest: async () => void (await toolsFor()),
      };
    },
    startsProgram: definesMain,
    emptyProgram: (entry) => ({ [stemOf(entry) + extensions[0]]: dialect.emptyProgram }),
    example: `c/example-${name}`,
    packages: () => dialect.packages,
  };
}
