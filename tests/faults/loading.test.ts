import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { Grader } from '../../harness/grading/grader.ts';
import { readSubmission } from '../../harness/intake/read-submission.ts';
import { FAULTS } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const runner = await sandboxedRunner();
const gradeInput = async (path, assignment) =>
  (await Grader.create(loadAssignment(join(FAULTS, assignment)), runner)).grade(
    await readSubmission(join(FAULTS, path)),
  );

test.each([
  ...[
    'python-set-up-dropped',
    'js-set-up-dropped',
    'js-word-in-a-comment',
    'python-import-under-if',
    'python-import-in-try',
  ],
  ...[
    'python-global-in-main-guard',
    'python-reads-in-a-class',
    'python-reads-in-a-helper',
    'python-main-in-another-file',
  ],
  ...['python-stdout-rewrapped', 'decomposed-data-name.zip', 'python-getpass', 'python-inside-venv'],
])('%s gets full marks', async (name) =>
  expect(notPassed(await gradeInput(`average-programs/${name}`, 'average'))).toEqual([]),
);

test.each(['js-readline-sync', 'c-two-files'])('%s gets full marks', async (name) => {
  expect(notPassed(await gradeInput(`${name}/submission`, `${name}/assignment`))).toEqual([]);
});

const callTwice = async (files, call = '{ args: [4], returns: 8 }', params = '[int]') => {
  const lab = labOf(
    '[python, javascript, typescript]',
    `methods: { twice: { params: ${params}, returns: int } }\nchecks: [{ id: a, points: 1, method: twice, calls: [${call}] }]`,
  );
  return (await (await graderFor(lab, runner))(files)).checks[0];
};
const SYNC = "const prompt = require('prompt-sync')();\n";
const READLINE = "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });\n";

