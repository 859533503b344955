import { findingsBy, type Linter } from '../linter.ts';
import { findJdk } from './jdk.ts';

/** Checkstyle heeds an annotation or a comment only through one of these modules. Filters that list files are kept. */
const FILTER_NAME = String.raw`(?:[\w.]+\.)?Suppress(?:Warnings|ionComment|With\w+)Filter`;
const XML_COMMENT = '<!--[^]*?-->';
const SOURCE_FILTER = new RegExp(
  String.raw`${XML_COMMENT}|<module\s+name\s*=\s*["']${FILTER_NAME}["']\s*(?:/>|>(?:${XML_COMMENT}|[^])*?</module\s*>)`,
  'g',
);

export const JAVA_LINTERS: Linter[] = [
  {
    name: 'checkstyle',
    install: '`sudo apt install checkstyle`',
    aptPackage: 'checkstyle',
    needsConfig: true,
    runsOn: () => findJdk().toolchain,
    silencingSettings: SOURCE_FILTER,
    argumentsFor: (files, config = '') => ['-c', config, ...files],
    findingsIn: findingsBy(
      /^\[(?:WARN|ERROR)\] (?<file>.+?\.java):(?<line>\d+)(?::\d+)?: (?<message>.*)$/gm,
      (output) => !/^\s+at \w/m.test(output),
    ),
  },
];
