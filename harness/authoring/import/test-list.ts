import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import * as z from 'zod';
import { formatTranscript } from '../../checks/transcript/file.ts';
import { GradewrightError } from '../../core/errors.ts';
import { readText } from '../../core/files.ts';
import { stemOf } from '../../core/paths.ts';
import { roundPoints } from '../../core/result.ts';
import type { SubmittedFile } from '../../core/submission.ts';
import type { AddTests } from './checks.ts';
import { idFor } from './checks.ts';
import type { Imported, Project } from './imported.ts';
import { textIn } from './mentions.ts';
import { commandWords, selectionIn } from './selection.ts';

const PLACES = ['.github/classroom/autograding.json', 'autograding.json', 'tests.json'];
const INTERPRETERS = /^(python[\d.]*|py|node|java|\.\/\S+)$/;
const RUNS_TESTS =
  /\b(pytest|unittest|doctest|mvnw?|gradlew?|npm (run )?test|node --test|jest|vitest|mocha|ctest|make (check|\w*test\w*))\b|^\.\/\S*[tT]est/;
const BUILD_STEP = /^(javac|gcc|g\+\+|cc|clang\S*|make|cd)\b/;

/** One test of GitHub Classroom's autograding.json, or of Classroom 50's list. */
const testSchema = z.object({
  name: z.string(),
  run: z.string().default(''),
  input: z.string().nullish(),
  output: z.string().nullish(),
  expected: z.string().nullish(),
  comparison: z.string().nullish(),
  'exit-code': z.int().nullish(),
  points: z.coerce.number().nullish(),
});
const listSchema = z.union([
  z.array(testSchema),
  z.object({ tests: z.array(testSchema) }).transform(({ tests }) => tests),
]);

export interface TestList {
  /** The project's folder. */
  root: string;
  name: string;
  tests: z.infer<typeof testSchema>[];
}

/** The list that a path names, or that lies in its usual place in a folder. */
export function findTestList(from: string): TestList | undefined {
  const file = /\.json$/i.test(from) ? from : PLACES.map((place) => join(from, place)).find((path) => existsSync(path));
  if (!file) return undefined;
  const text = readText(file);
  try {
    const root = file === from ? dirname(file).replace(/[/\\]?\.github[/\\]classroom$/, '') || '.' : from;
    return { root, name: basename(file), tests: listSchema.parse(JSON.parse(text)) };
  } catch (error) {
    const cause =
      error instanceof SyntaxError
        ? `it is not valid JSON (${error.message})`
        : 'it is not a list of tests, each with a name and a command to run';
    throw new GradewrightError(`Cannot read ${file}: ${cause}.`);
  }
}

export function importTestList({ tests }: TestList, imported: Imported, project: Project, addTests: AddTests): void {
  const used = new Set<SubmittedFile>();
  for (const test of tests) {
    const leftOut = (reason: string): number =>
      imported.remarks.push(`The test "${test.name}" was left out: ${reason}.`);
    const steps = test.run.split(/&&|;/).map((step) => step.trim());
    const command = steps.findLast(
      (step) => RUNS_TESTS.test(step) && (project.tests.length > 0 || !step.startsWith('./')),
    );
    if (!command) {
      const reason = addTranscript(test, imported, project);
      if (reason) leftOut(reason);
      continue;
    }
    const runnable = [...project.tests, ...(command.includes('doctest') ? project.sources : [])];
    const words: string[] = test.run.match(/[\w-]+/g) ?? [];
    const named = runnable.filter(({ path }) => words.includes(stemOf(path).replace(/\.(test|spec)$/, '')));
    const candidates = named.length > 0 || /\.(py|[mc]?js)\b|-Dtest|--tests/.test(command) ? named : runnable;
    const groups = candidates.map((file) => ({ file, only: selectionIn(command, stemOf(file.path), textIn(file)) }));
    const holding = groups.filter(({ file, only }) =>
      only.some((name) => name.split(/[.*]/).every((part) => textIn(file).includes(part))),
    );
    const chosen = holding.length > 0 ? holding : groups;
    const made = chosen.filter(({ file, only }) =>
      addTests(file, { id: chosen.length === 1 ? test.name : undefined, only: only.length > 0 ? only : undefined }),
    );
    if (made.length === 0) leftOut(`no test file was found for \`${test.run}\``);
    for (const check of made.length > 0 ? imported.fields.checks.slice(-made.length) : [])
      check.points = test.points == null ? undefined : roundPoints(test.points / made.length);
    for (const { file } of made) used.add(file);
  }
  for (const file of project.tests.filter((each) => !used.has(each)))
    imported.remarks.push(`${file.path} has no check, as no test in the list runs it.`);
}

/** Returns why it cannot be done, if it cannot. */
function addTranscript(
  test: TestList['tests'][number],
  imported: Imported,
  { sources, entry }: Project,
): string | undefined {
  const steps = test.run
    .split(/&&|;/)
    .map((step) => step.trim())
    .filter((step) => step && !BUILD_STEP.test(step));
  const words = commandWords(steps[0] ?? '');
  const [command = '', ...rest] = words;
  const expected = test.expected ?? test.output ?? '';
  if (steps.length !== 1 || /[|<>$`]/.test(steps[0] ?? '') || !INTERPRETERS.test(command))
    return `\`${test.run}\` is not just a run of the program`;
  if (test.comparison === 'regex' && expected !== '')
    return 'it matches a regular expression, and transcripts are plain text';
  if (expected === '' && test['exit-code'] == null) return 'it expects no output. Record it with `grade record --new`';
  const at = command.startsWith('./')
    ? -1
    : rest.findIndex((word) =>
        sources.some(({ path }) => stemOf(path) === stemOf(word) || stemOf(path) === word.replace(/.*\./, '')),
      );
  if (at < 0 && !command.startsWith('./')) return `\`${test.run}\` names no file of the solution`;
  const program = rest[at] ?? command;
  const source = sources.find(({ path }) => [stemOf(program), program.replace(/.*\./, '')].includes(stemOf(path)));
  const args = rest.slice(at + 1);
  const lines = test.input ? test.input.replace(/\r?\n$/, '').split(/\r?\n/) : [];
  const header = {
    format: 1 as const,
    title: test.name,
    args: args.length > 0 ? args : undefined,
    exit: test['exit-code'] ?? undefined,
  };
  const conversation = [
    ...lines.map((input) => ({ output: '', input })),
    { output: expected.replaceAll('\r\n', '\n').replace(/\n?$/, '\n') },
  ];
  const id = idFor(test.name, imported);
  imported.tree[`transcripts/${id}.transcript`] = Buffer.from(formatTranscript({ header, conversation }));
  const compare = test.comparison === 'exact' && expected !== '' ? { input: 'batch' } : { output: 'included' };
  imported.fields.checks.push({
    id,
    points: test.points ?? undefined,
    title: test.name,
    entry: source ? stemOf(source.path) : entry,
    transcript: `transcripts/${id}.transcript`,
    compare,
  });
  return undefined;
}
