import { describe, expect, test } from 'vitest';
import { ANSWER, DRAW, gradeExample, gradeTwice, OWN_NAMES, OWN_NAMES_STEPS, program } from '../languages/c-samples.ts';
import { FULL } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const runner = await sandboxedRunner();
const grade = (source, flags = '') => gradeTwice(runner, 'c', source, flags);
const PASSED = { status: 'passed' };
const STDLIB = '#include <stdlib.h>';

describe("a program's own names", () => {
  test('are its own in a run', async () => expect(await grade(OWN_NAMES)).toMatchObject(PASSED));

  test('are its own in an example', async () =>
    expect(await gradeExample(runner, 'c', OWN_NAMES, OWN_NAMES_STEPS)).toMatchObject(PASSED));

  test("hide the library's in an example in C++", FULL, async () => {
    const source = `#include <cstdio>
#define size 2
int index = 1, count = 2, time = 3;
struct set { int n; };
int random() { return 4; }
double max(double a, double b) { return a; }
`;
    const steps = '>>> index + count + time + size + random()\n12\n>>> set s{5};\n>>> s.n\n5\n>>> max(1, 2)\n1.0';
    expect(await gradeExample(runner, 'cpp', `${source}int main() {}`, steps)).toMatchObject(PASSED);
  });
});

describe("an instructor's sanitizer", () => {
  test('passes a right program', async () => {
    const source = program(`int *p = malloc(sizeof *p); *p = n; ${DRAW} ${ANSWER} free(p);`, STDLIB);
    expect(await grade(source, '-g, -fsanitize=address')).toMatchObject(PASSED);
  });

  test.each([
    [
      'address',
      `int *p = malloc(16); p[n] = 1; ${ANSWER}`,
      /memory error: AddressSanitizer reports heap-buffer-overflow\.$/,
    ],
    ['leak', `for (int i = 0; i < 9; i++) *(int *) malloc(16) = 1; ${ANSWER}`, /memory leak/],
    ['undefined', `int big = 2147483647; big += n; ${ANSWER}`, /undefined behaviour: signed integer overflow/],
  ])('makes a crash of a report, on its line: %s', async (name, body, message) => {
    expect(await grade(program(body, STDLIB), `-fsanitize=${name}`)).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(message),
      source: [{ line: 5 }],
    });
  });

  test('finds a data race', FULL, async () => {
    const source = program(
      `pthread_t other; pthread_create(&other, 0, add, 0); while (!__atomic_load_n(&isDone, __ATOMIC_RELAXED)); total++; pthread_join(other, 0); ${ANSWER}`,
      '#include <pthread.h>\nlong total, isDone; void *add(void *none) { total++; __atomic_store_n(&isDone, 1, __ATOMIC_RELAXED); return none; }',
    );
    expect(await grade(source, '-fsanitize=thread')).toMatchObject({
      message: expect.stringContaining('data race'),
      source: [{ line: 6 }],
    });
  });

  test("that does not exist is not the student's fault", () =>
    expect(grade(program(ANSWER), '-fsanitize=adress')).rejects.toThrow(/compilerFlags do not work/));
});

