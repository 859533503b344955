import { describe, expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

function methodLab(language: string, methods: Record<string, object>, calls: Record<string, object[]>) {
  const checks = Object.entries(calls).map(([method, own]) => ({ id: method, points: 1, method, calls: own }));
  return labOf(language, `methods: ${JSON.stringify(methods)}\nchecks: ${JSON.stringify(checks)}`);
}

describe('in C', () => {
  const lab = () =>
    methodLab(
      'c',
      {
        mean: { params: ['int[]', 'int'], returns: 'double', aliases: ['average'] },
        isEven: { params: ['long'], returns: 'boolean' },
        shout: { params: ['char*', 'char'], returns: 'String' },
        abs: { params: ['int'], returns: 'int' },
        ask: { params: ['String'] },
      },
      {
        mean: [
          { args: [[1, 2], 2], returns: 1.5 },
          { args: [[], 0], returns: 0 },
        ],
        isEven: [
          { args: [6_000_000_000], returns: true },
          { args: [3], returns: false },
        ],
        shout: [{ args: ['a "b"\\ é??/', "'"], returns: 'a "b"\\ é??/\'' }],
        abs: [{ args: [-3], returns: 3 }],
        ask: [{ args: ['Age'], console: 'Age? «7»\n14\n' }],
      },
    );
  const functions = {
    mean: 'double average(int v[], int n) { double s = 0; for (int i = 0; i < n; i++) s += v[i]; return n ? s / n : 0; }',
    isEven: 'int isEven(long n) { return n % 2 == 0 ? 7 : 0; }',
    shout: 'char *shout(char *s, char end) { size_t n = strlen(s); s[n] = end; s[n + 1] = 0; return s; }',
    abs: 'int abs(int n) { return n < 0 ? -n : n; }',
    ask: 'static void ask(const char *what) { int n = 0; printf("%s? ", what); scanf("%d", &n); printf("%d\\n", 2 * n); }',
  };
  const program = (changes = {}) => ({
    'lab.c': `#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n${Object.values({ ...functions, ...changes }).join('\n')}\n`,
  });

  test('right functions pass, with no main', async () => {
    expect(notPassed(await (await graderFor(lab(), runner))(program()))).toEqual([]);
  });

  test("each fault is named, and the library's function does not pass for the student's", async () => {
    const faulty = program({
      mean: 'double mean(int v[], int n) { int s = 0; for (int i = 0; i < n; i++) s += v[i]; return s / n; }',
      isEven: 'int isEven(long n, int m) { return n % m == 0; }',
      shout: 'char *shout(char *s, char end) { char *none = 0; *none = end; return s; }',
      abs: 'int main(void) { return abs(0); }',
    });
    expect(notPassed(await (await graderFor(lab(), runner))(faulty))).toEqual([
      'mean failed: mean([1, 2], 2) returned 1. It should return 1.5.',
      expect.stringMatching(/^isEven failed: isEven cannot be called as boolean isEven\(long\).\n.*too few arguments/),
      expect.stringMatching(/^shout failed: shout crashed with a segmentation fault/),
      'abs failed: There is no function abs(int).',
    ]);
  });

  test('a type that cannot be passed or shown is refused with the assignment', () => {
    const lab = methodLab('c', { f: { params: ['Scanner'], returns: 'int[]' } }, { f: [{ returns: [1] }] });
    expect(() => loadAssignment(lab)).toThrow(/in C, f cannot take Scanner here[\s\S]*f cannot return int\[\] here/);
  });
});

test('C++ takes strings and vectors, by value or by reference', async () => {
  const lab = methodLab(
    'cpp',
    { tag: { params: ['List<String>', 'String'], returns: 'vector<string>' } },
    { tag: [{ args: [['a', 'b'], '!'], returns: ['a!', 'b!'] }] },
  );
  const source = `#include <string>\n#include <vector>\nusing namespace std;
vector<string> tag(vector<string> &all, string end) { for (auto &each : all) each += end; return all; }`;
  expect(notPassed(await (await graderFor(lab, runner))({ 'lab.cpp': source }))).toEqual([]);
});

const ECHO = { echo: { params: ['Object'], returns: 'Object' }, size: { params: ['set'], returns: 'int' } };
const AWKWARD = ['"\'\\\n\0`$x` é 😀', -1.5e300, [[], [null, true]], { 'a b': { ['__proto__']: 1 } }];
const ECHOES = {
  echo: AWKWARD.map((value) => ({ args: [value], returns: value })),
  size: [{ args: [[]], returns: 0 }],
};

test.each([
  ['python', 'lab.py', 'def set(): pass\ndef float(): pass\ndef echo(x): return x\ndef size(s): return len(s | {*[]})'],
  ['javascript', 'lab.js', 'class Set {}\nfunction echo(x) { return x; }\nconst size = async (s) => s.size;'],
])('in %s an argument arrives as it is, whatever names the program has taken', async (language, file, source) => {
  expect(notPassed(await (await graderFor(methodLab(language, ECHO, ECHOES), runner))({ [file]: source }))).toEqual([]);
});

test("Python's own function does not pass for the student's", async () => {
  const lab = methodLab(
    'python',
    { sum: { params: ['list'], returns: 'int' } },
    { sum: [{ args: [[1]], returns: 1 }] },
  );
  expect(notPassed(await (await graderFor(lab, runner))({ 'lab.py': 'print(sum([1]))' }))).toEqual([
    'sum failed: There is no function sum(list).',
  ]);
});

test('a call ends before a top level that catches everything can go on', async () => {
  const lab = methodLab(
    'javascript',
    { twice: { params: ['int'], returns: 'int' } },
    { twice: [{ args: [2], returns: 4 }] },
  );
  const source = `function twice(n) { return 2 * n; }
for (;;) { try { require('readline-sync').question('? '); } catch { console.log('Try again'); } }`;
  expect(notPassed(await (await graderFor(lab, runner))({ 'lab.js': source }))).toEqual([]);
});