describe('a function is found and works', () => {
  test.each([
    [
      'with set-up that is called after the read',
      'lab.py',
      'def start():\n  global k\n  k = 2\ndef twice(x): return sum([x]) * k\ninput()\nstart()\nsum = 0',
    ],
    ['with a constant in the statement that reads', 'lab.py', 'n, k = input(), 2\ndef twice(x): return k * x'],
    [
      'with a constant in the declaration that reads',
      'lab.js',
      `${SYNC}const n = prompt(''), k = 2;\nfunction twice(x) { return k * x; }`,
    ],
    [
      'with annotations that are types, not text',
      'lab.py',
      "def twice(x: int): return twice.__annotations__['x'](2 * x)",
    ],
    ['whose name is used again for its result', 'lab.py', 'def twice(x): return 2 * x\ntwice = twice(3)'],
    [
      'beside a thread that reads',
      'lab.py',
      'import threading\nt = threading.Thread(target=input)\nt.start()\nt.join()\ndef twice(x): return 2 * x',
    ],
    [
      'with set-up that is called after a blocking read',
      'lab.js',
      `${SYNC}let k;\nfunction start() { k = 2; }\nfunction twice(x) { return k * x; }\nprompt('');\nstart();\ntwice = twice(1);`,
    ],
    [
      'with an import that is awaited after the read',
      'lab.mjs',
      "await new Promise((done) => process.stdin.once('data', done));\nconst { sep } = await import('node:path');\nconst twice = (x) => x * 2 * sep.length;",
    ],
    [
      'behind a read in a retry loop',
      'lab.py',
      'while True:\n  try:\n    n = int(input()); break\n  except: pass\nK = 2\ndef twice(x): return K * x',
    ],
    [
      'inside a try that reads first',
      'lab.py',
      'try:\n  n = input()\n  def twice(x): return 2 * x\nexcept Exception: pass',
    ],
    ['after an exit', 'lab.py', 'import sys\nif len(sys.argv) < 2: sys.exit(1)\ndef twice(x): return 2 * x'],
    [
      'with a table that is filled after the read',
      'lab.py',
      'n = input()\nT = {}\nfor i in range(9): T[i] = 2 * i\ndef twice(x): return T[x]',
    ],
    [
      'with a setting that the main guard changes',
      'lab.py',
      'k = 0\ndef twice(x): return k * x\nif __name__ == "__main__":\n  k = 2\n  input()',
    ],
    [
      'in a dataclass file with a demo',
      'lab.py',
      'from dataclasses import dataclass\n@dataclass\nclass K:\n  n: int = 2\ndef twice(x): return K().n * x\nprint(twice(1))',
    ],
    [
      'as a const behind a blocking read',
      'lab.js',
      `${SYNC}for (;;) { try { prompt('n? '); break; } catch {} }\nconst K = 2;\nclass M { static of(x) { return K * x; } }\nconst twice = (x) => M.of(x);`,
    ],
    [
      'behind a top-level await',
      'lab.mjs',
      "import { createInterface } from 'node:readline/promises';\nawait createInterface(process.stdin).question('n? ');\nexport const twice = (x) => 2 * x;",
    ],
    [
      'as an async function behind a blocking read',
      'lab.js',
      `${SYNC}prompt('n? ');\nasync function twice(x) { await new Promise((done) => setTimeout(done, 9000)); return 2 * x; }`,
    ],
    [
      'among the exports of a wrapped file',
      'lab.js',
      "'use strict';\n(function () { module.exports = { k: 2, twice(x) { return this.k * x; } }; })(); process.exit(0);",
    ],
    [
      'with set-up in a timer',
      'lab.ts',
      'let k: number = 0;\nsetTimeout(() => { k = 2; }, 3000);\nfunction twice(x: number) { return k * x; }',
    ],
  ])('%s', async (_, name, source) => expect(await callTwice({ [name]: source })).toMatchObject({ status: 'passed' }));

  test.each([
    [{ 'lab.py': 'import util\nprint(util.twice(int(input())))', 'util.py': 'def twice(x): return 2 * x' }],
    [{ 'lab.py': 'from util import K\ndef twice(x): return K * x', 'util.py': 'name = input()\nK = 2' }],
    [
      {
        'lab.js': "const { K } = require('./util');\nconst twice = (x) => K * x;",
        'util.js': `${SYNC}prompt('');\nmodule.exports = { K: 2 };`,
      },
    ],
  ])('in several files: %#', async (files) => expect(await callTwice(files)).toMatchObject({ status: 'passed' }));

  test.each([
    ['lab.py', 'def twice(): return 2 * int(input("n? "))\nprint("Hello", twice())'],
    [
      'lab.js',
      `${READLINE}const twice = () => new Promise((done) => rl.question('n? ', (n) => done(2 * n)));\ntwice().then(console.log);`,
    ],
    [
      'lab.js',
      `${READLINE}const waiting = []; rl.on('line', (line) => waiting.shift()(line));\nasync function twice() { process.stdout.write('n? '); return 2 * await new Promise((done) => waiting.push(done)); }\ntwice().then(console.log);`,
    ],
  ])('that reads, though the top level is waiting too: %s %#', async (name, source) => {
    expect(await callTwice({ [name]: source }, '{ console: "n? «4»\\n", returns: 8 }', '[]')).toMatchObject({
      status: 'passed',
    });
  });
});

test.each([
  ['lab.py', 'def twice(x): return k * x\nk = int(input())', /stopped at lab\.py, line 2 \(it asked for input\)/],
  ['lab.py', 'def twice(x): return 2 * x\nwhile True: print("menu")', /before the function was called/],
])('a failure that may come from loading says so: %#', async (name, source, hint) => {
  expect(await callTwice({ [name]: source })).toMatchObject({ status: 'failed', hint: expect.stringMatching(hint) });
});

test('a const that is assigned to still throws', async () => {
  expect((await callTwice({ 'lab.js': 'const k = 1;\nfunction twice(x) { k = 2; return k * x; }' })).message).toMatch(
    /TypeError/,
  );
});

test.each([
  ['lab.py', 'import some_colours\ndef twice(x): return some_colours.two * x'],
  ['lab.js', "const colours = require('some-colours');\nconst twice = (x) => colours.two * x;"],
])('a package that is not here goes to a person: %s', async (name, source) => {
  expect(await callTwice({ [name]: source })).toMatchObject({
    status: 'review',
    message: expect.stringMatching(/needs "some.colours"/),
  });
});

