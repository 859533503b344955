import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { gradeJson } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const GOLDEN = 'format: 1\nafter: { out.txt: out.txt }\n---\nFirst? «2»\nSecond? «3»\nSum: 5\n';
const METHOD = 'methods: { add: { params: [int, int], returns: int } }';

function assignment(language, withMethod = true, golden = GOLDEN) {
  const checks = [
    '{ id: program, points: 1, transcript: a.transcript }',
    ...(withMethod ? ['{ id: add, points: 1, method: add, calls: [{ args: [2, 3], returns: 5 }] }'] : []),
  ];
  const yaml = `format: 1\nname: sum\nentry: sum\nlanguage: ${language}\nlimits: { cpuSeconds: 1, memoryMegabytes: 128 }\n${METHOD}\nchecks: [${checks}]`;
  return folderOf({ 'assignment.yaml': yaml, 'a.transcript': golden, 'out.txt': '5\n' });
}
const grade = async (language, files, ...more) => (await graderFor(assignment(language, ...more), runner))(files);

const PYTHON =
  'def add(a, b):\n    return a + b\n\ntotal = add(int(input("First? ")), int(input("Second? ")))\nprint("Sum:", total)\nopen("out.txt", "w").write(f"{total}\\n")\n';
const FINISH =
  "const total = add(Number(a), Number(b)); console.log('Sum:', total); fs.writeFileSync('out.txt', String(total));";

describe('a correct program passes', () => {
  test.each([
    ['Python with no main guard', 'python', { 'sum.py': PYTHON }],
    [
      'Python in UTF-16 with no-break spaces',
      'python',
      { 'sum.py': Buffer.from(`\uFEFF${PYTHON.replace('    ', '\u00A0\u00A0')}`, 'utf16le') },
    ],
    [
      'Python in two files',
      'python',
      {
        'src/sum.py': PYTHON.replace(/def add.*\n.*/, 'from helper import add'),
        'src/helper.py': 'add = lambda a, b: a + b',
      },
    ],
    ['Python that sleeps', 'python', { 'sum.py': `import time\ntime.sleep(60)\n${PYTHON}` }],
    [
      'CommonJS with callbacks',
      'javascript',
      {
        'sum.js': `const fs = require('fs'); const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });\nfunction add(a, b) { return a + b; }\nrl.question('First? ', (a) => rl.question('Second? ', (b) => { ${FINISH} rl.close(); }));`,
      },
    ],
    [
      'blocking reads',
      'javascript',
      {
        'sum.js': `const fs = require('fs'); const add = (a, b) => a + b;\nconst ask = (q) => { process.stdout.write(q); const buffer = Buffer.alloc(99); return buffer.toString('utf8', 0, fs.readSync(0, buffer, 0, 99, null)); };\nconst a = ask('First? '), b = ask('Second? '); ${FINISH}`,
      },
    ],
    [
      'TypeScript with top-level await',
      'typescript',
      {
        'sum.ts': `import fs from 'node:fs'; import { createInterface } from 'node:readline/promises'; import { add as plus } from './lib';\nconst add = (a: number, b: number): number => plus(a, b);\nconst rl = createInterface({ input: process.stdin, output: process.stdout });\nconst a: string = await rl.question('First? '); const b = await rl.question('Second? '); ${FINISH} rl.close();`,
        'lib.ts': 'export function add(a: number, b: number): number { return a + b; }',
      },
    ],
  ])('%s', async (_, language, files) => expect(notPassed(await grade(language, files))).toEqual([]));
});

test.each([
  ['python', 'sum.py', 'def add(a, b):\n    return a / 0\n', /ZeroDivisionError/, 2],
  ['python', 'sum.py', 'def add(a, b)\n    return a\n', /SyntaxError/, 1],
  ['python', 'sum.py', 'def add(a):\n    return a\n', /wrong parameters[\s\S]*add\(a\)/],
  ['python', 'sum.py', 'def add(a, b):\n    while True: pass\n', /CPU time/],
  ['python', 'sum.py', 'def add(a, b):\n    kept = []\n    while True: kept.append(b"x" * 10**6)\n', /memory limit/],
  ['python', 'sum.py', 'def add(a, b):\n    exit(0)\n', /calling exit/],
  ['javascript', 'sum.js', 'function add(a, b) {\n  return a.x.y;\n}', /TypeError/, 2],
  ['javascript', 'sum.js', 'function plus(a, b) {}', /no function add/],
  ['javascript', 'sum.js', 'function add(a, b) { process.exit(0); }', /calling exit/],
  ['typescript', 'sum.ts', '\nfunction add(a: number {}', /does not compile/, 2],
])('a fault in %s is named: %s %j', async (language, name, source, message, line) => {
  const { checks } = await grade(language, { [name]: source });
  expect(checks[1]).toMatchObject({ status: 'failed', message: expect.stringMatching(message) });
  expect(checks[1].source?.[0].line).toBe(line);
});

