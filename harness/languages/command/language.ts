import { realpathSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Language } from '../language.ts';
import type { Commands } from './program.ts';
import { prepareCommand, resolveCommand } from './program.ts';

/** Source code that an assignment can grade by giving its commands. */
export const OTHER_EXTENSIONS: string[] = 'cs go rs rb kt scala swift php sh pl lua hs ml rkt r'
  .split(' ')
  .map((extension) => `.${extension}`);

export function commandLanguage(commands: Commands): Language {
  return {
    name: 'commands',
    title: 'a language given by its commands',
    extensions: [],
    toolchainFolders: commands.toolchain,
    toolchainName: 'Commands',
    commands: [...(commands.build ?? []), ...commands.run],
    hasAuthorsBuild: commands.build !== undefined,
    findToolchain: () => {
      const programs = [commands.build, commands.run]
        .flatMap((words) => (words ? (resolveCommand(words).command[0] ?? []) : []))
        .filter((path) => isAbsolute(path));
      const identity = programs.map((path) => `${realpathSync(path)} ${statSync(path).mtimeMs}`).join();
      return { description: programs.join(', '), identity };
    },
    open: ({ sandbox }) => ({ prepare: (submission, spec) => prepareCommand(submission, spec, commands, sandbox) }),
    startsProgram: () => false,
    emptyProgram: (entry) => ({ [entry]: '\n' }),
    packages: () => [],
  };
}