test.each([
  ['lab.js', `${SYNC}console.log(prompt('A? ') * prompt({ ask: 'B? ' }));`],
  [
    'lab.mjs',
    "import { questionInt, question } from 'readline-sync';\nconsole.log(questionInt('A? ') * question('B? ', { hideEchoBack: true }));",
  ],
  ['lab.js', "const sync = require('readline-sync');\nconsole.log(sync.keyIn('A? ') * sync.questionFloat('B? '));"],
  [
    'lab.js',
    "const fs = require('fs'), tty = fs.openSync('/dev/tty', 'rs');\nconst ask = (q) => { fs.writeSync(1, q); const b = Buffer.alloc(9); return b.toString('utf8', 0, fs.readSync(tty, b, 0, 9)); };\nconsole.log(ask('A? ') * ask('B? '));",
  ],
  [
    'lab.js',
    "const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout, terminal: true });\nconst ask = require('util').promisify(rl.question).bind(rl);\n(async () => { console.log(await ask('A? ') * await ask('B? ')); rl.close(); })();",
  ],
  [
    'lab.py',
    'import os, sys\nsys.stdout.buffer.write(b"A? ")\na = int(os.read(0, 9))\nprint("B? ", end="")\nprint(a * int(open("/dev/stdin").readline()))',
  ],
  [
    'lab.py',
    'import fileinput\nlines = fileinput.input()\nprint("A? ", end="")\na = int(next(lines))\nprint("B? ", end="")\nprint(a * int(next(lines)))',
  ],
])('a usual way to read and print works: %s %#', async (name, source) => {
  const grade = await graderFor(transcriptLab('[python, javascript]', 'A? «2»\nB? «3»\n6\n'), runner);
  expect(notPassed(await grade({ [name]: source }))).toEqual([]);
});

test('a data file of any kind is there under the name that the code gives it', async () => {
  const grade = await graderFor(transcriptLab('python', '300000\n'), runner);
  expect(
    notPassed(
      await grade({ 'lab.py': 'print(len(open("Data/Words.list").read()))', 'data/words.list': 'x'.repeat(300_000) }),
    ),
  ).toEqual([]);
});

describe('a top level that catches what stops it', () => {
  const lab = () =>
    labOf(
      'javascript',
      `methods: { later: { params: [int], returns: int } }
checks:
  - { id: plain, points: 1, examples: plain.examples }
  - { id: awaited, points: 1, examples: awaited.examples }
  - { id: call, points: 1, method: later, calls: [{ args: [1], returns: 2 }] }`,
      {
        'plain.examples': 'format: 1\n---\n>>> add(1, 2)\n3\n>>> add(2, 2)\n4\n',
        'awaited.examples': 'format: 1\n---\n>>> await later(1)\n2\n>>> add(2, 2)\n4\n',
      },
    );
  const statusesOf = async (topLevel, sum = 'a + b') => {
    const source = `const prompt = require('prompt-sync')();
      function add(a, b) { return ${sum}; }
      async function later(a) { return add(a, 1); }
      ${topLevel}`;
    return (await (await graderFor(lab(), runner))({ 'lab.js': source })).checks.map(({ status }) => status);
  };

  test.each([
    "for (;;) try { if (prompt('> ') === 'q') break; } catch { console.log('Invalid'); }",
    "async function main() { prompt('> '); } main().catch((error) => { console.error(error); process.exit(1); });",
    "(async () => { try { await later(1); prompt('> '); } finally { console.log('Bye'); process.exit(); } })();",
    "process.on('uncaughtException', () => process.exit(1)); require('readline-sync').question('> ');",
  ])('has no part in an example: %s', async (topLevel) => {
    expect(await statusesOf(topLevel)).toEqual(['passed', 'passed', 'passed']);
    expect(await statusesOf(topLevel, 'a - b')).toEqual(['failed', 'failed', 'failed']);
  });

  test('goes to a person where a step must wait, and even a definition asks for ever', async () => {
    const topLevel = "function ask() { for (;;) try { return JSON.parse(prompt('n? ')); } catch {} } const n = ask();";
    expect(await statusesOf(topLevel)).toEqual(['passed', 'review', 'review']);
  });
});
