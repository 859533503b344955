import { basename, resolve } from 'node:path';
import { stringify } from 'yaml';
import { ASSIGNMENT_FILE } from '../assignment/load.ts';
import { assignmentJsonSchema } from '../assignment/schema.ts';
import { decodeLines } from '../core/decode.ts';
import { GradewrightError } from '../core/errors.ts';
import { runtimeFile } from '../core/installation.ts';
import { readSubmission } from '../intake/read-submission.ts';
import { languageOfFile } from '../run/language.ts';
import { baseName, stemOf } from '../run/program.ts';
import { type Tree, treeOf } from './bundle.ts';

const SCHEMA_FILE = 'assignment.schema.json';
const STARTS_PROGRAM = /\bvoid\s+main\s*\(|__main__|^main\(/m;
const COMPILERS: Record<string, string> = { c: 'cc', cpp: 'c++', cc: 'c++' };

/** A small assignment that works as it is. */
export function exampleAssignment(folder: string, language: 'java' | 'python'): Tree {
  const tree = { ...treeOf(runtimeFile('templates/example')), ...treeOf(runtimeFile(`templates/${language}`)) };
  const body = decodeLines(tree[ASSIGNMENT_FILE] ?? Buffer.alloc(0));
  const [entry, extension] = language === 'java' ? ['Average', 'java'] : ['average', 'py'];
  return withDefinition(
    folder,
    tree,
    { language, entry, reference: `solution/${entry}.${extension}`, starter: `starter/${entry}.${extension}` },
    `\n${body}`,
  );
}

/** An assignment around the instructor's own solution, with no checks yet. */
export async function assignmentFrom(folder: string, solutionPath: string): Promise<Tree> {
  const { files, entry, problem } = await readSubmission(solutionPath);
  if (problem) throw new GradewrightError(problem);
  const code = files.filter(({ path }) => languageOfFile(path) ?? COMPILERS[path.replace(/.*\./, '')]);
  const main =
    files.find(({ path }) => path === entry) ??
    code.find(({ bytes }) => STARTS_PROGRAM.test(decodeLines(bytes))) ??
    code[0];
  const compiler = COMPILERS[main?.path.replace(/.*\./, '') ?? ''];
  const language =
    main &&
    (languageOfFile(main.path) ??
      (compiler && { build: [compiler, '-o', 'program', '{entry}', '-lm'], run: ['./program'] }));
  if (!main || !language) {
    throw new GradewrightError(
      `${solutionPath} holds no Java, Python, JavaScript, TypeScript, C or C++. Run \`grade init\` without --from, and set the language's build and run commands.`,
    );
  }
  const needed = files.filter(
    ({ path }) =>
      !entry || path === entry || new RegExp(`\\b${stemOf(path).replace(/\W/g, '.')}\\b`).test(decodeLines(main.bytes)),
  );
  const tree = Object.fromEntries(needed.map(({ path, bytes }) => [`solution/${path}`, bytes]));
  return withDefinition(
    folder,
    tree,
    {
      language,
      entry: compiler ? baseName(main.path) : stemOf(main.path),
      reference: entry ? `solution/${entry}` : 'solution',
    },
    '\nchecks: []\n',
  );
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