test("a file left over from the student's own run neither helps nor harms", async () => {
  const appends = await grade('python', { 'sum.py': PYTHON.replace('"w"', '"a"'), 'out.txt': 'old\n' });
  const neverWrites = await grade('python', { 'sum.py': PYTHON.replace(/open.*/, ''), 'out.txt': '5\n' });
  expect([appends.checks[0].status, neverWrites.checks[0].status]).toEqual(['passed', 'failed']);
});

test('a file that differs is shown', async () => {
  const { checks } = await grade('python', { 'sum.py': PYTHON.replace('{total}', '{total + 1}') });
  expect(checks[0].difference).toMatchObject({ file: 'out.txt', expected: '5', actual: '6' });
});

test.each([
  ['python', 'sum.py', 'import sys\nprint(sum(map(int, sys.stdin.read().split())))'],
  ['python', 'sum.py', 'print(sum(map(int, open(0))))'],
  [
    'javascript',
    'sum.js',
    "console.log(require('fs').readFileSync(0, 'utf8').split('\\n').reduce((sum, n) => sum + Number(n), 0))",
  ],
  [
    'javascript',
    'sum.js',
    "let sum = 0; require('readline').createInterface({ input: process.stdin }).on('line', (n) => { sum += Number(n); }).on('close', () => console.log(sum));",
  ],
  [
    'java',
    'sum.java',
    'class sum { public static void main(String[] a) { int sum = 0; for (var in = new java.util.Scanner(System.in); in.hasNextInt(); ) sum += in.nextInt(); System.out.println(sum); } }',
  ],
])('%s can read to the end of the input: %s', async (language, name, source) => {
  expect(
    notPassed(await grade(language, { [name]: source }, false, 'format: 1\nendOfInput: true\n---\n«2»\n«3»\n5\n')),
  ).toEqual([]);
});

describe('any other language', () => {
  const C = '{ build: [cc, -o, sum, "{entry}"], run: [./sum] }';
  const SOURCE =
    '#include <stdio.h>\nint main(void) { int a, b; printf("First? "); scanf("%d", &a); printf("Second? "); scanf("%d", &b); printf("Sum: %d\\n", a + b); fprintf(fopen("out.txt", "w"), "%d\\n", a + b); }';

  test.each([
    [C, 'sum.c', SOURCE],
    [
      '{ run: [sh, sum.sh] }',
      'sum.sh',
      'printf "First? "; read a; printf "Second? "; read b; echo "Sum: $(echo $((a + b)) | tee out.txt)"',
    ],
    ['{ run: [python3, sum.py] }', 'sum.py', PYTHON],
    ...['', 'setInterval(() => {}, 60_000).unref();'].map((lateTimer) => [
      '{ run: [node, sum.js] }',
      'sum.js',
      `${lateTimer}const fs = require('fs'), add = (a, b) => a + b, rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });\nrl.question('First? ', (a) => setTimeout(() => rl.question('Second? ', (b) => { ${FINISH} process.exit(); }), 100));`,
    ]),
  ])('%s passes', async (language, name, source) =>
    expect(notPassed(await grade(language, { [name]: source }, false))).toEqual([]),
  );

  test.each([
    ['int main( {', /does not compile[\s\S]*error/],
    ['int main(void) { return *(volatile int *) 0; }', /Segmentation fault/],
    [SOURCE.replace('"First? "', '"First?\\n"'), /new line after its prompt/],
  ])('%j fails', async (source, message) =>
    expect((await grade(C, { 'sum.c': source }, false)).checks[0].message).toMatch(message),
  );

  test('without /proc, what it prints is still compared', async () => {
    const work = folderOf({ 'good/sum.c': SOURCE, 'bad/sum.c': SOURCE.replace('Sum', 'Total') });
    const score = async (name) =>
      (await gradeJson([join(work, name), '-a', assignment(C, false)], { env: { GRADEWRIGHT_NO_PROC: '1' } })).score;
    expect([await score('good'), await score('bad')]).toEqual([1, 0]);
  });

  test.each([
    ['cc', 'failed'],
    ['cc, --no-such-option', 'error'],
  ])('with [%s], which is tried on the reference, code that does not build has %s', async (compiler, status) => {
    const lab = labOf(
      `{ build: [${compiler}, -o, sum, lab.c], run: [./sum] }`,
      'reference: solution\nchecks: [{ id: a, points: 1, transcript: a.transcript }]',
      { 'solution/lab.c': SOURCE, 'a.transcript': 'format: 1\n---\nHello\n' },
    );
    expect((await (await graderFor(lab, runner))({ 'lab.c': 'int main( {' })).checks[0].status).toBe(status);
  });

  test("a missing compiler is not the student's fault", async () => {
    await expect(grade('{ build: [no-such-compiler], run: [./sum] }', { 'sum.c': SOURCE }, false)).rejects.toThrow(
      /needs the command "no-such-compiler"/,
    );
  });
});
