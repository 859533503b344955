/** What sets C and C++ apart. */
export interface Dialect {
  name: string;
  title: string;
  extensions: string[];
  /** The commands to look for, in order. */
  compilers: string[];
  /** The compiler's own name for the language, as `-x` takes it. */
  compilerLanguage: string;
  /** Flags that accept what other usual compilers accept. They are tried where the assignment sets none. */
  lenientFlags: string[];
  packages: string[];
  emptyProgram: string;
}

export const HEADER_EXTENSIONS: string[] = ['.h', '.hpp', '.hh', '.hxx', '.inc', '.tpp'];

export const C: Dialect = {
  name: 'c',
  title: 'C',
  extensions: ['.c'],
  compilers: ['cc', 'gcc', 'clang'],
  compilerLanguage: 'c',
  lenientFlags: ['-fcommon'],
  packages: ['gcc', 'libc6-dev'],
  emptyProgram: '#include <stdio.h>\n\nint main(void) {\n    /* Your code goes here. */\n    return 0;\n}\n',
};

export const CPP: Dialect = {
  name: 'cpp',
  title: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++'],
  compilers: ['c++', 'g++', 'clang++'],
  compilerLanguage: 'c++',
  lenientFlags: ['-std=gnu++20'],
  packages: ['g++'],
  emptyProgram: '#include <iostream>\n\nint main() {\n    // Your code goes here.\n}\n',
};
