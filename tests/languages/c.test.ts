import { describe, expect, test } from 'vitest';
import { gradeJson } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const lab = (language, more = '') =>
  folderOf({
    'assignment.yaml': `format: 1\nname: twice\nentry: twice\nlanguage: ${language}\n${more}\nchecks: [{ id: a, points: 1, transcript: a.transcript }]`,
    'a.transcript': 'format: 1\n---\nNumber? «4»\n8\n',
  });
const grade = async (files, language = 'c', more = '') => (await graderFor(lab(language, more), runner))(files);
const main = (body, head = '') =>
  `#include <stdio.h>\n#include <stdlib.h>\n${head}\nint main(void) {\n  int n; printf("Number? "); scanf("%d", &n);\n  ${body}\n}\n`;
const USES = main('printf("%d\\n", twice(n));', '#include "double.h"');
const HELPER = { 'double.h': 'int twice(int);', 'double.c': 'int twice(int n) { return 2 * n; }' };

describe('a right program passes', () => {
  test.each([
    ['in two files', { 'twice.c': USES, ...HELPER }],
    [
      'in src and include',
      { 'src/twice.c': USES, 'include/double.h': HELPER['double.h'], 'lib/double.c': HELPER['double.c'] },
    ],
    ['including a .c file', { 'twice.c': USES.replace('double.h', 'double.c'), 'double.c': HELPER['double.c'] }],
    ['with a header in another letter case', { 'twice.c': USES.replace('double.h', 'Double.H'), ...HELPER }],
    ['beside a broken scrap', { 'twice.c': USES, ...HELPER, 'scrap.c': 'oops(' }],
    [
      'beside an old copy of a helper',
      { 'twice.c': USES, ...HELPER, 'backup/double.c': 'int twice(int n) { return n; }' },
    ],
    ['beside another program', { 'twice.c': USES, ...HELPER, 'test.c': 'int main(void) { return 1; }' }],
    ['beside an old copy with the right name', { 'final.c': USES, ...HELPER, 'old/twice.c': 'int main(void) {}' }],
    [
      'with a flag from its Makefile',
      { 'twice.c': main('printf("%d\\n", n * TWO);'), Makefile: 'all:\n\tcc -DTWO=2 twice.c' },
    ],
    [
      'with a variable in a header',
      {
        'twice.c': USES,
        'double.h': 'int twice(int), count;',
        'double.c': `#include "double.h"\n${HELPER['double.c']}`,
      },
    ],
    ['that returns 139', { 'twice.c': main('printf("%d\\n", 2 * n); return 139;') }],
    [
      'with a sleep of its own',
      { 'twice.c': main('printf("%d\\n", sleep(n));', 'int sleep(int n) { return 2 * n; }') },
    ],
    [
      'that sleeps by the clock',
      {
        'twice.c': main(
          'time_t t = time(0); sleep(800); printf("%d\\n", (int) (time(0) - t) / 100);',
          '#include <time.h>\n#include <unistd.h>',
        ),
      },
    ],
  ])('%s', async (_, files) => expect(notPassed(await grade(files))).toEqual([]));

  test('in C++20, where the assignment sets no standard', async () => {
    const source = main(
      'printf("%d\\n", twice(n));',
      'consteval int two() { return 2; }\nint twice(auto n) { return n * two(); }',
    );
    expect(notPassed(await grade({ 'twice.cc': source }, 'cpp'))).toEqual([]);
  });
});

test.each([
  ['n = 1000 / (n - 4); return n;', /division by zero/, undefined],
  ['sscanf("1", "%d", n - 4);', /segmentation fault/, /NULL/],
  ['int a[3]; a[n * 100000000] = 1;', /segmentation fault/, /outside its array/],
  ['abort();', /abort: it was stopped by a call to abort/, undefined],
  ['assert(n == 5);', /the assertion n == 5 is false/, undefined],
  ['char *p = malloc(9); free(p); free(p);', /freed the same memory twice/, undefined],
])('the crash in %s is explained on its line', async (body, message, hint) => {
  const [check] = (await grade({ 'twice.c': main(body, '#include <assert.h>') })).checks;
  expect(check).toMatchObject({ message: expect.stringMatching(message), source: [{ file: 'twice.c', line: 6 }] });
  expect(check.hint ?? 'none').toMatch(hint ?? /^none$/);
});

test("a C++ exception is named, on the student's line and not the library's", async () => {
  const [check] = (await grade({ 'twice.cpp': main('std::array<int, 1>().at(n);', '#include <array>') }, 'cpp')).checks;
  expect(check).toMatchObject({ message: expect.stringContaining('std::out_of_range'), source: [{ line: 6 }] });
});

test.each([
  [{ 'twice.c': USES, 'double.h': HELPER['double.h'] }, /twice\.c, line 6: twice is used, and no file defines it/],
  [{ 'twice.c': USES, ...HELPER, 'double.c': '\nint twice(int n) { return m; }' }, /double\.c, line 2: ‘m’ undeclared/],
  [{ 'twice.c': USES }, /twice\.c, line 3: double\.h: No such file/],
])("an error is shown on the student's line: %#", async (files, problem) => {
  expect(await grade(files)).toMatchObject({ score: 0, pending: 0, problem: expect.stringMatching(problem) });
});

test("the assignment's flags are the rule, and a wrong one is not the student's fault", async () => {
  const files = { 'twice.c': main('int unused; printf("%d\\n", 2 * n);') };
  expect((await grade(files)).score).toBe(1);
  expect((await grade(files, 'c', 'compilerFlags: [-Wall, -Werror]')).problem).toMatch(/line 6: unused variable/);
  await expect(grade(files, 'c', 'compilerFlags: [-fnonsense]')).rejects.toThrow(/compilerFlags do not work/);
});

test('a header that only Windows has goes to a person', async () => {
  expect(await grade({ 'twice.c': main('', '#include <conio.h>') })).toMatchObject({
    pending: 1,
    problem: expect.stringContaining('conio.h'),
  });
});

test('one named file brings its headers and helpers, and a missing compiler is named', async () => {
  const args = [`${folderOf({ 'twice.c': USES, ...HELPER })}/twice.c`, '-a', lab('c')];
  expect((await gradeJson(args)).score).toBe(1);
  await expect(gradeJson(args, { env: { PATH: folderOf({}) } })).rejects.toThrow(
    /needs a compiler[\s\S]*build-essential/,
  );
});
