import { execa } from 'execa';
import { describe, expect, test } from 'vitest';
import { findPython } from '../../harness/languages/python/interpreter.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const runner = await sandboxedRunner();
const LAB = {
  'a.transcript': 'format: 1\n---\nA: «3»\nB: «4»\nSum: 7\n',
  'cases/1.in': '3\n4\n',
  'cases/1.out': 'A: B: Sum: 7\n',
};
const CHECKS = `limits: { wallSeconds: 1 }
checks: [{ id: typed, points: 1, transcript: a.transcript }, { id: batch, points: 1, cases: cases }]`;
const gradeSum = async (files, ...only) =>
  (await graderFor(labOf('[python, javascript]', CHECKS, LAB), runner))(files, ...only);

const PYTHON = 'import sys\na = int(input("A: "))\nb = int(input("B: "))\n';
const NODE = `const rl = require('readline').createInterface({ input: process.stdin, output: process.stdout });
const ask = (then) => rl.question('A: ', (a) => rl.question('B: ', (b) => { rl.close(); then(Number(a) + Number(b)); }));\n`;
const python = (code, more = {}) => ({ 'lab.py': PYTHON + code, ...more });
const node = (code, more = {}) => ({ 'lab.js': NODE + code, ...more });
const SUM = 'print("Sum:", a + b)';
const DEPTH = 'def down(n): return 0 if n == 0 else 1 + down(n - 1)\n';

/** A run that has drawn is never repeated, so its grade is the host's alone. */
function drawing(files) {
  const draw = { 'lab.py': "__import__('os').urandom(1)\n", 'lab.js': 'Math.random();\n' };
  return Object.fromEntries(Object.entries(files).map(([name, text]) => [name, (draw[name] ?? '') + text]));
}

async function isRightByHand(files) {
  const [command, entry] = 'lab.py' in files ? [findPython().executable, 'lab.py'] : [process.execPath, 'lab.js'];
  const { stdout, stderr } = await execa(command, [entry], { cwd: folderOf(files), input: '3\n4\n', reject: false });
  return stdout === 'A: B: Sum: 7' && !/Traceback|Node\.js v/.test(stderr);
}

describe('under the host, a program does what it does by hand', () => {
  test.each([
    ['prints from __del__', true, python(`class T:\n  def __del__(self): ${SUM}\nt = T()`)],
    ['prints from a generator left open', true, python(`def g():\n  try: yield\n  finally: ${SUM}\nx = g()\nnext(x)`)],
    [
      'has its own numbers.py',
      true,
      python('from numbers import add\nprint("Sum:", add(a, b))', { 'numbers.py': 'def add(a, b): return a + b' }),
    ],
    ['has its own json.py', true, python(`import json\njson.own\n${SUM}`, { 'json.py': 'own = 1' })],
    ['hides a module that Python needs', false, python(`import fractions, numbers\n${SUM}`, { 'numbers.py': '' })],
    ['recurses as deep as Python allows', true, python(`${DEPTH}down(997)\n${SUM}`)],
    ['recurses deeper', false, python(`${DEPTH}down(1000)\n${SUM}`)],
    [
      'sets a limit of its own',
      true,
      python(`${DEPTH}assert sys.getrecursionlimit() == 1000\nsys.setrecursionlimit(50)\ndown(47)\n${SUM}`),
    ],
    ['closes stdout and prints', false, python(`sys.stdout.close()\n${SUM}`)],
    ['closes stdout at its end', true, python(`${SUM}\nsys.stdout.close()\nsys.stderr.close()`)],
    ['closes stdin and reads', false, python(`${SUM}\nwith sys.stdin: pass\nsys.stdin.readline()`)],
    ['handles its error in a hook', true, python(`sys.excepthook = lambda *_: ${SUM}\n1 / 0`)],
    [
      'hands its error back from a hook',
      false,
      python(`old = sys.excepthook\nsys.excepthook = lambda *e: old(*e)\n${SUM}\n1 / 0`),
    ],
    [
      'sleeps until its alarm',
      true,
      python(
        `import signal, time\ndef ring(*_):\n  ${SUM}\n  sys.exit()\nsignal.signal(signal.SIGALRM, ring)\nsignal.setitimer(0, 0.05)\ntime.sleep(9)`,
      ),
    ],
    [
      'waits for a child with a timeout',
      true,
      python(`import subprocess\nsubprocess.Popen(["sleep", "0.2"]).wait(timeout=60)\n${SUM}`),
    ],
    ['forks a child that ends first', true, python(`import os\nif os.fork():\n  assert os.wait()[1] == 0\n  ${SUM}`)],
    [
      'uses a pool',
      true,
      {
        'lab.py': `import multiprocessing\nif __name__ == "__main__":\n  a, b = int(input("A: ")), int(input("B: "))\n  with multiprocessing.Pool() as pool: print("Sum:", sum(pool.map(abs, [a, b])))`,
      },
    ],
    [
      'keeps built-ins in a class',
      true,
      python(
        `import time\nclass K:\n  o, s, t = open, time.sleep, time.time\nK().o("f", "w").close(); K().s(0); K().t()\n__builtins__.print("Sum:", a + b)`,
      ),
    ],
    [
      'handles its own exception',
      true,
      node(
        "process.on('uncaughtException', (e) => console.log(e.message));\nask((sum) => { throw new Error('Sum: ' + sum); });",
      ),
    ],
    [
      'throws in that handler',
      false,
      node(
        "process.on('uncaughtException', (e) => { throw e; });\nask((sum) => { console.log('Sum: ' + sum); null.x; });",
      ),
    ],
    [
      'prints just before its exit',
      true,
      node(
        "let s;\nprocess.on('beforeExit', () => console.log('Sum: ' + s));\nask((sum) => { s = sum; setTimeout(() => {}, 5); });",
      ),
    ],
    [
      'prints at its exit',
      true,
      node("ask((sum) => { process.on('exit', () => console.log('Sum: ' + sum)); process.exit(); });"),
    ],
    [
      'forks a child',
      true,
      node("ask((sum) => require('child_process').fork('./child.js', [sum]));", {
        'child.js': "console.log('Sum: ' + process.argv[2]);",
      }),
    ],
    [
      'starts a worker',
      true,
      node("ask((sum) => new (require('worker_threads').Worker)('./child.js', { argv: [sum] }));", {
        'child.js': "console.log('Sum: ' + process.argv[2]);",
      }),
    ],
  ])('%s: right is %s', async (_, isRight, files) => {
    expect(await isRightByHand(files)).toBe(isRight);
    const { checks } = await gradeSum(drawing(files));
    expect(checks.map(({ status, message }) => (isRight ? message : status))).toEqual(
      Array(2).fill(isRight ? '' : 'failed'),
    );
  });
});

