import { basename, resolve } from 'node:path';
import { parseDocument, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { ASSIGNMENT_FILE } from '../assignment/load.ts';
import { assignmentJsonSchema } from '../assignment/schema.ts';
import { decodeLines } from '../core/decode.ts';
import { runtimeFile } from '../core/installation.ts';
import { stemOf } from '../core/paths.ts';
import { sumPoints } from '../core/result.ts';
import { type Tree, treeOf } from '../core/tree.ts';
import type { Language } from '../languages/language.ts';

const SCHEMA_FILE = 'assignment.schema.json';

/** A small assignment that works as it is, with the checks that the language supports. */
export function exampleAssignment(folder: string, language: Language): Tree {
  const own = treeOf(runtimeFile(language.example ?? ''));
  const tree = { ...treeOf(runtimeFile('templates/example')), ...own };
  const [reference = '', starter] = ['solution/', 'starter/'].map((prefix) =>
    Object.keys(own).find((path) => path.startsWith(prefix)),
  );
  const body = parseDocument(decodeLines(tree[ASSIGNMENT_FILE] ?? Buffer.alloc(0)));
  // Its method takes an array with no length beside it.
  if (language.spelling?.hasBareArrays) {
    const checks = body.get('checks') as YAMLSeq<YAMLMap>;
    checks.items = checks.items.filter((check) => !check.has('method'));
    body.set('points', sumPoints(checks.items.map((check) => Number(check.get('points')))));
    body.delete('methods');
  }
  const fields = { language: language.name, entry: stemOf(reference), reference, starter };
  return withDefinition(folder, tree, fields, `\n${body.toString({ lineWidth: 0 })}`);
}

export function withDefinition(folder: string, tree: Tree, fields: object, rest: string): Tree {
  const name =
    basename(resolve(folder))
      .replace(/[^\w.-]+/g, '-')
      .replace(/^\W+/, '') || 'assignment';
  const text = `# yaml-language-server: $schema=${SCHEMA_FILE}\n${stringify({ format: 1, name, ...fields })}${rest}`;
  return {
    ...tree,
    [ASSIGNMENT_FILE]: Buffer.from(text),
    [SCHEMA_FILE]: Buffer.from(JSON.stringify(assignmentJsonSchema())),
  };
}
