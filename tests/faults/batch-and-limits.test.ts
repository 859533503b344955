import iconv from 'iconv-lite';
import { afterAll, describe, expect, test } from 'vitest';
import { Runner } from '../../harness/languages/runner.ts';
import { graderFor, javaLab, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();
const ALL = '[python, javascript, c, java]';
const casesLab = (input, output, { language = ALL, more = '', on = runner } = {}) =>
  graderFor(
    labOf(language, `${more}\nchecks: [{ id: a, points: 1, cases: cases }]`, {
      'cases/1.in': input,
      'cases/1.out': output,
    }),
    on,
  );

/** Each prints how many bytes its first read gives. */
const ONE_READ = {
  python: { 'lab.py': 'import os\nprint(len(os.read(0, os.fstat(0).st_size)))' },
  node: {
    'lab.js': "const fs = require('fs');\nconsole.log(fs.readSync(fs.openSync('/dev/stdin'), Buffer.alloc(99)));",
  },
  c: { 'lab.c': '#include <stdio.h>\nint main(void) { fseek(stdin, 0, SEEK_END); printf("%ld\\n", ftell(stdin)); }' },
  java: javaLab('System.out.println(System.in.read(new byte[99]));'),
};

describe('batch input', () => {
  test.each(Object.entries(ONE_READ))('comes in one piece, with no newline added, in %s', async (_, files) => {
    expect(notPassed(await (await casesLab('1\n22\n333', '8\n'))(files))).toEqual([]);
  });

  test.each([
    ['in a sandbox of its own', () => sandboxed],
    ['with no sandbox', () => open],
  ])('is a file %s too', async (_, runnerOf) => {
    const grade = await casesLab('1\n22\n333', '8\n', { on: runnerOf() });
    expect(notPassed(await grade(ONE_READ.python))).toEqual([]);
    expect(notPassed(await grade(ONE_READ.java))).toEqual([]);
  });
  const sandboxed = new Runner({ sandbox: runner.sandbox, plain: true });
  const open = new Runner({});
  afterAll(() => Promise.all([sandboxed.close(), open.close()]));

  test('has no newline added under free wording', async () => {
    const lab = labOf('python', 'compare: { wording: free }\nchecks: [{ id: a, points: 2, cases: cases }]', {
      ...{ 'cases/1.in': 'ab', 'cases/1.out': 'Size: 2\n', 'cases/2.in': 'abcde', 'cases/2.out': 'Size: 5\n' },
    });
    const files = { 'lab.py': 'import sys\nprint("The size is", len(sys.stdin.read()))' };
    expect(notPassed(await (await graderFor(lab, runner))(files))).toEqual([]);
  });

  test.each([
    ['as the bytes that they are', '6\n', ONE_READ.python],
    ['as plain line ends', 'True\n', { 'lab.py': 'print(input() == "a")' }],
  ])('with Windows line ends can be read %s', async (_, output, files) => {
    expect(notPassed(await (await casesLab('a\r\nb\r\n', output))(files))).toEqual([]);
  });

  test.each([
    [
      'a Scanner for each line',
      javaLab('System.out.println(new Scanner(System.in).nextInt() + new Scanner(System.in).nextInt());'),
    ],
    [
      'a read for each line',
      {
        'lab.js':
          "const line = (b = Buffer.alloc(99)) => Number(b.toString('utf8', 0, require('fs').readSync(0, b)));\nconsole.log(line() + line());",
      },
    ],
  ])('still suits a program with %s', async (_, files) => {
    expect(notPassed(await (await casesLab('3\n4', '7\n'))(files))).toEqual([]);
  });

  test('that nobody would type fails a program that cuts words where a read ends', async () => {
    const grade = await casesLab('many words\n'.repeat(20_000), '40000\n');
    const countsEachRead = `let words = 0;
      process.stdin.on('data', (text) => { words += String(text).trim().split(/\\s+/).length; });
      process.stdin.on('end', () => console.log(words));`;
    expect((await grade({ 'lab.js': countsEachRead })).checks[0].status).toBe('failed');
  });

  test('reaches a Java program that goes round System.in', async () => {
    const grade = await casesLab('3\n4', '3\n');
    const reading = (call) =>
      javaLab(`System.out.println(new java.io.FileInputStream(java.io.FileDescriptor.in).${call});`);
    expect((await grade(reading('read(new byte[9])'))).checks[0].status).toBe('passed');
    expect((await grade(reading('read()'))).checks[0].status).toBe('failed');
  });

  test('by the line, gives a wrong program no last newline either', async () => {
    const countsEnds = javaLab(
      'int n = 0; for (int c; (c = System.in.read()) >= 0; ) if (c == 10) n++; System.out.println(n);',
    );
    expect((await (await casesLab('3\n4', '2\n'))(countsEnds)).checks[0].difference.actual).toBe('1');
  });

  test('of one run is not there for the next', async () => {
    await (await casesLab('secret\n', '7\n'))(ONE_READ.python);
    const lab = labOf('python', 'checks: [{ id: a, points: 1, transcript: a.transcript }]', {
      'a.transcript': "format: 1\n---\n''\n",
    });
    expect(
      notPassed(await (await graderFor(lab, runner))({ 'lab.py': 'print(repr(open("/pipes/batch").read().strip()))' })),
    ).toEqual([]);
  });

  test('of a million lines is read, and answered, within the limits', async () => {
    const numbers = `${Array.from({ length: 1e6 }, (_, at) => at % 7).join('\n')}\n`;
    const grade = await casesLab(numbers, numbers, { more: 'limits: { diskMegabytes: 1 }' });
    expect(notPassed(await grade({ 'lab.py': 'import sys\nfor line in sys.stdin: print(line, end="")' }))).toEqual([]);
  });
});

describe('a limit does not depend on when the grader looks', () => {
  const more = 'limits: { memoryMegabytes: 16, threads: 8 }';
  const SPIKE = 'big = b"x" * (%d << 20)\ndel big\nprint(1)';

  test.each([
    ['Python', ALL, { 'lab.py': SPIKE.replace('%d', '40') }],
    ['Node', ALL, { 'lab.js': 'Buffer.alloc(110 << 20, 1);\nconsole.log(1);' }],
    ['a language given by its commands', '{ run: [python3, lab.py] }', { 'lab.py': SPIKE.replace('%d', '150') }],
  ])('a short peak of memory counts in %s', async (_, language, files) => {
    const grade = await casesLab('', '1\n', { language, more });
    for (let run = 0; run < 3; run++) expect((await grade(files)).checks[0].message).toMatch(/memory limit/);
  });

  test('and in an example', async () => {
    const lab = labOf('python', `${more}\nchecks: [{ id: a, points: 1, examples: a.examples }]`, {
      'a.examples': 'format: 1\n---\n>>> size()\n41943040\n',
    });
    const { checks } = await (await graderFor(lab, runner))({ 'lab.py': 'def size(): return len(b"x" * (40 << 20))' });
    expect(checks[0].message).toMatch(/memory limit/);
  });

  test.each([
    [0.1, ''],
    [60, expect.stringMatching(/thread limit/)],
  ])('too many threads for %s s', async (seconds, message) => {
    const files = {
      'lab.py': `import threading, time\nfor _ in range(12): threading.Thread(target=time.sleep, args=[${seconds}]).start()\nprint(1)`,
    };
    expect((await (await casesLab('', '1\n', { more }))(files)).checks[0].message).toEqual(message);
  });
});

describe('a source that is not UTF-8', () => {
  const python = (text, encoding) => ({ 'lab.py': iconv.encode(text, encoding) });

  test.each([
    ['gbk', '总和'],
    ['cp932', '表'],
    ['cp850', 'café'],
    ['cp1251', 'Сумма'],
  ])('is read as its coding line says: %s', async (encoding, word) => {
    const result = await (await casesLab('', `${word} 7\n`))(
      python(`# coding: ${encoding}\nprint("${word}", 7)`, encoding),
    );
    expect([notPassed(result), result.notes]).toEqual([[], []]);
  });

  test.each([
    ['its letters differ', '', '总和 7', python('print("总和", 7)', 'gbk'), 'review'],
    [
      'its letters differ, in Java',
      '',
      '总和 7',
      { 'lab.java': iconv.encode(javaLab('System.out.println("总和 7");')['lab.java'], 'gbk') },
      'review',
    ],
    ['a letter ends in a backslash', '', '表', python('print("表")', 'shift_jis'), 'review'],
    ['it does not know a typed word', 'да\n', 'True', python('print(input() == "да")', 'cp1251'), 'review'],
    ['the letters agree and the number is wrong', '', 'café 7', python('print("café", 8)', 'windows-1252'), 'failed'],
    ['only a comment has such letters', '', '总和 7', python('print(7) # 总和', 'gbk'), 'failed'],
    ['no such letters are wanted', '', 'Sum 7', python('print("总和", 7)', 'gbk'), 'failed'],
  ])('with no coding line, where %s', async (_, input, output, files, status) => {
    expect((await (await casesLab(input, `${output}\n`))(files)).checks[0].status).toBe(status);
  });
});
