import { describe, expect, test } from 'vitest';
import { judgeDemands } from '../../harness/checks/source/demands.ts';
import { languageOfFile } from '../../harness/languages/registry.ts';
import { Code } from '../../harness/syntax/code.ts';

const WRAP = { java: (members) => `class A { ${members} }` };

async function status(extension, source, demands) {
  const files = typeof source === 'string' ? { a: WRAP[extension]?.(source) ?? source } : source;
  const texts = Object.entries(files).map(([name, text]) => ({ path: `${name}.${extension}`, text }));
  const code = await Code.read(languageOfFile(`a.${extension}`).grammar, texts);
  return judgeDemands(code, { require: [], forbid: [], ...demands }).status;
}

/** Each row says whether the construct is there: yes, no, or maybe for a person to judge. */
function table(construct, scope, rows) {
  const expected = { yes: ['passed', 'failed'], no: ['failed', 'passed'], maybe: ['review', 'review'] };
  test.each(rows)('%s, %s: %j', async (extension, answer, source) => {
    const verdicts = ['require', 'forbid'].map((key) => status(extension, source, { [key]: [construct], in: scope }));
    expect(await Promise.all(verdicts)).toEqual(expected[answer]);
  });
}

describe('a loop in f or its helpers', () =>
  table('loop', 'f', [
    ['java', 'yes', 'void f() { g(); } void g() { for (int x : xs) {} }'],
    ['java', 'no', 'void f() { s = "for (;;)"; /* while (true) {} */ } void main() { while (true) f(); }'],
    ['java', 'no', 'void f() { g(1); } void g(int a) {} void g() { do {} while (true); }'],
    ['java', 'no', 'List<String> xs; void f() { xs.size(); } int size() { while (true) {} }'],
    ['java', 'yes', 'void f() { int x = 1\n while (x > 0) { x--; } }'],
    ['py', 'yes', 'def f():\n    return list(map(g, xs))\ndef g(x):\n    while x: pass'],
    ['py', 'no', 'def f():\n    """for x in y: pass"""\n    # while True:\nfor x in y:\n    f()'],
    ['py', 'maybe', 'def f():\n    return [x for x in y]'],
    ['py', 'yes', { a: 'from b import g as h\ndef f():\n    h()', b: 'def g():\n    while 1: pass' }],
    ['py', 'yes', { a: 'import b as c\ndef f():\n    c.g()', b: 'def g():\n    while 1: pass' }],
    ['py', 'yes', 'def f():\n    h = g\n    h()\ndef g():\n    while 1: pass'],
    ['js', 'yes', 'const f = () => g(); function g() { for (const x of y) {} }'],
    ['js', 'no', 'function f() { return `for (;;) {}` + /while (x)/; } while (true) f();'],
    [
      'ts',
      'yes',
      { a: "import h from './b';\nfunction f(): void { h(); }", b: 'export default function g() { for (;;) {} }' },
    ],
    ['ts', 'no', 'class A { f<T>(x: T): T { return x; } g(): void { for (;;) {} } }'],
    ['c', 'yes', 'static int *g(void) { do {} while (1); } int f(void) { return *g(); }'],
    ['c', 'no', 'int f(void) {\n#if 0\nwhile (1) {}\n#else\nreturn 1;\n#endif\n}'],
    ['c', 'yes', 'int f(void) {\n#if 0\nreturn 1;\n#else\nwhile (1) {}\n#endif\n}'],
    ['c', 'maybe', '#define EVER for (;;)\n#define SPIN EVER\nint f(void) { SPIN; }'],
    ['c', 'no', '#define EVER for (;;)\n#define SAY puts("for you")\nint f(void) { SAY; }'],
    ['cpp', 'yes', 'struct A { A(int n) { while (n); } }; void f(int n) { A a(n); }'],
    ['cpp', 'no', 'struct A { A(int n) { while (n); } }; void f() { A *a; }'],
    ['cpp', 'yes', 'struct A { void g(); void f() { g(); } }; void A::g() { for (auto x : y) {} }'],
  ]));

describe('each kind of loop', () => {
  table('for', undefined, [
    ['java', 'no', 'void f() { while (true) {} }'],
    ['js', 'yes', 'for (const key in map) {}'],
  ]);
  table('while', undefined, [
    ['py', 'yes', 'while True: pass'],
    ['c', 'maybe', 'int f() { do {} while (1); }'],
  ]);
  table('do-while', undefined, [
    ['cpp', 'yes', 'int f() { do {} while (1); }'],
    ['ts', 'no', 'while (true) {}'],
  ]);
  table('comprehension', undefined, [['py', 'yes', 'a = {x: 1 for x in y}']]);
});

