import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { CHECK_KINDS } from '../harness/checks/registry.ts';
import { LANGUAGES } from '../harness/languages/registry.ts';
import { LMSES } from '../harness/lms/registry.ts';
import { ROOT } from './support/cli.ts';

const RUNNING = ['core', 'sandbox', 'session', 'syntax', 'languages'];
const READING = ['wording', 'chance', 'playing'];
const MAY_IMPORT = {
  core: [],
  modules: ['core'],
  matching: ['core'],
  sandbox: ['core'],
  syntax: ['core'],
  session: ['core', 'sandbox'],
  languages: ['core', 'modules', 'sandbox', 'session', 'syntax'],
  similarity: ['core', 'syntax', 'languages'],
  chance: ['core', 'matching', 'session'],
  wording: ['core', 'matching', 'chance'],
  toolkits: ['core', 'matching', 'session'],
  playing: ['core', 'matching', 'session', 'chance', 'wording', 'toolkits'],
  checks: [...RUNNING, ...READING, 'modules', 'matching', 'toolkits'],
  intake: ['core', 'languages'],
  sheets: ['core'],
  lms: ['core', 'languages', 'intake', 'sheets'],
  assignment: [...RUNNING, ...READING, 'modules', 'matching', 'checks', 'intake'],
  grading: [...RUNNING, 'wording', 'modules', 'checks', 'intake', 'lms', 'assignment'],
  authoring: [...RUNNING, ...READING, 'modules', 'matching', 'checks', 'intake', 'assignment', 'grading'],
  exploring: [...RUNNING, ...READING, 'matching', 'toolkits', 'checks', 'assignment', 'grading', 'authoring'],
  marks: ['core'],
  gradebook: ['core', 'sheets', 'lms'],
  report: ['core', 'marks', 'intake', 'similarity'],
  pages: ['core', 'marks', 'report'],
  publishing: ['core', 'marks', 'lms', 'gradebook', 'report', 'similarity'],
  review: ['core', 'languages', 'matching', 'assignment', 'grading', 'marks', 'report', 'publishing'],
};

function sourcesIn(folder, pattern = /\.tsx?$/) {
  return readdirSync(join(ROOT, folder), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => ({ path, text: readFileSync(join(ROOT, folder, path), 'utf8') }));
}

const HARNESS = sourcesIn('harness').filter(({ path }) => !path.includes('/runtime/'));
const IMPORTS = HARNESS.flatMap(({ path, text }) =>
  [...text.matchAll(/(?:from |import\()'(\.[^']+)'/g)].map(([, target]) => [
    path,
    relative('.', join(dirname(path), target)),
  ]),
);
const strays = (isStray) => IMPORTS.filter(([from, to]) => isStray(from, to)).map((pair) => pair.join(' → '));

/** The places where some code names a language: by its name, or by an extension of its files. */
function languageMentions(text) {
  const either = (words) => words.map((word) => word.replace(/\W/g, '\\$&')).join('|');
  const names = either(LANGUAGES.map(({ name }) => name));
  // The grader's own modules are JavaScript and TypeScript, whatever the students write.
  const extensions = either(LANGUAGES.flatMap((each) => each.extensions).filter((each) => !/[jt]s$/.test(each)));
  const code = text.replace(/\/\*[\s\S]*?\*\/|^\s*\/\/.*/gm, '');
  return (
    code.match(
      new RegExp(`['"\`](${names}|${extensions})['"\`]|\\\\(${extensions})\\b|[{,]\\s+(?!c:)(${names}):`, 'g'),
    ) ?? []
  );
}

test('every folder of the harness has its place', () => {
  const folders = new Set(HARNESS.filter(({ path }) => path.includes('/')).map(({ path }) => path.split('/')[0]));
  expect([...folders].sort()).toEqual([...Object.keys(MAY_IMPORT), 'commands'].sort());
});

test.each(Object.entries(MAY_IMPORT))('%s imports only from %j', (layer, allowed) => {
  expect(strays((from, to) => from.startsWith(`${layer}/`) && ![layer, ...allowed].includes(to.split('/')[0]))).toEqual(
    [],
  );
});

