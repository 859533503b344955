import { basename } from 'node:path';
import { decodeLines } from '../../core/decode.ts';
import { readBytes } from '../../core/files.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { Imported, ImportedCheck, Project } from './project.ts';

export type AddTests = (file: SubmittedFile, fields?: Partial<ImportedCheck>) => boolean;
type ProvidedList = (string | { path: string; as: string })[];

export function idFor(name: string, { fields: { checks } }: Imported): string {
  const slug = name.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '') || 'check';
  let id = slug;
  for (let copy = 2; checks.some((check) => check.id === id); copy++) id = `${slug}-${copy}`;
  return id;
}

/** Returns a function that makes a check of a test file, or of the tests inside a file of the solution. */
export function testAdder(
  imported: Imported,
  { language, main, sources, tests }: Project,
  provided: ProvidedList,
): AddTests {
  const keep = (path: string, bytes: Uint8Array): string => {
    imported.tree[path] = bytes;
    return path;
  };
  const { isTestFile, isTestText, isSupport, testsWithin } = language.testing ?? {};
  const holdsTests = (path: string, text: string): boolean =>
    Boolean(isTestFile?.(path, text) || isTestText?.(path, text));
  for (const { path, bytes } of tests) {
    if (isSupport?.(path)) keep(`tests/${baseName(path)}`, bytes);
    else if (!holdsTests(path, decodeLines(bytes))) provided.push(keep(`provided/${baseName(path)}`, bytes));
  }
  return (file, fields = {}) => {
    const whole = decodeLines(file.bytes);
    const text = tests.includes(file)
      ? holdsTests(file.path, whole) && !isSupport?.(file.path) && whole
      : testsWithin?.(whole);
    if (!text) return false;
    // What the solution itself imports is part of the answer, and must not be provided.
    const used = sources.includes(file) ? text.replace(/^(from|import) .*/gm, '') : text;
    const mentions = (source: SubmittedFile): number =>
      used.split(new RegExp(`\\b${stemOf(source.path).replace(/\W/g, '.')}\\b`)).length - 1;
    const [subject = main] = sources.includes(file)
      ? [file]
      : sources.filter(mentions).sort((a, b) => mentions(b) - mentions(a));
    // What only the tests use is the instructor's to provide.
    for (const helper of sources.includes(file) ? sources.filter((other) => other !== file && mentions(other) > 0) : [])
      if (!imported.tree[`provided/${baseName(helper.path)}`])
        provided.push(keep(`provided/${baseName(helper.path)}`, helper.bytes));
    const isTaken = tests.some((other) => other !== file && baseName(other.path) === baseName(file.path));
    const path = keep(`tests/${isTaken ? file.path : baseName(file.path)}`, Buffer.from(text));
    imported.fields.checks.push({
      ...fields,
      id: idFor(fields.id ?? stemOf(file.path), imported),
      entry: stemOf(subject.path),
      tests: path,
    });
    return true;
  };
}

export function addLibraries(
  imported: Imported,
  jars: SubmittedFile[],
  dependencies: { name: string; path?: string }[],
): ProvidedList {
  const found = dependencies.flatMap(({ name, path }) => {
    if (!path)
      imported.remarks.push(
        `The library ${name} is not on this machine. If it is needed, list its jar under "provided".`,
      );
    return path ? [{ path: basename(path), bytes: readBytes(path) }] : [];
  });
  return [...jars, ...found].map(({ path, bytes }) => {
    imported.tree[`lib/${baseName(path)}`] = bytes;
    return `lib/${baseName(path)}`;
  });
}

export function addCases(imported: Imported, cases: SubmittedFile[]): void {
  const folders = new Set(cases.filter(({ path }) => /\.in$/i.test(path)).map(({ path }) => folderOf(path)));
  for (const folder of folders) {
    const id = idFor(baseName(folder.slice(0, -1)) || 'cases', imported);
    for (const { path, bytes } of cases.filter((file) => folderOf(file.path) === folder))
      imported.tree[`cases/${id}/${baseName(path)}`] = bytes;
    imported.fields.checks.push({
      id,
      hidden: /(^|\/)(secret|hidden)\//.test(folder) || undefined,
      cases: `cases/${id}`,
    });
  }
}