describe('a variable that is never set', () => {
  const add = (place) => `for (int i = 0; i < n; i++) ${place} += 2; printf("%d\\n", ${place});`;

  test.each([
    ['sum', `int sum; ${add('sum')}`],
    ['counts', `int counts[5]; ${add('counts[n]')}`],
    ['tally.total', `struct { int total; } tally; ${add('tally.total')}`],
    ['text', 'char text[9]; text[0] = 48 + 2 * n; puts(text);'],
    ['cells', `int *cells = malloc(40); ${add('cells[n]')}`],
  ])('goes to a person where 0 would be right, and is named: %s', async (name, body) => {
    expect(await grade(program(body, STDLIB))).toMatchObject({
      status: 'review',
      message: expect.stringContaining(`variable ${name} is used before`),
      source: [{ line: 5 }],
    });
  });

  test.each([
    ['product', 'int product; for (int i = 1; i < n; i++) product *= 2; printf("%d\\n", product);'],
    [
      'isEven',
      'int isEven; for (int i = n; i > 0; i -= 2) if (i == 1) isEven = 0; printf("%d\\n", isEven == 1 ? 8 : 0);',
    ],
    ['place', 'int *place; *place = 2 * n; printf("%d\\n", *place);'],
  ])('is named where 0 is wrong too: %s', async (name, body) => {
    expect(await grade(program(body))).toMatchObject({
      status: 'failed',
      hint: expect.stringContaining(`variable ${name} `),
      source: [{ line: 5 }],
    });
  });

  test('is found behind another fault that an earlier check showed', async () => {
    const checks = '[{ id: a, points: 1, transcript: a.transcript }, { id: b, points: 1, transcript: b.transcript }]';
    const lab = labOf('c', `checks: ${checks}`, {
      'a.transcript': 'format: 1\n---\nNumber? «4»\n8\n',
      'b.transcript': 'format: 1\n---\nNumber? «0»\n0\n',
    });
    const source = program('int twice; if (n > 0) twice = 3 * n; printf("%d\\n", twice);');
    const result = await (await graderFor(lab, runner))({ 'lab.c': source });
    expect(result.checks.map(({ status }) => status)).toEqual(['failed', 'review']);
  });

  test('is not blamed for another fault', async () => {
    const check = await grade(
      program('int all[9], sum = 0; for (int i = 0; i < n; i++) all[i] = 3; printf("%d\\n", all[0] * n + sum);'),
    );
    expect([check.status, check.hint ?? '']).toEqual(['failed', expect.not.stringContaining('variable')]);
  });

  test('is named in a C++ class, under an example', FULL, async () => {
    const source =
      'class Jar { int coins; public: void add(int n) { coins += n; } int held() { return coins; } };\nint main() {}';
    const steps = '>>> Jar *jar = new Jar;\n>>> jar->add(2);\n>>> jar->held()\n2';
    expect(await gradeExample(runner, 'cpp', source, steps)).toMatchObject({
      status: 'review',
      message: expect.stringContaining('variable coins is'),
    });
  });

  test('costs a right program with a large array no points', FULL, async () => {
    const source = program(
      `for (int i = 0; i < 900000; i++) n = same(n); ${ANSWER}`,
      'int same(int n) { int room[500000]; room[0] = n; return room[0]; }',
    );
    const lab = transcriptLab('c', 'Number? «4»\n8\n', 'limits: { cpuSeconds: 0.3 }');
    expect((await (await graderFor(lab, runner))({ 'lab.c': source })).score).toBe(1);
  });
});

describe('the companion', () => {
  // Only a sleep that is skipped outlasts the alarm.
  const ALARM =
    '#include <signal.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\nint two; void ring(int s) { two = 2; }';
  const WAIT = 'signal(SIGALRM, ring); alarm(1); sleep(4); printf("%d\\n", two * n);';

  test('is taken away before a failure costs a point', async () =>
    expect(await grade(program(`srand(7); rand(); ${WAIT}`, ALARM))).toMatchObject(PASSED));

  test('stays for a run that drew on chance', async () =>
    expect(await grade(program(`srand(time(0)); rand(); ${WAIT}`, ALARM))).toMatchObject({ status: 'failed' }));

  test("keeps its messages out of the program's own pipe", async () => {
    const body = `int ends[2], real = dup(1); char got[9]; pipe(ends); dup2(ends[1], 1); rand(); printf("ab"); dup2(real, 1);
      printf("%d\\n", (int) read(ends[0], got, 9) * n);`;
    expect(await grade(program(body, `${STDLIB}\n#include <unistd.h>`))).toMatchObject(PASSED);
  });

  test('reports a peak of memory that is too short to be seen from outside', async () => {
    const source = program(
      `char *p = malloc(1 << 25); memset(p, 1, 1 << 25); free(p); ${ANSWER}`,
      `${STDLIB}\n#include <string.h>`,
    );
    const lab = transcriptLab('c', 'Number? «4»\n8\n', 'limits: { memoryMegabytes: 20 }');
    expect((await (await graderFor(lab, runner))({ 'lab.c': source })).checks[0].message).toMatch(/memory limit/);
  });

  test('leaves a long answer to a batch buffered', async () => {
    const lab = labOf('c', 'checks: [{ id: a, points: 1, cases: cases }]', {
      'cases/1.in': '1\n',
      'cases/1.out': `${'x\n'.repeat(40_000)}buffered\n`,
    });
    const source = `#include <stdio.h>\n#include <stdio_ext.h>
int main(void) { for (int i = 0; i < 40000; i++) puts("x"); puts(__fbufsize(stdout) > 1 ? "buffered" : "not"); }`;
    expect((await (await graderFor(lab, runner))({ 'lab.c': source })).score).toBe(1);
  });

  test('is there in spite of -static', async () => {
    const source = program(`sleep(100); ${ANSWER}`, '#include <unistd.h>');
    expect(await grade(source, '-static')).toMatchObject(PASSED);
  });
});

test.each([
  ['its own bytes', 'printf("%d\\n", n * (int) (sizeof "é"));'],
  ['UTF-8', 'printf("%d\\n", n * (int) (sizeof "é" - 1));'],
])('a source in Windows-1252 may be right as %s', async (_, body) =>
  expect(await grade(Buffer.from(program(body), 'latin1'))).toMatchObject(PASSED),
);