describe('recursion in f', () =>
  table('recursion', 'f', [
    ['java', 'yes', 'int f(int n) { return f(n, 0); } int f(int n, int sum) { return f(n - 1, sum); }'],
    ['java', 'yes', 'int f() { return g(); } int g() { return this.f(); }'],
    ['java', 'no', 'int f(int n) { return f(n, 0); } int f(int n, int sum) { return 0; }'],
    ['java', 'no', 'int f() { return super.f() + Math.f(); } int g() { return g(); }'],
    ['java', 'maybe', 'int f(int n) { return f("" + n); } int f(String s) { return 0; }'],
    ['java', 'yes', 'A next; int f() { return next.f(); }'],
    ['py', 'yes', 'def f(n):\n    def go(k):\n        return go(k - 1)\n    return go(n)'],
    ['py', 'yes', 'f = lambda n: f(n - 1)'],
    ['py', 'no', 'def f(n):\n    # f(n - 1)\n    return "f(n)"\nf(f(1))'],
    ['py', 'maybe', 'class A:\n    def f(self):\n        return self.next.f()'],
    ['js', 'yes', 'const f = function again(n) { return again(n - 1); };'],
    ['js', 'yes', 'function f(xs) { return xs.map(f); }'],
    ['ts', 'yes', 'function f(n: number): boolean { return g(n); } const g = (n: number) => f(n);'],
    ['c', 'yes', 'int g(int); int f(int n) { return g(n); } int g(int n) { return f(n); }'],
    ['c', 'no', 'int f(int); int f(int n) { return n; } int main() { return f(f(1)); }'],
    ['cpp', 'yes', 'namespace n { template <class T> T f(T x) { return n::f<T>(x); } }'],
    ['cpp', 'yes', 'int f(int n) { std::function<int(int)> go = [&](int k) { return go(k); }; return go(n); }'],
    ['cpp', 'yes', 'int f(int n) { auto go = [](auto me, int k) -> int { return me(me, k); }; return go(go, n); }'],
    ['js', 'yes', 'function f(n) { return f.call(null, n - 1); }'],
    ['ts', 'maybe', 'class A { get sum(): number { return new A().sum; } } function f() { return new A().sum; }'],
    ['py', 'yes', 'class A:\n    @property\n    def f(self):\n        return self.f'],
    ['py', 'no', 'class A:\n    @property\n    def f(self):\n        return self._f'],
    ['cpp', 'maybe', 'struct A { int operator()(int n) { return (*this)(n); } }; int f() { return A{}(1); }'],
    ['cpp', 'no', 'int f(int a) { return std::f(a); }'],
  ]));

describe('a global variable', () =>
  table('global', undefined, [
    ['java', 'yes', 'static int n; void f() { n++; }'],
    ['java', 'no', 'static final int N = 1; int n; int f() { return n + N; }'],
    ['java', 'maybe', 'static final List<A> ALL = null; void f() { ALL.add(this); }'],
    ['py', 'yes', 'def f():\n    global n\n    n = 1'],
    ['py', 'yes', 'seen = []\ndef f():\n    seen.append(1)'],
    ['py', 'no', 'RATE = 2\nn = 1\ndef f(n):\n    return n * RATE\nf(n)'],
    ['py', 'maybe', 'rate = 2\ndef f():\n    return rate'],
    ['py', 'maybe', 'SEEN = {}\ndef f():\n    SEEN[1] = 2'],
    ['js', 'yes', 'let n = 0; function f() { n++; }'],
    ['js', 'no', 'const RATES = [1]; function f() { let n; n = RATES[0]; return n; }'],
    ['js', 'maybe', 'function f() { n = 1; }'],
    ['ts', 'maybe', 'const state = { n: 0 }; function f(): void { state.n += 1; }'],
    ['c', 'yes', 'int *all[3]; void f(void) { all[0] = 0; }'],
    ['c', 'no', 'const int N = 1; int g(void); int f(void) { return N + g(); }'],
    ['cpp', 'yes', 'namespace n { int count; } void f() { n::count++; }'],
  ]));

