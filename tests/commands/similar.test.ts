import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageOfFile } from '../../harness/languages/registry.ts';
import { compareClass } from '../../harness/similarity/compare.ts';
import { expectText, startBrowser, visit } from '../html/visit.ts';
import { FULL, grade, gradeJson } from '../support/cli.ts';
import { labOf, submissionOf } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

// All these programs were written for the tests.
const honest = (n) => `def total(xs):\n    return sum(xs) + ${n}\nprint("Total ${n}", total([${n}, ${n + 500}]))\n`;
const ODD =
  'def total(xs):\n    acc = 0.0\n    while xs:\n        acc -= -xs.pop()\n    return acc\nprint("<b>Totl</b>", total([9]))\n';
const CLASS = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`honest${n}/lab.py`, honest(n)]));
const lab = (more = '', files = {}) => labOf('python', `${more}\nchecks: [{ id: a, points: 1, manual: Look }]`, files);
const pairsOf = async (files, assignment = lab(), ...more) =>
  (await gradeJson(['similar', folderOf(files), '-a', assignment, ...more])).pairs;

function compare(extension, sources) {
  const authors = sources.map((source, at) => ({
    id: `${at}`,
    name: `${at}`,
    load: async () => submissionOf({ [`f${at}.${extension}`]: source }),
  }));
  return compareClass(authors, { languages: [languageOfFile(`a.${extension}`)], starter: [], provided: [] });
}

test.each([
  [
    'java',
    'class A { int f(int a) { return a % 7; } void g() { int b = f(3) << 2; } }',
    'import java.util.*;\nclass Z {\n// new\nvoid y()\n{ int k=x(3)<<2; }\nint x(int m) {return (m%7);} }',
    'class B { char c; }',
  ],
  [
    'py',
    'def f(a):\n    return a % 7\ndef g():\n    b = f(3) << 2\n    print("hi")',
    'def y():\n  """New."""\n  k=x(3)<<2 # new\n  print(\'hi\')\ndef x(m): return m%7',
    'pass',
  ],
  [
    'js',
    'function f(a) { return a % 7; } function g() { let b = f(3) << 2; }',
    '/* new */ function y() {\nlet k = x(3)<<2\n}\nfunction x(m) { return m%7 }',
    'throw null',
  ],
  [
    'ts',
    'function f(a: number) { return a % 7; } function g() { let b = f(3); }',
    'function y() { let k = x(3) } // new\nfunction x(m:number) { return m%7 }',
    'throw null',
  ],
  [
    'c',
    'int f(int a) { return a % 7; } void g() { int b = f(3) << 2; }',
    '#include <stdio.h>\nvoid y() { int k = x(3)<<2; }\nint x(int m) { /* new */ return m%7; }',
    'char c;',
  ],
  [
    'cpp',
    'struct A { int f(int a) { return a % 7; } void g() { f(3); } };',
    'struct Z {\nvoid y() { x(3); }\nint x(int m) { return m%7; }\n};',
    'char c;',
  ],
])('in %s, names, layout, comments and the order of methods hide nothing', async (extension, ...sources) => {
  const { pairs, identical } = await compare(extension, sources);
  expect(pairs[0]).toMatchObject({ a: { id: '0' }, b: { id: '1' }, similarity: 1 });
  expect(pairs[1].similarity).toBeLessThan(0.1);
  expect(identical).toEqual([]);
});

test('one shared oddity outweighs much that the whole class shares', async () => {
  const common = 'for i in range(10):\n    print("Row", i * i)\n';
  const { pairs, shown } = await compare('py', [
    ...[1, 2, 3, 4, 5, 6].map((n) => `${common}x = ${n}`),
    'y = 86399 // 7\nimport os\nos.nice(1)',
    'z = 86399 // 7\nassert z',
  ]);
  expect(pairs[0]).toMatchObject({ a: { id: '6' }, b: { id: '7' } });
  expect(shown[0].sentence).toMatch(/in no other submission: `.*86399 \/\/ 7`\.$/);
});

test('for any texts, each pair is listed once, in order, and passages lie in order in their file', async () => {
  const source = fc
    .array(fc.constantFrom('def f', '(', ')', ':', '\n', ' ', 'x', '=', '1', '"s"', '"', '#', 'é', 'print'), {
      maxLength: 40,
    })
    .map((parts) => parts.join(''));
  const holds = async (sources) => {
    const { pairs, shown } = await compare('py', sources);
    const figures = pairs.map(({ similarity }) => similarity);
    expect(new Set(pairs.map(({ a, b }) => [a.id, b.id].sort().join())).size).toBe(
      (sources.length * (sources.length - 1)) / 2,
    );
    expect([1, ...figures, 0].toSorted((a, b) => b - a)).toEqual([1, ...figures, 0]);
    for (const { text, passages } of shown.flatMap(({ files }) => files.flat())) {
      const edges = [0, ...passages.flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges.toSorted((a, b) => a - b)).toEqual(edges);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(source, { minLength: 1, maxLength: 5 }), holds), { seed: 1, numRuns: 150 });
});

