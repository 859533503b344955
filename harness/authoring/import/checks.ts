import { basename, extname } from 'node:path';
import { readBytes } from '../../core/files.ts';
import { baseName, folderOf, stemOf } from '../../core/paths.ts';
import { roundPoints } from '../../core/result.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import { languageOfFile } from '../../languages/registry.ts';
import type { Imported, ImportedCheck, Project } from './imported.ts';
import { textIn } from './mentions.ts';
import { mostNamedBy, subjectOf } from './roles.ts';

export type AddTests = (file: SubmittedFile, fields?: Partial<ImportedCheck>) => boolean;

export function idFor(name: string, { fields: { checks } }: Imported): string {
  const slug = name.replace(/[^\w-]+/g, '-').replace(/^-+|-+$/g, '') || 'check';
  let id = slug;
  for (let copy = 2; checks.some((check) => check.id === id); copy++) id = `${slug}-${copy}`;
  return id;
}

/** Puts a file under `provided`, to go at `as` beside every program. */
export function provide(imported: Imported, { bytes }: SubmittedFile, as: string): void {
  const path = `provided/${as}`;
  if (!imported.tree[path]) imported.provided.push(as.includes('/') || !languageOfFile(as) ? { path, as } : path);
  imported.tree[path] = bytes;
}

/** Returns a function that makes a check of a test file, or of the tests inside a file of the solution. */
export function testAdder(imported: Imported, { language, entry, sources, tests, placeOf }: Project): AddTests {
  return (file, fields = {}) => {
    const isWithin = sources.includes(file);
    const text = isWithin ? language.testing?.testsWithin?.(textIn(file)) : textIn(file);
    if (!text) return false;
    // What the solution itself imports is part of the answer, and must not be provided.
    const examples = text.replace(/^(from|import) .*/gm, '');
    for (const helper of isWithin ? mostNamedBy(examples, sources) : [])
      if (helper !== file) provide(imported, helper, baseName(helper.path));
    const subject = isWithin ? file : subjectOf(file, sources);
    const isTaken = tests.some((other) => other !== file && baseName(other.path) === baseName(file.path));
    const path = `tests/${isTaken ? file.path : baseName(file.path)}`;
    imported.tree[path] = Buffer.from(text);
    imported.fields.checks.push({
      id: idFor(fields.id ?? stemOf(file.path).replace(/\.(test|spec)$/, ''), imported),
      entry: subject ? stemOf(subject.path) : entry,
      tests: path,
      folder: isWithin ? undefined : folderOf(placeOf(file)).slice(0, -1) || undefined,
      only: fields.only,
      visibility: fields.visibility,
    });
    return true;
  };
}

/** The tests that a file of the solution carries as data. */
export function addCarriedTests(imported: Imported, { language, sources }: Project): void {
  for (const file of sources) {
    for (const { name, text, points, isHidden } of language.testing?.testsCarriedBy?.(file) ?? []) {
      const id = idFor(stemOf(name), imported);
      const tests = `tests/${id}${extname(name)}`;
      imported.tree[tests] = Buffer.from(text);
      imported.fields.checks.push({
        id,
        points: points && roundPoints(points),
        hidden: isHidden || undefined,
        entry: stemOf(file.path),
        tests,
      });
    }
  }
}

export function addLibraries(
  imported: Imported,
  jars: SubmittedFile[],
  dependencies: { name: string; path?: string }[],
): void {
  const found = dependencies.flatMap(({ name, path }) => {
    if (!path)
      imported.remarks.push(
        `The library ${name} is not on this machine. If it is needed, list its jar under "provided".`,
      );
    return path ? [{ path: basename(path), bytes: readBytes(path) }] : [];
  });
  for (const { path, bytes } of [...jars, ...found]) {
    imported.tree[`lib/${baseName(path)}`] = bytes;
    imported.provided.push(`lib/${baseName(path)}`);
  }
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
