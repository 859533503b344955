import { dirname, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import { neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import type { Check } from '../checks/registry.ts';
import { kindOfCheck } from '../checks/registry.ts';
import { readBytes } from '../core/files.ts';
import { packageRoot } from '../core/installation.ts';
import { sumPoints } from '../core/result.ts';
import type { Tree } from '../core/tree.ts';
import { treeOf } from '../core/tree.ts';
import { movedExport } from '../modules/exports.ts';

/** An installation of the grader whose only assignment is this one, cut down to some checks and without its solutions. */
export function bundle(assignment: Assignment, checks: Check[]): Tree {
  const { definition } = assignment;
  const files = neededFiles(assignment, checks);
  let root = dirname(assignment.file);
  while (files.some((file) => relative(root, file).startsWith('..'))) root = dirname(root);
  const moved = (file: string): string => `files/${relative(root, file).replaceAll(sep, '/')}`;
  const move = (path: string): string => moved(assignment.resolve(path));

  const withheld = sumPoints(definition.checks.filter((check) => !checks.includes(check)).map(({ points }) => points));
  const packed = {
    ...definition,
    ...{ points: undefined, reference: undefined, starter: undefined, goldens: undefined, samples: undefined },
    withheldPoints: withheld || undefined,
    hints: definition.hints && movedExport(definition.hints, move),
    checks: checks.map((check) => ({ ...(kindOfCheck(check).packed?.(check, move) ?? check), kind: undefined })),
  };
  const grader = Object.entries(treeOf(join(packageRoot(), 'dist'))).filter(([path]) => !path.startsWith('types/'));
  return Object.fromEntries([
    ['package.json', Buffer.from('{ "type": "module" }\n')],
    ...grader.map(([path, bytes]) => [`dist/${path}`, bytes]),
    [`assignments/${assignment.name}.yaml`, Buffer.from(stringify(packed, { aliasDuplicateObjects: false }))],
    ...files.map((file) => [`assignments/${moved(file)}`, readBytes(file)]),
  ]);
}
