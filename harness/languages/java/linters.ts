import { findingsBy, type Linter } from '../linter.ts';
import { findJdk } from './jdk.ts';

export const JAVA_LINTERS: Linter[] = [
  {
    name: 'checkstyle',
    install: '`sudo apt install checkstyle`',
    aptPackage: 'checkstyle',
    needsConfig: true,
    runsOn: () => findJdk().toolchain,
    silencer: /CHECKSTYLE[: .](?=OFF|SUPPRESS|IGNORE)|\bCSOFF\b/g,
    argumentsFor: (files, config = '') => ['-c', config, ...files],
    findingsIn: findingsBy(
      /^\[(?:WARN|ERROR)\] (?<file>.+?\.java):(?<line>\d+)(?::\d+)?: (?<message>.*)$/gm,
      (output) => !/^\s+at \w/m.test(output),
    ),
  },
];