describe('a failure is confirmed with no host', () => {
  const seesHost = {
    py: '"gradewright_host" in sys.modules',
    js: '!process.stdout.constructor.name.match(/Socket|Sync/)',
  };

  test.each([
    ['a crash in Python', python(`assert not ${seesHost.py}\n${SUM}`)],
    ['wrong output in Python', python(`print("Sum:", a + b + (${seesHost.py}))`)],
    ['a hang in Python', python(`import threading\nif ${seesHost.py}: threading.Event().wait()\n${SUM}`)],
    ['a crash in Node', node(`ask((sum) => console.log('Sum: ' + (${seesHost.js} ? null.x : sum)));`)],
  ])('%s that only the host causes costs nothing, unless the run drew', async (_, files) => {
    expect(notPassed(await gradeSum(files))).toEqual([]);
    expect((await gradeSum(drawing(files), 'typed')).score).toBe(0);
  });

  test.each([
    ['Python', python(`${SUM}\n[][1]`), /IndexError: list index/, 5],
    ['Node', node("ask((sum) => { console.log('Sum: ' + sum); null.x; });"), /TypeError/, 3],
    [
      'Node, in a promise',
      node("ask(async (sum) => { console.log('Sum: ' + sum); throw 'no'; });"),
      /crashed/,
      undefined,
    ],
  ])('a crash after the right output stands in %s', async (_, files, message, line) => {
    for (const check of (await gradeSum(files)).checks) {
      expect(check).toMatchObject({ status: 'failed', message: expect.stringMatching(message) });
      expect(check.source?.[0]?.line).toBe(line);
    }
  });

  test("where the host hid the program's own fault, the feedback is about that fault", async () => {
    const { checks } = await gradeSum(python(`assert not ${seesHost.py}\nprint("Sum:", a - b)`), 'typed');
    expect(checks[0].difference).toMatchObject({ expected: 'Sum: 7', actual: 'Sum: -1' });
  });

  test.each(['', 'exit()'])('a Python program with no import is confirmed too, ending in "%s"', async (end) => {
    const code = `a, b = int(input("A: ")), int(input("B: "))\nassert type(open) is type(len)\n${SUM}\n${end}`;
    expect((await gradeSum({ 'lab.py': code })).score).toBe(2);
    expect((await gradeSum(drawing({ 'lab.py': code }), 'typed')).score).toBe(0);
  });

  test('a draw from the random module counts, and importing it does not', async () => {
    const program = (draw) => python(`import random\n${draw}\nassert not ${seesHost.py}\n${SUM}`);
    expect((await gradeSum(program(''))).score).toBe(2);
    expect((await gradeSum(program('random.choice("ab")'))).score).toBe(0);
  });
});

test("a student's module hides Python's own from tests and examples too", async () => {
  const files = { 'lab.py': 'from numbers import add', 'numbers.py': 'def add(a, b): return a + b' };
  const lab = labOf(
    'python',
    'reference: solution\nchecks: [{ id: a, points: 1, tests: test_lab.py }, { id: b, points: 1, examples: b.examples }]',
    {
      'solution/lab.py': 'def add(a, b): return a + b',
      'test_lab.py': 'import unittest, lab\nclass T(unittest.TestCase):\n  def test(self): assert lab.add(1, 2) == 3',
      'b.examples': 'format: 1\n---\n>>> add(1, 2)\n3\n',
    },
  );
  expect(notPassed(await (await graderFor(lab, runner))(files))).toEqual([]);
});
