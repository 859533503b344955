/** Tells from their text which framework some tests were written for. */
import type { TestRequest } from '../../session/session.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)[\w.]*[ \t]+import\b|import[ \t]+([\w., \t]+))/gm;
const CLASS = /^class[ \t]+(\w+)[ \t]*(?:\(([^)]*)\))?[ \t]*:/gm;
const BARE_TEST = /^(async[ \t]+)?def[ \t]+test/m;

export function frameworkOf({ main, files }: Pick<TestRequest, 'main' | 'files'>): 'pytest' | 'unittest' | 'doctest' {
  const [own, all] = [files[main] ?? '', Object.values(files).join('\n')];
  if (importsOf(own).has('pytest') || hasBareTests(own, all)) return 'pytest';
  const hasCases = importsOf(own).has('unittest') || [...classesIn(own).keys()].some((name) => isCase(name, all));
  if (!hasCases) return 'doctest';
  // A fixture in conftest.py serves a TestCase too, and only pytest loads that.
  return importsOf(all).has('pytest') ? 'pytest' : 'unittest';
}

/** Whether any file among these, which are joined into one text, is run by pytest. */
export function needsPytest(text: string): boolean {
  return importsOf(text).has('pytest') || hasBareTests(text, text);
}

/** The first part of each module's name. */
export function importsOf(text: string): Set<string> {
  const code = text.replace(/#.*/g, '').replaceAll('\\\n', ' ');
  const listed = [...code.matchAll(IMPORT)].flatMap(([, from, list = '']) => from ?? list.split(','));
  return new Set(listed.flatMap((each) => /\w+/.exec(each)?.[0] ?? []));
}

/** Tests that unittest would not find. */
function hasBareTests(text: string, all: string): boolean {
  return (
    BARE_TEST.test(text) || [...classesIn(text).keys()].some((name) => name.startsWith('Test') && !isCase(name, all))
  );
}

/** The parents of each class, without their modules. */
function classesIn(text: string): Map<string, string[]> {
  const classes = new Map<string, string[]>();
  for (const [, name = '', list = ''] of text.matchAll(CLASS))
    if (!classes.has(name)) classes.set(name, list.match(/\w+(?=\s*(,|$))/g) ?? []);
  return classes;
}

/** A parent that is not in sight counts where the tests import unittest, as it may be a TestCase by another name. */
function isCase(name: string, all: string): boolean {
  const classes = classesIn(all);
  const line = new Set([name]);
  for (const each of line) for (const parent of classes.get(each) ?? []) line.add(parent);
  const unseen = [...line].filter((each) => !classes.has(each) && each !== 'object');
  return unseen.some(
    (each) => each.endsWith('TestCase') || (name.startsWith('Test') && importsOf(all).has('unittest')),
  );
}
