import { basename, resolve } from 'node:path';
import { parseDocument, stringify, type YAMLMap, type YAMLSeq } from 'yaml';
import { ASSIGNMENT_FILE } from '../assignment/load.ts';
import { assignmentJsonSchema } from '../assignment/schema.ts';
import { decodeLines } from '../core/decode.ts';
import { GradewrightError } from '../core/errors.ts';
import { runtimeFile } from '../core/installation.ts';
import { stemOf } from '../core/paths.ts';
import { sumPoints } from '../core/result.ts';
import type { SubmittedFile } from '../core/submission.ts';
import { type Tree, treeOf } from '../core/tree.ts';
import { readSubmission } from '../intake/read-submission.ts';
import type { Language } from '../languages/language.ts';
import { LANGUAGES, languageOfFile, titlesOf } from '../languages/registry.ts';

const SCHEMA_FILE = 'assignment.schema.json';

/** A small assignment that works as it is, with the checks that the language supports. */
export function exampleAssignment(folder: string, language: Language): Tree {
  const own = treeOf(runtimeFile(language.example ?? ''));
  const tree = { ...treeOf(runtimeFile('templates/example')), ...own };
  const [reference = '', starter] = ['solution/', 'starter/'].map((prefix) =>
    Object.keys(own).find((path) => path.startsWith(prefix)),
  );
  const body = parseDocument(decodeLines(tree[ASSIGNMENT_FILE] ?? Buffer.alloc(0)));
  if (!language.features.includes('methods')) {
    const checks = body.get('checks') as YAMLSeq<YAMLMap>;
    checks.items = checks.items.filter((check) => !check.has('method'));
    body.set('points', sumPoints(checks.items.map((check) => Number(check.get('points')))));
    body.delete('methods');
  }
  const fields = { language: language.name, entry: stemOf(reference), reference, starter };
  return withDefinition(folder, tree, fields, `\n${body.toString({ lineWidth: 0 })}`);
}

/** An assignment around the instructor's own solution, with no checks yet. */
export async function assignmentFrom(folder: string, solutionPath: string): Promise<Tree> {
  const { files, entry, problem } = await readSubmission(solutionPath);
  if (problem) throw new GradewrightError(problem);
  const code = files.filter(({ path }) => languageOfFile(path));
  const main =
    files.find(({ path }) => path === entry) ??
    code.find(({ path, bytes }) => languageOfFile(path)?.startsProgram(decodeLines(bytes))) ??
    code[0];
  const language = main && languageOfFile(main.path);
  if (!main || !language) {
    throw new GradewrightError(
      `${solutionPath} holds no ${titlesOf(LANGUAGES)}. Run \`grade init\` without --from, and set the language's build and run commands.`,
    );
  }
  const needed = entry ? mentionedFrom(main, files) : files;
  const tree = Object.fromEntries(needed.map(({ path, bytes }) => [`solution/${path}`, bytes]));
  const fields = {
    language: language.name,
    entry: stemOf(main.path),
    reference: entry ? `solution/${entry}` : 'solution',
  };
  return withDefinition(folder, tree, fields, '\nchecks: []\n');
}

/** A file, the files that it names, and so on. */
function mentionedFrom(main: SubmittedFile, files: SubmittedFile[]): SubmittedFile[] {
  const found = new Set([main]);
  for (const { bytes } of found) {
    const text = decodeLines(bytes);
    for (const file of files)
      if (new RegExp(`\\b${stemOf(file.path).replace(/\W/g, '.')}\\b`).test(text)) found.add(file);
  }
  return [...found];
}

function withDefinition(folder: string, tree: Tree, fields: object, rest: string): Tree {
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
