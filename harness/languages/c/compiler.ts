import { execaSync } from 'execa';
import { GradewrightError } from '../../core/errors.ts';
import { findOnPath } from '../../core/find-on-path.ts';
import { installationOf } from '../linter.ts';
import type { Dialect } from './dialect.ts';

export const HOW_TO_INSTALL = `Install one, then open a new terminal:
  Debian, Ubuntu, WSL   sudo apt install build-essential
  macOS                 xcode-select --install
  Windows               use WSL, or install MinGW-w64 and add its bin folder to PATH`;

export interface NativeCompiler {
  path: string;
  version: string;
  family: 'gcc' | 'clang';
  major: number;
  /** What a sandbox must show for it to run. */
  toolchain: string[];
}

/** What a variable holds before the program gives it a value. */
export type UnsetFilling = 'pattern' | 'zero' | 'none';

/** Stands beside the sources in every build. */
export const C23_HEADER = '.c23.h';

/** Errors by default in clang, and warnings in gcc 12. */
const CLANG_REFUSES = [
  ...['implicit-function-declaration', 'implicit-int', 'int-conversion', 'return-type', 'return-mismatch'],
  ...['incompatible-pointer-types', 'incompatible-function-pointer-types', 'c++11-narrowing', 'register'],
];
/** Warnings that gcc 12 does not give unasked, and that -Werror would make errors of. */
const ONLY_CLANG_WARNS = [
  ...['unknown-warning-option', 'unused-command-line-argument', 'deprecated-non-prototype', 'vla-cxx-extension'],
  ...['invalid-source-encoding', 'c23-extensions', 'unused-private-field', 'unused-const-variable'],
];

/** The first that works. Where that cannot fill unset variables, a later release of it is taken if there is one. */
export function findCompiler({ compilers, title }: Dialect): NativeCompiler {
  let first: NativeCompiler | undefined;
  for (const path of compilers.flatMap((name) => findOnPath(name) ?? [])) {
    const compiler = identify(path);
    first ??= compiler;
    if (compiler && compiler.family === first?.family && canFill(compiler)) return compiler;
  }
  if (first) return first;
  throw new GradewrightError(`Grading ${title} needs a compiler, and none was found.\n${HOW_TO_INSTALL}`);
}

function identify(path: string): NativeCompiler | undefined {
  const { failed, stdout } = execaSync(path, ['--version'], { reject: false });
  if (failed) return undefined;
  const version = stdout.split('\n')[0] ?? '';
  const clang = /clang version (\d+)/.exec(version);
  const major = Number((clang ?? /\) (\d+)\./.exec(version))?.[1] ?? 0);
  return { path, version, family: clang ? 'clang' : 'gcc', major, toolchain: installationOf(path) };
}

export function canFill({ family, major }: NativeCompiler): boolean {
  return major >= (family === 'gcc' ? 12 : 8);
}

export function fillingFlags(compiler: NativeCompiler, filling: UnsetFilling): string[] {
  if (filling === 'none' || !canFill(compiler)) return [];
  const needsConsent = filling === 'zero' && compiler.family === 'clang' && compiler.major < 16;
  return [
    `-ftrivial-auto-var-init=${filling}`,
    ...(needsConsent ? ['-enable-trivial-auto-var-init-zero-knowing-it-will-be-removed-from-clang'] : []),
  ];
}

export function makesErrorsOfWarnings(flags: string[]): boolean {
  return flags.includes('-Werror') || flags.includes('-pedantic-errors');
}

/** The flags that mean to this compiler what the given ones mean to gcc 12. The given ones come last, so they win. */
export function portableFlags(compiler: NativeCompiler, dialect: Dialect, flags: string[]): string[] {
  const given = flags
    // The companion can stand in only for a library that is shared.
    .filter((flag) => !/^-static(-pie|-libstdc\+\+)?$/.test(flag))
    .map((flag) => flag.replace(/^(-std=(c|gnu))23$/, '$12x').replace(/^(-std=(c|gnu)\+\+)23$/, '$12b'));
  const isC23 = /2x$/.test(given.findLast((flag) => flag.startsWith('-std=')) ?? '');
  return [
    `-std=${dialect.standard}`,
    ...likeGcc12(compiler, dialect, makesErrorsOfWarnings(flags)),
    ...(isC23 ? ['-include', C23_HEADER] : []),
    ...given,
  ];
}

function likeGcc12({ family, major }: NativeCompiler, { compilerLanguage }: Dialect, isStrict: boolean): string[] {
  const isC = compilerLanguage === 'c';
  // With the flags for C++, a function that ends without its value returns, where it would stop the program.
  if (family === 'gcc')
    return isC ? (major >= 14 && !isStrict ? ['-fpermissive'] : []) : major >= 13 ? ['-fno-unreachable-traps'] : [];
  return [
    ...ONLY_CLANG_WARNS.map((name) => `-Wno-${name}`),
    ...(isStrict ? [] : CLANG_REFUSES.map((name) => `-Wno-error=${name}`)),
    ...(isC ? [] : ['-fno-strict-return']),
  ];
}
