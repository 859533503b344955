import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import { assignmentFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { splitExport } from '../assignment/modules.ts';
import type { Check, Definition } from '../assignment/schema.ts';
import { readBytes } from '../core/files.ts';
import { packageRoot } from '../core/installation.ts';
import { sumPoints } from '../core/result.ts';

export type Tree = Record<string, Uint8Array>;

/** A folder's files by their paths below it. */
export function treeOf(folder: string): Tree {
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(paths.sort().map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path))]));
}

/** An installation of the grader whose only assignment is this one, cut down to some checks and without its solutions. */
export function bundle(assignment: Assignment, checks: Check[]): Tree {
  const { definition } = assignment;
  const files = assignmentFiles(assignment, checks, true);
  let root = dirname(assignment.file);
  while (files.some((file) => relative(root, file).startsWith('..'))) root = dirname(root);
  const moved = (file: string): string => `files/${relative(root, file).replaceAll(sep, '/')}`;
  const movedExport = (reference: string | undefined): string | undefined =>
    reference && `${moved(assignment.resolve(splitExport(reference).path))}#${splitExport(reference).name}`;

  const withheld = sumPoints(definition.checks.filter((check) => !checks.includes(check)).map(({ points }) => points));
  const packed: Definition = {
    ...definition,
    ...{ points: undefined, reference: undefined, starter: undefined, goldens: undefined, samples: undefined },
    withheldPoints: withheld || undefined,
    hints: movedExport(definition.hints),
    checks: checks.map(({ inputs: _inputs, seed: _seed, ...check }) => ({
      ...check,
      transcript: check.transcript && moved(assignment.resolve(check.transcript)),
      scenario: movedExport(check.scenario),
    })),
  };
  const grader = Object.entries(treeOf(join(packageRoot(), 'dist'))).filter(([path]) => !path.startsWith('types/'));
  return Object.fromEntries([
    ['package.json', Buffer.from('{ "type": "module" }\n')],
    ...grader.map(([path, bytes]) => [`dist/${path}`, bytes]),
    [`assignments/${assignment.name}.yaml`, Buffer.from(stringify(packed, { aliasDuplicateObjects: false }))],
    ...files.map((file) => [`assignments/${moved(file)}`, readBytes(file)]),
  ]);
}
