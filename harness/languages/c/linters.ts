import type { Linter } from '../linter.ts';

export const NATIVE_LINTERS: Linter[] = [
  {
    name: 'clang-format',
    install: '`sudo apt install clang-format`',
    aptPackage: 'clang-format',
    silencer: /clang-format off/g,
    silencingSettings: /^OneLineFormatOffRegex\s*:.*/gm,
    // Its own warnings give the place where a gap starts, which for an indent is the line above.
    rewrites: true,
    argumentsFor: (files, config) => ['-i', `--style=${config ? `file:${config}` : 'LLVM'}`, ...files],
    findingsIn: (_, status) => (status === 0 ? [] : undefined),
  },
];
