import { dirname, join, relative, sep } from 'node:path';
import { stringify } from 'yaml';
import { neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { requirementsFor } from '../assignment/programs.ts';
import { providedFiles } from '../assignment/provided.ts';
import type { KitShare } from '../checks/kind.ts';
import type { Check } from '../checks/registry.ts';
import { kindOfCheck, usesOf } from '../checks/registry.ts';
import { readBytes } from '../core/files.ts';
import { FRAMEWORKS_FOLDER, packageRoot } from '../core/installation.ts';
import { roundPoints, sumPoints } from '../core/result.ts';
import type { Tree } from '../core/tree.ts';
import { treeOf } from '../core/tree.ts';
import type { RubricLine } from '../grading/rubric.ts';
import { movedExport } from '../modules/exports.ts';
import { grammarFile, SYNTAX_FOLDER } from '../syntax/parse.ts';
import { formatProbes, probesPath } from '../wording/probes.ts';
import { probesToPack } from './wording.ts';

/**
 * An installation of the grader whose only assignment is this one, cut down to some checks and without its solutions.
 * `changed` has the files that it holds in another form, or not at all.
 */
export function bundle(
  assignment: Assignment,
  checks: Check[],
  rubric: RubricLine[],
  changed: KitShare<Check>['files'] = {},
): Tree {
  const { definition } = assignment;
  const files = neededFiles(assignment, checks).filter((file) => !(file in changed) || changed[file] !== undefined);
  let root = dirname(assignment.file);
  while (files.some((file) => relative(root, file).startsWith('..'))) root = dirname(root);
  const moved = (file: string): string => `files/${relative(root, file).replaceAll(sep, '/')}`;
  const move = (path: string): string => moved(assignment.resolve(path));

  const totalOf = (some: Check[]): number => sumPoints(some.map((check) => (check.extraCredit ? 0 : check.points)));
  const withheld = roundPoints(totalOf(definition.checks) - totalOf(checks));
  const packed = {
    ...definition,
    ...{ points: undefined, reference: undefined, starter: undefined, goldens: undefined, samples: undefined },
    explore: undefined,
    provided:
      definition.provided &&
      providedFiles(definition, assignment.resolve).map(({ path, as }) => ({ path: moved(path), as })),
    // A question's text may quote a hidden check, or another student.
    answers: definition.answers?.map(({ question, choice }) => ({ question, choice })),
    withheldPoints: withheld || undefined,
    hints: definition.hints && movedExport(definition.hints, move),
    checks: checks.map((check) => ({
      ...(kindOfCheck(check).packing?.packed?.(
        check,
        move,
        rubric.filter((line) => line.check === check.id),
      ) ?? check),
      kind: undefined,
    })),
  };
  const probes = probesToPack(assignment, checks.length < definition.checks.length);
  const needed = requirementsFor({ ...assignment, definition: { ...definition, checks } });
  const frameworks = needed.flatMap((framework) => Object.entries(framework.files()));
  const readsSyntax = checks.some((check) => usesOf(check).grammars);
  const grammars = assignment.languages.flatMap(({ grammar }) => (grammar ? `runtime/${grammarFile(grammar)}` : []));
  const isNeeded = (path: string): boolean =>
    path.startsWith(`runtime/${SYNTAX_FOLDER}/`)
      ? readsSyntax && (path.includes('/web-') || grammars.includes(path))
      : !path.startsWith('types/');
  const grader = Object.entries(treeOf(join(packageRoot(), 'dist'))).filter(([path]) => isNeeded(path));
  return Object.fromEntries([
    ['package.json', Buffer.from('{ "type": "module" }\n')],
    ...grader.map(([path, bytes]) => [`dist/${path}`, bytes]),
    [`assignments/${assignment.name}.yaml`, Buffer.from(stringify(packed, { aliasDuplicateObjects: false }))],
    ...(Object.keys(probes).length > 0
      ? [[probesPath(`assignments/${assignment.name}.yaml`), Buffer.from(formatProbes(probes))]]
      : []),
    ...frameworks.map(([path, bytes]) => [`${FRAMEWORKS_FOLDER}/${path}`, bytes]),
    ...files.map((file) => [
      `assignments/${moved(file)}`,
      file in changed ? Buffer.from(changed[file] ?? '') : readBytes(file),
    ]),
  ]);
}
