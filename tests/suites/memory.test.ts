import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { whyNotRun } from '../../harness/marks/mark.ts';
import { forStudent } from '../../harness/report/student-view.ts';
import { edited, FAULTS, FULL, grade, gradeJson, kitText, verdicts } from '../support/cli.ts';
import { graderFor, labOf, saidOf, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();

const PROGRAM = `#include <stdio.h>
#include <stdlib.h>
int main(void) {
  int n, *items;
  scanf("%d", &n);
  items = malloc(n * sizeof(int));
  for (int i = 0; i < n; i++) items[i] = i;
  printf("%d\\n", items[n - 1]);
  free(items);
  return 0;
}
`;
const FILES = {
  'lab.c': PROGRAM,
  'a.transcript': 'format: 1\n---\n«3»\n2\n',
  'b.transcript': 'format: 1\n---\n«7331»\n7330\n',
};
const CHECKS = `reference: lab.c
limits: { cpuSeconds: 0.3 }
checks:
  - { id: clean, points: 5, memory: run }
  - { id: run.a, points: 1, transcript: a.transcript }
  - { id: run.b, points: 1, transcript: b.transcript, hidden: true }`;

describe('a memory check on runs', async () => {
  const lab = labOf('c', CHECKS, FILES, afterAll);
  const gradeFiles = await graderFor(lab, runner);
  const gradeWith = (from: string, to: string) => gradeFiles({ 'lab.c': edited(PROGRAM, from, to) });

  test.each([
    ['a leak', 'free(items);', '', /^A memory leak[\s\S]*the check run\.a[\s\S]*lab\.c:6 items = malloc/],
    [
      'a leak inside the library',
      'free(items);',
      'free(items);\n  char *line = 0; size_t room = 0; getline(&line, &room, fmemopen("a", 1, "r"));',
      /^A memory leak[\s\S]*lab\.c:10 /,
    ],
    ['an overrun', 'i < n;', 'i <= n;', /^An overrun: this writes to[\s\S]*lab\.c:7 /],
    [
      'a use after free',
      'free(items);',
      'free(items);\n  n = *items;',
      /^A use after free: this reads[\s\S]*freed at lab\.c:9[\s\S]*lab\.c:10 /,
    ],
    ['a double free', 'free(items);', 'free(items);\n  free(items);', /^A double free[\s\S]*lab\.c:10 /],
    ['a leak after wrong output', 'items[n - 1]);\n  free(items);', 'n);', /^A memory leak/],
    ['a crash', 'free(items);', 'free(items); items = 0; *items = 1;', /until the check run\.a runs to its end/],
    ['code that does not compile', 'return 0;', 'return', /does not compile/],
  ])('fails for %s', async (_, from, to, said) => {
    const result = await gradeWith(from, to);
    expect(verdicts(result).clean).toBe('failed 0');
    expect(saidOf(result, 'clean')).toMatch(said);
  });

  test('a program that only leaks is not one that could not be run', async () =>
    expect(whyNotRun(await gradeFiles({ 'lab.c': edited(PROGRAM, 'free(items);', '') }, 'clean'))).toBeUndefined());

  test.each([
    ['a right program', 'int n', 'int n'],
    ['wrong output alone', 'items[n - 1]);', 'n);'],
    ['memory that is still in use at an exit', 'free(items);', 'exit(0);'],
  ])('passes %s', async (_, from, to) => {
    expect(verdicts(await gradeWith(from, to)).clean).toBe('passed 5');
  });

  test('costs the run itself nothing, and tells nothing of a hidden run', async () => {
    const result = await gradeWith('free(items);', 'if (n < 10) free(items);');
    expect(verdicts(result)).toEqual({ clean: 'failed 0', 'run.a': 'passed 1', 'run.b': 'passed 1' });
    expect(JSON.stringify(forStudent(result))).not.toMatch(/733|run\.b/);
  });

  test('in a kit, watches the visible runs, and goes to a person where there are no sanitizers', async () => {
    await grade(['kit', '-a', '.', '--out', 'kit'], { cwd: lab });
    expect(kitText(join(lab, 'kit'))).not.toMatch(/733|run\.b/);
    writeFileSync(join(lab, 'kit/lab.c'), edited(PROGRAM, 'free(items);', ''));
    const inKit = { cwd: join(lab, 'kit'), cli: join(lab, 'kit/.grade/grade.mjs') };
    expect(verdicts(await gradeJson([], inKit)).clean).toBe('failed 0');
    const bin = join(folderOf({}), 'bin');
    mkdirSync(bin);
    writeFileSync(join(bin, 'cc'), '#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac\nexec /usr/bin/gcc "$@"\n', {
      mode: 0o755,
    });
    const env = { PATH: `${bin}:${process.env.PATH}` };
    expect(verdicts(await gradeJson([], { ...inKit, env }))).toEqual({ clean: 'review 0', 'run.a': 'passed 1' });
  });
});

describe('a memory check on examples', () => {
  const read = (path: string) => readFileSync(join(FAULTS, 'suites/leak-full-marks', path), 'utf8');
  const [right, leaking] = [read('assignment/solution/cells.c'), read('submission/cells.c')];
  const graderWith = (steps: string) =>
    graderFor(
      labOf(
        'c',
        'reference: lab.c\nchecks: [{ id: e, points: 1, examples: e.examples }, { id: clean, points: 1, memory: [e] }]',
        {
          'lab.c': right,
          'e.examples': `format: 1\n---\n${steps}`,
        },
      ),
      runner,
    );

  test('finds a list that is never freed, though a variable still points at it', async () => {
    const gradeFiles = await graderWith('>>> struct cell *list = cons(1, cons(2, 0));\n>>> drop_all(list)\n2\n');
    expect((await gradeFiles({ 'lab.c': right })).score).toBe(2);
    const result = await gradeFiles({ 'lab.c': leaking });
    expect(verdicts(result)).toEqual({ e: 'passed 1', clean: 'failed 0' });
    expect(saidOf(result, 'clean')).toMatch(/lab\.c:3 /);
  });

  test('does not blame a student for what the steps themselves keep', async () => {
    const gradeFiles = await graderWith('>>> struct cell *list = cons(1, 0);\n>>> list->v\n1\n');
    expect((await gradeFiles({ 'lab.c': right })).score).toBe(2);
    const twice = edited(right, 'c->v = v;', 'c = malloc(sizeof *c); c->v = v;');
    expect(verdicts(await gradeFiles({ 'lab.c': twice })).clean).toBe('failed 0');
  });
});

test('a memory check on tests names the test, and sees into a vector', FULL, async () => {
  const header = `#include <vector>
struct Bag {
  int *one = new int(1);
  ~Bag() { delete one; }
  int last() { std::vector<int> all{1}; all.reserve(9); return all[0]; }
};`;
  const tests =
    '#include "doctest.h"\n#include "lab.h"\nTEST_CASE("none") {}\nTEST_CASE("bags") { Bag bag; CHECK(bag.last() == 1); }\n';
  const lab = labOf(
    'cpp',
    'reference: lab.h\nchecks: [{ id: u, points: 2, tests: t/t.cpp }, { id: clean, points: 1, memory: u }]',
    { 'lab.h': header, 't/t.cpp': tests },
  );
  const gradeFiles = await graderFor(lab, runner);
  const leaking = await gradeFiles({ 'lab.h': edited(header, 'delete one;', '') });
  expect(leaking.score).toBe(2);
  expect(saidOf(leaking, 'clean')).toMatch(/^A memory leak[\s\S]*the test "bags"[\s\S]*lab\.h:[23] /);
  const overrunning = await gradeFiles({ 'lab.h': edited(header, 'return all[0]', 'all[1] = 1; return all[0]') });
  expect(saidOf(overrunning, 'clean')).toMatch(/^An overrun[\s\S]*lab\.h:5 /);
});

test.each([
  ['python', 'run', 'memory checks need C or C++'],
  ['c', 'rnu', 'no check or group is named "rnu"'],
  ['c', 'clean', '"clean" has no run that can be watched'],
])('in %s, a memory check of %s is refused', async (language, name, message) => {
  await expect(
    graderFor(labOf(language, edited(CHECKS, 'memory: run', `memory: ${name}`), FILES), runner),
  ).rejects.toThrow(message);
});
