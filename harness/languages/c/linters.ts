import { findingsBy, type Linter } from '../linter.ts';

export const NATIVE_LINTERS: Linter[] = [
  {
    name: 'clang-format',
    install: '`sudo apt install clang-format`',
    aptPackage: 'clang-format',
    silencer: /clang-format off/g,
    argumentsFor: (files, config) => ['--dry-run', `--style=${config ? `file:${config}` : 'LLVM'}`, ...files],
    findingsIn: findingsBy(
      /^(?<file>[^\s:][^:\n]*):(?<line>\d+):\d+: warning: (?<message>code should be clang-formatted)/gm,
      (_, status) => status === 0,
    ),
  },
];
