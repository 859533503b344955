import { neededFiles } from '../assignment/files.ts';
import type { Assignment } from '../assignment/load.ts';
import { programSpecs, requirementsFor } from '../assignment/programs.ts';
import { readStarter } from '../assignment/starter.ts';
import { readText } from '../core/files.ts';
import { hiddenWords, wordsAndNumbersOf } from '../core/hidden-words.ts';
import type { Tree } from '../core/tree.ts';
import type { RubricLine } from '../grading/rubric.ts';
import { isNamed } from '../languages/choose-entry.ts';
import { titlesOf } from '../languages/registry.ts';
import { A_WRONG_ANSWER, SOMETHING_ELSE } from '../wording/asker.ts';
import { bundle } from './bundle.ts';
import type { StudentsShare } from './kit-share.ts';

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
export async function kitOf({ assignment, checks, files }: StudentsShare, rubric: RubricLine[]): Promise<Tree> {
  const { name, definition } = assignment;
  const installs = requirementsFor({ ...assignment, definition: { ...definition, checks } }).flatMap(
    ({ install }) => install ?? [],
  );
  const manifest = { name: `${name.toLowerCase()}-kit`, private: true, bin: { grade: KIT_LAUNCHER } };
  const texts = {
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    'README.md': readme(assignment, installs),
    [KIT_LAUNCHER]: LAUNCHER,
    'grade.cmd': WINDOWS_LAUNCHER,
  };
  return Object.fromEntries([
    ...Object.entries(bundle(withoutHiddenAnswers(assignment), checks, rubric, files)).map(([path, bytes]) => [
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

async function starterOf(assignment: Assignment): Promise<Record<string, string | Uint8Array>> {
  const { spec, languages } = assignment;
  const starter = await readStarter(assignment);
  if (starter) return Object.fromEntries(starter.map(({ path, bytes }) => [path, bytes]));
  const entries = [...programSpecs(assignment).keys()].filter(
    (entry) => !spec.provided.some(({ path }) => isNamed(path, entry)),
  );
  return Object.assign({}, ...entries.map((entry) => languages[0]?.emptyProgram(entry.replaceAll('*', '') || 'Main')));
}

function readme({ title, spec, languages }: Assignment, installs: string[]): string {
  const first =
    installs.length > 0
      ? `\nBefore the first run, install what the checks need:\n\n${installs.map((line) => `    ${line}\n`).join('')}`
      : '';
  return `# ${title}

Write your program, \`${spec.entry}\`, in this folder${languages.length > 1 ? `, in ${titlesOf(languages)}` : ''}.${spec.entry.includes('*') ? ' The `*` stands for any text.' : ''}
Then open a terminal here, and run:

    npx grade

On Windows, run \`.\\grade\` instead, here and below: PowerShell may refuse to run \`npx\`.

It shows your score and what to fix. It needs Node.js 20.19, or 22.12 or later, and no internet.
${first}
| Command | What it does |
|---|---|
| \`npx grade --watch\` | Grades again each time you save |
| \`npx grade --check NAME\` | Shows one check in full, with the lines to type |
| \`npx grade doctor\` | Says what your computer lacks |

Run it only inside this folder, and keep \`package.json\` and \`.grade\` here. Anywhere else, \`npx\` offers to
download an unrelated package of the same name: answer no.
`;
}