describe('a call', () => {
  table({ call: 'Arrays.sort' }, undefined, [
    ['java', 'yes', 'void f() { java.util.Arrays.sort(xs); }'],
    ['java', 'yes', { a: 'import static java.util.Arrays.*; class A { void f() { sort(xs); } }' }],
    ['java', 'no', 'void f() { Collections.sort(xs); s = "Arrays.sort(xs)"; }'],
  ]);
  table({ call: 'math.sqrt' }, undefined, [
    ['py', 'yes', 'from math import sqrt as root\nroot(2)'],
    ['py', 'yes', 'import math as m\nm.sqrt(2)'],
  ]);
  table({ call: 'sort' }, undefined, [
    ['js', 'yes', 'xs.sort();'],
    ['cpp', 'yes', 'void f() { std::sort(a, b); }'],
    ['c', 'no', 'void f() { qsort(a); /* sort(a); */ }'],
  ]);
  test("a ban spares the student's own function of that name", async () =>
    expect(await status('py', 'def sort(xs):\n    pass\nsort([])', { forbid: [{ call: 'sort' }] })).toBe('passed'));
});

describe('an import', () => {
  table({ import: 'java.util.HashMap' }, undefined, [
    ['java', 'yes', { a: 'import java.util.*; class A { HashMap<A, A> m; }' }],
    ['java', 'no', { a: 'import java.util.*; class A { List<A> m; }' }],
    ['java', 'yes', 'java.util.HashMap<A, A> m;'],
  ]);
  table({ import: 'os' }, undefined, [
    ['py', 'yes', 'from os.path import join'],
    ['py', 'no', 'import ossaudiodev\n# import os'],
    ['js', 'yes', "const { EOL } = require('node:os');"],
    ['ts', 'yes', "import system = require('os');"],
    ['ts', 'yes', "import * as system from 'os';"],
  ]);
  table({ import: 'string.h' }, undefined, [
    ['c', 'yes', '#include <string.h>\n'],
    ['cpp', 'no', '#include <string>\n'],
  ]);
});

describe('a parent class', () => {
  table({ extends: 'Shape' }, 'Square', [
    ['java', 'yes', { a: 'class Box extends Shape {} class Square extends Box {}' }],
    ['java', 'no', { a: 'class Box extends Shape {} class Square {}' }],
    ['py', 'yes', 'class Square(shapes.Shape):\n    pass'],
    ['js', 'yes', 'class Square extends Shape {}'],
    ['cpp', 'yes', 'class Square : public Shape {};'],
  ]);
  table({ implements: 'Comparable' }, undefined, [
    ['java', 'yes', { a: 'class A implements Runnable, Comparable<A> {}' }],
    ['ts', 'yes', 'class A implements Comparable<A> {}'],
  ]);
});

test.each([
  ['java', 'passed', 'private int a; public static final int MAX = 1;'],
  ['java', 'failed', 'private int a; int b;'],
  ['py', 'passed', 'class A:\n    def __init__(self):\n        self._a = self.__b = 1'],
  ['py', 'failed', 'class A:\n    def __init__(self):\n        self.a = 1'],
  ['js', 'passed', 'class A { #a; constructor() { this.#a = 1; } }'],
  ['js', 'review', 'class A { constructor() { this._a = 1; } }'],
  ['ts', 'passed', 'class A { private a = 1; constructor(private b: number) { this.a = b; } }'],
  ['ts', 'failed', 'class A { a = 1; }'],
  ['cpp', 'passed', 'class A { int a; public: int get(); };'],
  ['cpp', 'failed', 'class A { public: int a; };'],
])('private fields in %s are %s: %s', async (extension, expected, source) =>
  expect(await status(extension, source, { require: ['private-fields'] })).toBe(expected),
);

describe('a query', () =>
  table({ query: '(break_statement) @found' }, 'f', [
    ['java', 'yes', 'void f() { for (;;) break; }'],
    ['py', 'no', 'def f():\n    pass\nwhile 1:\n    break'],
  ]));

test('a function that is missing fails even a ban', async () =>
  expect(await status('py', 'def g():\n    pass', { forbid: ['loop'], in: 'f' })).toBe('failed'));

test('nesting of any depth is read', async () =>
  expect(await status('js', `${'['.repeat(20_000)}${']'.repeat(20_000)}`, { forbid: ['loop', 'global'] })).toBe(
    'passed',
  ));
