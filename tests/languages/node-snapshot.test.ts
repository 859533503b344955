import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { gradeJson } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const [runner, plainRunner] = [await sandboxedRunner(), await sandboxedRunner({ plain: true })];
const USES_SNAPSHOT = 'process.execArgv.includes("--snapshot-blob")';

async function printedBy(code, each, more = '') {
  const { runs } = await (await graderFor(transcriptLab('javascript', 'Never printed\n', more), each))({
    'lab.js': code,
  });
  return runs[0].conversation[0].output;
}

test('a program starts from the snapshot, and on the plain path does not', async () => {
  const code = `console.log(${USES_SNAPSHOT});`;
  expect([await printedBy(code, runner), await printedBy(code, plainRunner)]).toEqual(['true\n', 'false\n']);
});

test.each([
  ['globals', 'Object.getOwnPropertyNames(globalThis).sort().join()', 'structuredClone'],
  ['locale', '[(1234.5).toLocaleString(), new Date(0).toString(), "a".localeCompare("B")].join()', '1,234.5'],
  ['heap limit', 'require("v8").getHeapStatistics().heap_size_limit < 400 * 2 ** 20', 'true'],
  ['draws, even past those that are reported', 'new Set(Array.from({ length: 30000 }, Math.random).slice(-3))', '(3)'],
])('a program finds the same %s with the snapshot as without', async (_, expression, part) => {
  const [tuned, plain] = await Promise.all(
    [runner, plainRunner].map((each) =>
      printedBy(`console.log(${expression});`, each, 'limits: { memoryMegabytes: 100 }'),
    ),
  );
  expect(tuned).toBe(plain);
  expect(tuned).toContain(part);
});

test('a crash that happens only with the snapshot is not held against the program', async () => {
  const gradeFiles = await graderFor(transcriptLab('javascript', 'N? «7»\n7\n'), runner);
  const code = `const n = require("prompt-sync")()("N? "); if (${USES_SNAPSHOT}) throw new Error(); console.log(n);`;
  expect(notPassed(await gradeFiles({ 'lab.js': code }))).toEqual([]);
});

test('a damaged snapshot is made again', async () => {
  const [cache, work] = [folderOf({}), folderOf({ 'lab.js': `console.log(${USES_SNAPSHOT});` })];
  const args = [work, '-a', transcriptLab('javascript', 'true\n')];
  const score = async () => (await gradeJson(args, { env: { GRADEWRIGHT_CACHE: cache } })).score;
  expect(await score()).toBe(1);
  const blob = join(
    cache,
    'node',
    readdirSync(join(cache, 'node')).find((name) => name.endsWith('.blob')),
  );
  writeFileSync(blob, readFileSync(blob).fill(0, 100_000, 200_000));
  expect(await score()).toBe(1);
});
