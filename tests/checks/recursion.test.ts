import { expect, test } from 'vitest';
import { judgeDemands } from '../../harness/checks/source/demands.ts';
import { languageOfFile } from '../../harness/languages/registry.ts';
import { Code } from '../../harness/syntax/code.ts';

const VERDICTS = { yes: ['passed', 'failed'], no: ['failed', 'passed'], maybe: ['review', 'review'] };

async function verdicts(extension, source, construct, scope = 'f') {
  const text = extension === 'java' ? `class A { ${source} }` : source;
  const code = await Code.read(languageOfFile(`a.${extension}`).grammar, [{ path: `a.${extension}`, text }]);
  expect(code.hasErrors).toBe(false);
  return ['require', 'forbid'].map(
    (key) => judgeDemands(code, { require: [], forbid: [], [key]: [construct], in: scope }).status,
  );
}

test.each([
  ['js', 'yes', 'exports.f = function (n) { return n < 1 ? [] : [...exports.f(n - 1), n]; };'],
  ['js', 'yes', 'exports.f = (n) => module.exports.f(n - 1);'],
  ['js', 'yes', 'module.exports.f = function (n) { return this.f(n - 1); };'],
  ['js', 'yes', 'module.exports = { f(n) { return module.exports.f(n - 1); } };'],
  ['js', 'yes', 'module.exports = { f: function (n) { return this.f(n - 1); } };'],
  ['js', 'yes', 'function f(n) { return module.exports.f(n - 1); }\nmodule.exports = { f };'],
  ['js', 'yes', 'exports.f = (n) => exports.g(n); exports.g = (n) => exports.f(n - 1);'],
  ['js', 'yes', 'const Steps = { f: (n) => Steps.f(n - 1) };'],
  ['js', 'yes', 'const lib = {}; lib.f = (n) => lib.f(n - 1);'],
  ['js', 'yes', 'function Tree() {} Tree.prototype.f = function (n) { return this.f(n - 1); };'],
  ['js', 'yes', 'function f(n) { return globalThis.f(n - 1); }'],
  ['js', 'yes', 'exports.f = (n) => exports.f.call(null, n - 1);'],
  ['js', 'yes', "import * as self from './a.js'; export function f(n) { return self.f(n - 1); }"],
  ['js', 'yes', "exports['f'] = function (n) { return exports.f(n - 1); };"],
  ['js', 'yes', "module.exports = { 'f': (n) => module.exports.f(n - 1) };"],
  ['js', 'yes', 'class A { static f = (n) => A.f(n - 1); }'],
  ['js', 'yes', 'exports = module.exports = { f: (n) => exports.f(n - 1) };'],
  ['js', 'maybe', 'const self = exports; self.f = (n) => { const go = self.f; return go(n - 1); };'],
  ['js', 'maybe', 'exports.f = (n) => (0, exports.f)(n - 1);'],
  ['js', 'maybe', 'const Lib = Object.freeze({ f: (n) => Lib.f(n - 1) });'],
  ['js', 'maybe', 'function f(n) { return Lib.f(n - 1); } const Lib = { f };'],
  ['py', 'maybe', 'def f(n, again=None):\n    return (again or f)(n - 1)'],
  ['py', 'maybe', 'def f(n):\n    return Box.go(n - 1)\nclass Box:\n    go = staticmethod(f)'],
  ['ts', 'yes', 'namespace Steps { export function f(n: number): number { return Steps.f(n - 1); } }'],
  ['js', 'maybe', 'function Tree() {} Tree.prototype.f = function () { return this.left.f(); };'],
  ['js', 'maybe', 'const again = f; function f(n) { return again(n - 1); }'],
  ['js', 'maybe', 'const me = module.exports; exports.f = (n) => me.f(n - 1);'],
  ['js', 'maybe', 'exports.f = (n) => { const { f: again } = exports; return again(n - 1); };'],
  ['js', 'maybe', "exports.f = (n) => exports['f'](n - 1);"],
  ['js', 'maybe', 'exports.f = (xs) => xs.map(exports.f);'],
  ['js', 'maybe', 'class A { f(xs) { return xs.map(this.f); } }'],
  ['js', 'maybe', 'function f(n) { return arguments.callee(n - 1); }'],
  ['js', 'maybe', "exports.f = (n) => require('./a').f(n - 1);"],
  ['js', 'maybe', 'const go = (exports.f = function (n) { return go(n - 1); });'],
  ['js', 'maybe', 'const f = memo(function (n) { return f(n - 1); });'],
  ['js', 'maybe', 'function f(n) { const go = memo((k) => go(k - 1)); return go(n); }'],
  ['js', 'maybe', 'function climb(n) { return climb(n - 1); } module.exports = { f: climb };'],
  ['js', 'maybe', 'const table = { next: f }; function f(n) { return table.next(n - 1); }'],
  ['js', 'no', "function f(s) { return s.split('').f().join(''); }\nmodule.exports = { f };"],
  ['js', 'no', 'exports.f = (xs, visit) => xs.map((x) => visit(x)); exports.g = () => exports.f([], console.log);'],
  ['js', 'no', 'exports.f = (a, b) => Math.f(a, b);'],
  ['js', 'no', "exports.f = (xs) => { console.log('f', xs.f); return exports.g(xs); }; exports.g = () => 1;"],
  ['js', 'no', 'class A { f(xs) { const kept = this.items; return kept.filter((x) => xs.includes(x)); } }'],
  ['js', 'no', 'function f(xs) { let ys = xs; ys = ys.map((x) => ys.indexOf(x)); return ys; }'],
  ['js', 'no', "const ask = require('prompt-sync')(); function f() { return ask('Name? '); } f();"],
  ['js', 'no', "function f(s) { return s.split(' ').map((word) => word.split('').join('-')); }"],
  ['py', 'no', 'def f(item):\n    return vars(item)'],
  ['py', 'yes', 'class A:\n    @staticmethod\n    def f(n):\n        return A.f(n - 1)'],
  ['py', 'yes', 'import a\ndef f(n):\n    return a.f(n - 1)'],
  ['py', 'maybe', 'def f(n):\n    return again(n - 1)\nagain = f'],
  ['py', 'maybe', "def f(n):\n    return globals()['f'](n - 1)"],
  ['py', 'maybe', 'import sys\ndef f(n):\n    return sys.modules[__name__].f(n - 1)'],
  ['py', 'maybe', "class A:\n    def f(self, n):\n        return getattr(self, 'f')(n - 1)"],
  ['py', 'maybe', 'class A:\n    def f(self, xs):\n        return list(map(self.f, xs))'],
  ['py', 'maybe', 'class A:\n    def f(self, n):\n        again = self.f\n        return again(n - 1)'],
  ['py', 'maybe', "def f(n):\n    return RULES['list'](n)\nRULES = {'list': f}"],
  ['py', 'maybe', 'def go(me, n):\n    return me(me, n - 1)\ndef f(n):\n    return go(go, n)'],
  ['py', 'maybe', 'def f(n):\n    return fast(n - 1)\nfast = lru_cache(None)(f)'],
  ['py', 'no', 'def f(xs):\n    xs.f()\n    return xs\nprint(f([2, 1]))'],
  [
    'py',
    'no',
    'def f(xs):\n    f = 0\n    for x in xs:\n        f += x\n    print(f)\n    return f\nt = f([1])\nprint(t)',
  ],
  ['py', 'no', "def add():\n    pass\ndef f():\n    {'a': add}[input()]()\nf()"],
  ['py', 'no', 'def f():\n    n = eval(input("f of? "))\n    return n'],
  ['py', 'no', 'def f(item):\n    return len(item)\nbest = max(words, key=f)\nprint(f(best))'],
  [
    'java',
    'no',
    'int f(String s) { return s.length(); } void g() { var ys = xs.filter(x -> f(x) > 1); f(ys.get(0)); }',
  ],
  ['java', 'yes', 'static int f(int n) { return A.f(n - 1); }'],
  ['java', 'maybe', 'int f(int n) { return new A().f(n - 1); }'],
  ['java', 'maybe', 'static IntUnaryOperator go = A::f; static int f(int n) { return go.applyAsInt(n - 1); }'],
  [
    'java',
    'maybe',
    'static IntUnaryOperator go; static int f(int n) { go = k -> go.applyAsInt(k - 1); return go.applyAsInt(n); }',
  ],
  ['java', 'maybe', 'int f(int n) throws Exception { return (int) A.class.getMethod("f").invoke(this, n - 1); }'],
  ['java', 'no', 'int f; int f() { List<Integer> xs = List.of(f, this.f); return xs.size(); }'],
  ['java', 'no', 'List<A> f(List<A> xs) { xs = xs.stream().filter(x -> x.ok()).toList(); return xs.subList(0, 1); }'],
  ['c', 'maybe', 'int f(int); int (*again)(int) = f; int f(int n) { return (*again)(n - 1); }'],
  ['c', 'maybe', 'int f(int n) { int (*again)(int) = &f; return again(n - 1); }'],
  ['c', 'maybe', 'int f(int); struct Ops ops = { f }; int f(int n) { return ops.step(n - 1); }'],
  ['c', 'maybe', 'int f(int n) { return (f)(n - 1); }'],
  ['c', 'no', 'int f(int n) { int f = n; printf("%d", f); return f; }'],
  ['cpp', 'yes', 'struct A { int f(int n) { return this->f(n - 1); } };'],
  ['cpp', 'yes', 'int f(int n) { return ::f(n - 1); }'],
])('recursion in %s, %s: %j', async (extension, answer, source) => {
  expect(await verdicts(extension, source, 'recursion')).toEqual(VERDICTS[answer]);
});

test.each([
  ['js', 'yes', 'exports.f = () => exports.g(); exports.g = () => { for (;;) {} };'],
  ['js', 'maybe', 'const run = g; function f() { run(); } function g() { for (;;) {} }'],
  ['py', 'maybe', 'def g():\n    while 1: pass\nSTEPS = [g]\ndef f():\n    STEPS[0]()'],
  ['py', 'no', 'def g():\n    while 1: pass\nSTEPS = [g]\ndef f():\n    print(1)'],
])('a loop in a helper that is reached in the same ways, in %s, %s: %j', async (extension, answer, source) => {
  expect(await verdicts(extension, source, 'loop')).toEqual(VERDICTS[answer]);
});

test('a variable that holds only data is no function', async () => {
  expect(await verdicts('py', 'f = 3', 'recursion')).toEqual(['failed', 'failed']);
});
