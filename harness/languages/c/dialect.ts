/** Flags for a program that does not build without them. */
export interface ExtraFlags {
  flags: string[];
  /** What its source has, if they can be of any use to it. */
  sign?: RegExp;
}

/** What sets C and C++ apart. */
export interface Dialect {
  name: string;
  title: string;
  extensions: string[];
  /** The commands to look for, in order. */
  compilers: string[];
  /** The compiler's own name for the language, as `-x` takes it. */
  compilerLanguage: string;
  /** That of gcc 12, so that a grade does not depend on which compiler is installed. */
  standard: string;
  /** Flags that accept what other usual compilers accept. They are tried where the assignment sets none. */
  lenientFlags: string[];
  /** Tried in order, where the assignment names no standard. */
  otherStandards: ExtraFlags[];
  /** Headers that one release of the library includes by the way, and another does not. */
  impliedHeaders: ExtraFlags[];
  /** gcc 11 cannot fill unset variables, so 12 is asked for too: by a pattern, which apt lets match nothing. */
  packages: string[];
  emptyProgram: string;
}

export const HEADER_EXTENSIONS: string[] = ['.h', '.hpp', '.hh', '.hxx', '.inc', '.tpp'];

export const C: Dialect = {
  name: 'c',
  title: 'C',
  extensions: ['.c'],
  compilers: ['cc', 'gcc', 'gcc-12', 'clang'],
  compilerLanguage: 'c',
  standard: 'gnu17',
  lenientFlags: ['-fcommon'],
  otherStandards: [{ flags: ['-std=gnu2x'] }],
  impliedHeaders: [],
  packages: ['gcc', 'libc6-dev', '~n^gcc-12$'],
  emptyProgram: '#include <stdio.h>\n\nint main(void) {\n    /* Your code goes here. */\n    return 0;\n}\n',
};

export const CPP: Dialect = {
  name: 'cpp',
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  compilers: ['c++', 'g++', 'g++-12', 'clang++'],
  compilerLanguage: 'c++',
  standard: 'gnu++17',
  lenientFlags: [],
  otherStandards: [
    { flags: ['-std=gnu++20'] },
    // From C++17 on, a newer <string> includes <tuple>, whose names may be the program's own too.
    { flags: ['-std=gnu++14'], sign: /[\s,](tie|ignore|apply|tuple)\s*[=;,[{]/ },
  ],
  impliedHeaders: [
    { flags: ['-include', 'cstdint'], sign: /\bu?int\w+_t\b|\b(U?INT\w+|SIZE)_(MAX|MIN|C)\b/ },
    { flags: ['-include', 'cstddef'], sign: /\b(ptrdiff_t|nullptr_t|offsetof|std::byte)\b/ },
    { flags: ['-include', 'tuple'], sign: /\btuple\s*<|\bmake_tuple\b|(?<![.>])\btie\s*\(/ },
    { flags: ['-include', 'algorithm', '-include', 'cstdlib'], sign: /<functional>/ },
  ],
  packages: ['g++', '~n^g[+]+-12$'],
  emptyProgram: '#include <iostream>\n\nint main() {\n    // Your code goes here.\n}\n',
};
