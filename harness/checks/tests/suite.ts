import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { isNotebook } from '../../core/cells.ts';
import { readText } from '../../core/files.ts';
import { hasExtension, stemOf } from '../../core/paths.ts';
import type { Language, Testing } from '../../languages/language.ts';
import { outsideTester } from '../../languages/outside-tests.ts';
import { languageOfFile } from '../../languages/registry.ts';
import type { TestCommand, TestRequest } from '../../session/session.ts';

export interface Suites {
  suites: TestRequest[];
  /** Absolute, of all their files. */
  paths: string[];
}

function namesIn(folder: string, recursive: boolean): string[] {
  return readdirSync(folder, { recursive, encoding: 'utf8' })
    .map((name) => name.replaceAll(sep, '/'))
    .filter((name) => !/(^|\/)(\.|node_modules\/|__pycache__\/)/.test(name) && statSync(join(folder, name)).isFile())
    .sort();
}

/** All that a path names as one suite, for a command to run. A folder keeps its name. */
export function suiteForCommand(path: string, command: TestCommand): Suites {
  const isFolder = statSync(path).isDirectory();
  const [folder, names] = isFolder ? [path, namesIn(path, true)] : [dirname(path), [basename(path)]];
  const files = Object.fromEntries(names.map((name) => [name, readText(join(folder, name))]));
  return {
    suites: [{ main: basename(path), files, command, folder: isFolder ? basename(path) : undefined }],
    paths: names.map((name) => join(folder, name)),
  };
}

/** The language that the tests at a path are in. */
export function testerOf(path: string, language: Language): Language {
  const names = existsSync(path) && statSync(path).isDirectory() ? namesIn(path, true) : [path];
  const isOwn = names.some((name) => name !== path && language.testing?.isTestFile(name, readText(join(path, name))));
  return (isOwn ? undefined : names.map((name) => outsideTester(name, language)).find(Boolean)) ?? language;
}

/** The test files that a path names, each with all the instructor's code beside it that it may use. */
export function suitesAt(path: string, language: Language): Suites {
  const { isTestFile, isSupport, testsWithin, extensions = [] } = language.testing as Testing;
  const isFolder = statSync(path).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const names = namesIn(folder, isFolder)
    .filter(
      (name) =>
        hasExtension(name, [...language.extensions, ...extensions]) ||
        languageOfFile(name)?.toolchainName === language.toolchainName ||
        name === basename(path),
    )
    .filter((name) => !isNotebook(name));
  const texts = new Map(names.map((name) => [name, readText(join(folder, name))]));
  const named = names.filter((name) => isTestFile(name, texts.get(name) ?? ''));
  const tests = named.length > 0 ? named : names.filter((name) => testsWithin?.(texts.get(name) ?? ''));
  // Beside one named file may lie the solution itself, so only a folder of tests brings its other files.
  const support = names.filter((name) => isSupport?.(name) || (isFolder && !tests.includes(name)));
  const mains = isFolder ? tests.filter((name) => !support.includes(name)) : [basename(path)];
  const suites = mains.map((main) => {
    const bases = isFolder
      ? tests.filter(
          (name) =>
            name !== main && new RegExp(`\\b${stemOf(name).replace(/\W/g, '.')}\\b`).test(texts.get(main) ?? ''),
        )
      : [];
    return {
      main,
      files: Object.fromEntries([main, ...support, ...bases].map((name) => [name, texts.get(name) ?? ''])),
    };
  });
  return {
    suites,
    paths: [...new Set(suites.flatMap(({ files }) => Object.keys(files)))].map((name) => join(folder, name)),
  };
}