test('in a large class, one big cluster does not hide another pair', async () => {
  const { pairs, clusters, shown } = await compare('py', [...Array(110).fill(honest(1)), ODD, `${ODD}print(2)`]);
  expect(clusters.map(({ members }) => members.length)).toEqual([110, 2]);
  expect(pairs.length).toBeLessThanOrEqual(112 * 10);
  expect(shown.at(-1)).toMatchObject({ a: { id: '110' }, b: { id: '111' } });
});

describe('grade similar', () => {
  test('lists every pair, with unreadable work at 0 and named in a warning', async () => {
    const work = folderOf({ ...CLASS, 'a/lab.py': ODD, 'b/lab.py': ODD.replaceAll('acc', 'sofar'), 'c.zip': 'no zip' });
    const { format, pairs, clusters, warnings } = await gradeJson(['similar', work, '-a', lab()]);
    expect([format, pairs.length, pairs[0], clusters]).toEqual([
      1,
      28,
      { a: 'a', b: 'b', similarity: 1 },
      [['a', 'b']],
    ]);
    expect(pairs.filter(({ a, b }) => [a, b].includes('c')).map(({ similarity }) => similarity)).toEqual(
      Array(7).fill(0),
    );
    expect(warnings).toEqual([expect.stringMatching(/^c was not compared: .*c\.zip/)]);
  });

  test.each([
    ['starter', 'starter: given.py', { 'a/lab.py': ODD, 'b/lab.py': ODD }],
    [
      'provided',
      'provided: [given.py]',
      { 'a/lab.py': ODD, 'b/lab.py': ODD, 'a/given.py': 'x = 8 ** 8', 'b/given.py': 'x = 8 ** 8' },
    ],
  ])('%s code counts for nothing', async (_, yaml, files) => {
    const pairs = await pairsOf({ ...CLASS, ...files }, lab(yaml, { 'given.py': ODD }));
    expect(pairs.find(({ a, b }) => a === 'a' && b === 'b').similarity).toBe(0);
  });

  test('compares the class with an earlier term, and not that term with itself', async () => {
    const before = join(folderOf({ 'spring/a/lab.py': ODD, 'spring/b/lab.py': ODD }), 'spring');
    const pairs = await pairsOf({ ...CLASS, 'a/lab.py': ODD }, lab(), '--earlier', before);
    expect(pairs.filter(({ similarity }) => similarity > 0.5).map(({ a, b }) => `${a} ${b}`)).toEqual([
      'a spring/a',
      'a spring/b',
    ]);
  });

  test('prints a page that needs no other file', async () => {
    const { stdout } = await grade([
      'similar',
      folderOf({ ...CLASS, 'a/lab.py': ODD, 'b/lab.py': ODD }),
      '-a',
      lab(),
      '--format',
      'html',
    ]);
    expect(stdout).toContain('<mark class="rare">');
    expect(stdout).not.toMatch(/<(script|link|b)\b/);
  });
});

test('a class report warns of identical work and shows it side by side, and no student is told', FULL, async () => {
  const [work, out] = [
    folderOf({ ...CLASS, 'a/lab.py': ODD, 'b/lab.py': ODD, 'c/lab.py': ODD.replaceAll('\n', '\r\n') }),
    folderOf({}),
  ];
  const { stdout } = await grade(['class', work, '-a', lab(), '--out', out]);
  expect(stdout).toContain('the same source, but for spacing: a; b; c.');
  for (const folder of ['feedback', 'results']) {
    const texts = readdirSync(join(out, folder)).map((name) => readFileSync(join(out, folder, name), 'utf8'));
    expect(texts.join('')).not.toMatch(/similar|same source|alike/i);
  }
  const page = await visit(await startBrowser(), out, 'index.html');
  await page.click('nav >> text=Similarity');
  await expectText(page, '#caveat', /Short honest programs can look alike/);
  await expectText(page, '.clusters', /100% a; b; c/);
  const sides = await page.locator('.alike[open] .side').all();
  const [left, right] = await Promise.all(sides.map((side) => side.boundingBox()));
  expect([left.y, left.x + left.width <= right.x]).toEqual([right.y, true]);
  expect(await sides[1].locator('mark.rare').allInnerTexts()).toContainEqual(expect.stringContaining('<b>Totl</b>'));
});
