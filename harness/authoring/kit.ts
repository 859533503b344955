import { relative } from 'node:path';
import { namedFiles, neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { programSpecs } from '../assignment/programs.ts';
import { providedFiles } from '../assignment/provided.ts';
import { referencePath } from '../assignment/reference.ts';
import { readStarter } from '../assignment/starter.ts';
import { GradewrightError } from '../core/errors.ts';
import { readText } from '../core/files.ts';
import { hiddenWords, wordsAndNumbersOf } from '../core/hidden-words.ts';
import type { Tree } from '../core/tree.ts';
import type { RubricLine } from '../grading/grader.ts';
import { isNamed } from '../languages/choose-entry.ts';
import { titlesOf } from '../languages/registry.ts';
import { A_WRONG_ANSWER, SOMETHING_ELSE } from '../wording/asker.ts';
import { bundle } from './bundle.ts';

export const KIT_LAUNCHER = '.grade/grade.mjs';

/** Before 20.19 and 22.12, Node.js cannot tell a module from a script, and would fail right programs. */
const LAUNCHER = `#!/usr/bin/env node
const [major, minor] = process.versions.node.split('.').map(Number);
if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19))) {
  console.error(\`This needs Node.js 20.19, or 22.12 or later, and yours is \${process.versions.node}. Get it from nodejs.org.\`);
  process.exit(2);
}
import('./dist/cli.js');
`;
/** PowerShell's default policy blocks npx, and lets a batch file run. */
const WINDOWS_LAUNCHER = '@node "%~dp0.grade\\grade.mjs" %*\r\n';

/** The folder that students are handed: a starter, and a grader that knows only the visible checks. */
export async function kitOf(assignment: Assignment, rubric: RubricLine[]): Promise<Tree> {
  const { name, definition } = assignment;
  const visible = definition.checks.filter(({ hidden }) => !hidden);
  if (visible.length === 0) throw new GradewrightError(`${name} has no visible check to put in a kit.`);
  refuseLeaks(assignment, neededFiles(assignment, visible));
  const manifest = { name: `${name.toLowerCase()}-kit`, private: true, bin: { grade: KIT_LAUNCHER } };
  const texts = {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'README.md': readme(assignment),
    [KIT_LAUNCHER]: LAUNCHER,
    'grade.cmd': WINDOWS_LAUNCHER,
  };
  return Object.fromEntries([
    ...Object.entries(bundle(withoutHiddenAnswers(assignment), visible, rubric)).map(([path, bytes]) => [
      `.grade/${path}`,
      bytes,
    ]),
    ...Object.entries({
      ...texts,
      ...Object.fromEntries(assignment.spec.provided.map(({ path, bytes }) => [path, bytes])),
      ...(await starterOf(assignment)),
      'package.json': texts['package.json'],
    }).map(([path, content]) => [path, Buffer.from(content)]),
  ]);
}

/** An answer's choice may be a message that the reference prints only in a hidden run. */
function withoutHiddenAnswers(assignment: Assignment): Assignment {
  const { definition } = assignment;
  if (!definition.answers) return assignment;
  const textsOf = (isHidden: boolean): string[] => {
    const checks = definition.checks.filter(({ hidden = false }) => hidden === isHidden);
    return neededFiles(assignment, checks).map(readText);
  };
  const secrets = hiddenWords(textsOf(true), [...textsOf(false), 'yes', 'no', SOMETHING_ELSE, A_WRONG_ANSWER]);
  const answers = definition.answers.filter(
    ({ choice }) => !wordsAndNumbersOf(choice).some((word) => secrets.has(word)),
  );
  return { ...assignment, definition: { ...definition, answers } };
}

function refuseLeaks(assignment: Assignment, shipped: string[]): void {
  const { definition, resolve } = assignment;
  const reference = referencePath(assignment);
  // A provided file is meant for students, even where it lies in the solution's folder.
  const provided = providedFiles(definition, resolve).map(({ path }) => path);
  const starter = definition.starter && resolve(definition.starter);
  const isWithin = (path: string, folder: string): boolean => !relative(folder, path).startsWith('..');
  const hidden = definition.checks.filter((check) => check.hidden);
  // But a hidden check that lies in a provided folder is there by oversight.
  const handedOut = (definition.provided ?? []).map((each) => resolve(typeof each === 'string' ? each : each.path));
  const secrets = [
    ...(reference ? [{ path: reference, owner: 'the reference' }] : []),
    ...hidden.flatMap((check) =>
      namedFiles(assignment, check).map((path) => ({ path, owner: `the hidden check ${check.id}` })),
    ),
  ];
  for (const { path, owner } of secrets) {
    if (
      shipped.some((file) => isWithin(file, path) && (file === path || !provided.includes(file))) ||
      (path !== reference && handedOut.some((folder) => isWithin(path, folder))) ||
      (starter && (isWithin(path, starter) || isWithin(starter, path)))
    ) {
      throw new GradewrightError(
        `${relative('.', path)} belongs to ${owner}, and the kit needs it too. Move what is secret to a file of its own.`,
      );
    }
  }
}

async function starterOf(assignment: Assignment): Promise<Record<string, string | Uint8Array>> {
  const { spec, languages } = assignment;
  const starter = await readStarter(assignment);
  if (starter) return Object.fromEntries(starter.map(({ path, bytes }) => [path, bytes]));
  const entries = [...programSpecs(assignment).keys()].filter(
    (entry) => !spec.provided.some(({ path }) => isNamed(path, entry)),
  );
  return Object.assign({}, ...entries.map((entry) => languages[0]?.starter(entry.replaceAll('*', '') || 'Main')));
}

function readme({ title, spec, languages }: Assignment): string {
  return `# ${title}

Write your program, \`${spec.entry}\`, in this folder${languages.length > 1 ? `, in ${titlesOf(languages)}` : ''}.${spec.entry.includes('*') ? ' The `*` stands for any text.' : ''}
Then open a terminal here, and run:

    npx grade

On Windows, run \`.\\grade\` instead, here and below: PowerShell may refuse to run \`npx\`.

It shows your score and what to fix. It needs Node.js 20.19, or 22.12 or later, and no internet.

| Command | What it does |
|---|---|
| \`npx grade --watch\` | Grades again each time you save |
| \`npx grade --check NAME\` | Shows one check in full, with the lines to type |
| \`npx grade doctor\` | Says what your computer lacks |

Run it only inside this folder, and keep \`package.json\` and \`.grade\` here. Anywhere else, \`npx\` offers to
download an unrelated package of the same name: answer no.
`;
}
