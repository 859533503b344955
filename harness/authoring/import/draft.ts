/** An imported assignment in a folder of its own, where it can be tried before anything is written. */
import { existsSync, mkdtempSync, symlinkSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { ASSIGNMENT_FILE, type Assignment, loadAssignment } from '../../assignment/load.ts';
import { writeAtomically } from '../../core/files.ts';
import { discardFolder, temporaryRoot } from '../../core/temporary.ts';
import { type Tree, writeTree } from '../../core/tree.ts';
import { withDefinition } from '../scaffold.ts';
import type { Imported, ImportedCheck } from './imported.ts';
import { withPoints } from './project.ts';

/** `packages` is the project's folder of installed packages, which the assignment gets a link to. */
export function writeImported(folder: string, imported: Imported, checks: ImportedCheck[], packages?: string): void {
  writeTree(folder, { ...imported.tree, ...definitionOf(folder, imported, checks) });
  if (packages) symlinkSync(packages, join(folder, basename(packages)), 'junction');
}

function definitionOf(
  folder: string,
  { fields: { checks: _, ...fields }, provided }: Imported,
  checks: ImportedCheck[],
): Tree {
  const entries = new Set(checks.map(({ entry }) => entry ?? fields.entry));
  const [entry = fields.entry] = entries.size === 1 ? entries : [];
  const own = checks.map((check) => ({ ...check, entry: entries.size === 1 ? undefined : check.entry }));
  return withDefinition(
    folder,
    {},
    { ...fields, entry, provided: provided.length > 0 ? provided : undefined, checks: withPoints(own) },
    '',
  );
}

/** The nearest folder of this name, in a folder or above it. */
export function nearestFolder(name: string, from: string): string | undefined {
  for (let folder = resolve(from); ; folder = dirname(folder)) {
    if (existsSync(join(folder, name))) return join(folder, name);
    if (dirname(folder) === folder) return undefined;
  }
}

export class Draft {
  readonly folder: string = mkdtempSync(join(temporaryRoot(), 'gradewright-init-'));
  readonly #imported: Imported;

  constructor(imported: Imported, packages: string | undefined) {
    this.#imported = imported;
    writeImported(this.folder, imported, [], packages);
  }

  /** The assignment with these checks, and with these fields changed. */
  with(checks: ImportedCheck[], fields: object = {}): Assignment {
    const imported = { ...this.#imported, fields: { ...this.#imported.fields, ...fields } };
    writeAtomically(
      join(this.folder, ASSIGNMENT_FILE),
      definitionOf(this.folder, imported, checks)[ASSIGNMENT_FILE] as Uint8Array,
    );
    return loadAssignment(join(this.folder, ASSIGNMENT_FILE));
  }

  discard(): void {
    discardFolder(this.folder);
  }
}
