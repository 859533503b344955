import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as z from 'zod';
import { cacheFolder, readSealed, writeSealed } from '../core/cache.ts';
import { GradewrightError, reasonOf } from '../core/errors.ts';
import { writeAtomically } from '../core/files.ts';
import { importFile } from '../core/import-file.ts';
import { buildInfo, packageRoot } from '../core/installation.ts';
import { moduleFiles } from './module-files.ts';
import { javaScriptName, transpile } from './transpile.ts';

export type Exports = Map<string, (...args: unknown[]) => Promise<unknown>>;

export const exportSchema = z
  .string()
  .regex(/^.+\.m?[jt]s#[\w$.]+$/, 'expected a module and an export, such as ./checks.ts#rollsFairly');

export function splitExport(reference: string): { path: string; name: string } {
  const at = reference.lastIndexOf('#');
  return { path: reference.slice(0, at), name: reference.slice(at + 1) };
}

export function movedExport(reference: string, move: (path: string) => string): string {
  const { path, name } = splitExport(reference);
  return `${move(path)}#${name}`;
}

/** The functions that an assignment names as `file#export`. They are the instructor's code, and run in the grader. */
export async function loadExports(references: string[], locate: (path: string) => string): Promise<Exports> {
  const paths = [...new Set(references.map((reference) => splitExport(reference).path))];
  const modules = await importAll(paths.map(locate));
  return new Map(
    references.map((reference) => {
      const { path, name } = splitExport(reference);
      const found = name
        .split('.')
        .reduce((owner, key) => (owner as Record<string, unknown> | undefined)?.[key], modules[paths.indexOf(path)]);
      if (typeof found !== 'function') throw new GradewrightError(`${locate(path)} exports no function "${name}".`);
      return [reference, found as () => Promise<unknown>];
    }),
  );
}

/** Node 20 cannot import TypeScript, so a copy without the types is kept in the cache. */
async function importAll(files: string[]): Promise<unknown[]> {
  if (files.length === 0) return [];
  const { root, sources } = moduleFiles(files);
  const key = createHash('sha256')
    .update(JSON.stringify([buildInfo().fingerprint, packageRoot(), root, ...sources]))
    .digest('hex');
  const folder = join(cacheFolder(), 'modules', key.slice(0, 24));
  const sealed = join(folder, 'sealed');
  let code: Record<string, string> | undefined = JSON.parse(readSealed(sealed)?.toString() ?? 'null') ?? undefined;
  if (!code) {
    const { code: made, errors } = await transpile(
      new Map([...sources].map(([path, text]) => [path, asIfAt(root + path, text)])),
    );
    const [error] = errors;
    if (error) throw new GradewrightError(`${root}${error.source?.file}, line ${error.source?.line}: ${error.message}`);
    code = { ...made, 'package.json': '{"type":"module"}' };
    writeSealed(sealed, Buffer.from(JSON.stringify(code)));
  }
  for (const [path, text] of Object.entries(code)) {
    const copy = join(folder, path);
    if (!existsSync(copy) || readFileSync(copy, 'utf8') !== text) writeAtomically(copy, text);
  }
  return Promise.all(
    files.map((file) =>
      importFile(pathToFileURL(join(folder, javaScriptName(file.slice(root.length)))).href).catch((error: unknown) => {
        const { path } = error as NodeJS.ErrnoException;
        throw new GradewrightError(`Cannot load ${file}: ${path ? `${path}: ` : ''}${reasonOf(error)}`);
      }),
    ),
  );
}

/** A module that reads a file beside itself must find it there, and not beside the copy. */
function asIfAt(file: string, text: string): string {
  const meta = { url: pathToFileURL(file).href, dirname: dirname(resolve(file)), filename: resolve(file) };
  return text.replace(/\bimport\.meta\b(?!\.resolve)/g, () => `(${JSON.stringify(meta)})`);
}