test('the harness imports nothing from reference/, or from anywhere else outside itself', () => {
  expect(IMPORTS.length).toBeGreaterThan(300);
  expect(strays((_, to) => to.startsWith('..'))).toEqual([]);
});

test("nothing outside languages/ reaches into a language's folder or names a language", () => {
  expect(strays((from, to) => !from.startsWith('languages/') && /^languages\/\w+\//.test(to))).toEqual([]);
  const outside = HARNESS.filter(({ path }) => !/^(languages\/|modules\/strip-types|core\/cells)/.test(path));
  expect(outside.flatMap(({ path, text }) => languageMentions(text).map((found) => `${path}: ${found}`))).toEqual([]);
});

test.each([
  "language === 'java'",
  "path.endsWith('.py')",
  '/\\.cpp$/.test(path)',
  '({ python: 1 })[name]',
  'case "c":',
])('that test would notice %s', (code) => expect(languageMentions(code)).toHaveLength(1));

test('no file imports itself, by any way round', () => {
  let left = IMPORTS;
  for (let count = -1; left.length !== count; ) {
    count = left.length;
    const [importers, imported] = [new Set(left.map(([from]) => from)), new Set(left.map(([, to]) => to))];
    left = left.filter(([from, to]) => importers.has(to) && imported.has(from));
  }
  expect(left.map((pair) => pair.join(' → '))).toEqual([]);
});

test('only its adapter names an LMS', () => {
  const names = new RegExp(`['"](${LMSES.map(({ name }) => name).join('|')})['"]`);
  const naming = HARNESS.filter(({ path, text }) => names.test(text) && !/^lms\/\w+\//.test(path));
  expect(naming.map(({ path }) => path).sort()).toEqual(['core/submission.ts', 'lms/first-fingerprint.ts']);
});

test('only games, scenarios and exploring use the toolkits', () => {
  expect(
    strays(
      (from, to) =>
        to.startsWith('toolkits/') && !/^(toolkits\/|playing\/|checks\/scenario\/|exploring\/|index\.ts)/.test(from),
    ),
  ).toEqual([]);
});

test('each kind of check has its folder, and grading knows none of them', () => {
  const folders = HARNESS.flatMap(({ path }) => /^checks\/(\w+)\/kind\.ts$/.exec(path)?.[1] ?? []);
  expect(folders.sort()).toEqual(CHECK_KINDS.map(({ name }) => name).sort());
  expect(strays((from, to) => /^(grading|assignment)\//.test(from) && /^checks\/\w+\//.test(to))).toEqual([]);
});

test('an exported name means one thing', () => {
  const names = HARNESS.flatMap(({ text }) =>
    [...text.matchAll(/^export (?:async )?(?:function\*?|const|class|interface|type) (\w+)/gm)].map(([, name]) => name),
  );
  const javaClasses = sourcesIn('harness', /gradewright\/\w+\.java$/).map(({ path }) => /(\w+)\.java/.exec(path)[1]);
  expect([...names, ...javaClasses].filter((name, index, all) => all.indexOf(name) !== index)).toEqual([]);
});

test('the harness knows no game, and only the toolkits know dice', () => {
  const knows = ({ path, text }) =>
    /hi-?low|craps|come-out|bank ?roll|dice-game/i.test(text) ||
    (/snake.?eyes|six faces|e-?mail/i.test(text) && !/^(toolkits|gradebook|sheets|lms)\//.test(path));
  expect(
    sourcesIn('harness', /\.(tsx?|java|py|c)$/)
      .filter(knows)
      .map(({ path }) => path),
  ).toEqual([]);
});

test('the assignments use only the public API', () => {
  const imports = sourcesIn('assignments').flatMap(({ text }) =>
    [...text.matchAll(/from '([^']+)'/g)].map(([, path]) => path),
  );
  expect(new Set(imports.filter((path) => !path.startsWith('./')))).toEqual(new Set(['gradewright']));
});
