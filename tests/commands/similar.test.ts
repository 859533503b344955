import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import axe from 'axe-core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { languageOfFile } from '../../harness/languages/registry.ts';
import { compareClass } from '../../harness/similarity/compare.ts';
import { wholeStatements } from '../../harness/similarity/statements.ts';
import { strandsOf } from '../../harness/similarity/tokens.ts';
import { expectText, startBrowser, visit } from '../html/visit.ts';
import { FULL, grade, gradeJson, ROOT } from '../support/cli.ts';
import { labOf, submissionOf } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';
import { edited, renamed, UNUSUAL_ANSWER, usualAnswer, usualAnswers } from './similar-programs.ts';

// All these programs were written for the tests.
const honest = (n) => `def total(xs):\n    return sum(xs) + ${n}\nprint("Total ${n}", total([${n}, ${n + 500}]))\n`;
const ODD =
  'def total(xs):\n    acc = 0.0\n    while xs:\n        acc -= -xs.pop()\n    return acc\nprint("<b>Totl</b>", total([9]))\n';
const CLASS = Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`honest${n}/lab.py`, honest(n)]));
const lab = (more = '', files = {}) => labOf('python', `${more}\nchecks: [{ id: a, points: 1, manual: Look }]`, files);
const C_LAB = () => labOf('c', 'checks: [{ id: a, points: 1, manual: Look }]');
const C_CLASS = Object.fromEntries(usualAnswers(12).map((source, at) => [`usual${at}/lab.c`, source]));
const idsIn = (clusters) => clusters.map(({ members }) => members.map(({ id }) => Number(id)));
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
  const { pairs } = await compare('py', [
    ...[1, 2, 3, 4, 5, 6].map((n) => `${common}x = ${n}`),
    'y = 86399 // 7\nimport os\nos.nice(1)',
    'z = 86399 // 7\nassert z',
  ]);
  expect(pairs[0]).toMatchObject({ a: { id: '6' }, b: { id: '7' } });
});

describe('what is flagged', () => {
  test.each([12, 40, 300])('among %i short answers, one shared habit is not', async (size) => {
    const habit = [usualAnswer(0, '%i'), usualAnswer(12, '%i')].map((source, at) => (at ? edited(source) : source));
    const { pairs, clusters, flagged, tooShort } = await compare('c', [...habit, ...usualAnswers(size)]);
    expect(pairs.find(({ a, b }) => a.id === '0' && b.id === '1').finding).toMatch(/^too-/);
    expect([clusters, flagged]).toEqual([[], []]);
    expect(tooShort.length).toBeGreaterThan(size);
  });

  test('nor is the usual answer with other names', async () => {
    const { pairs, clusters } = await compare('c', [
      usualAnswer(1),
      renamed(usualAnswer(1)),
      ...usualAnswers(12).slice(2),
    ]);
    expect(pairs[0]).toMatchObject({ a: { id: '0' }, b: { id: '1' }, finding: 'too-short' });
    expect(clusters).toEqual([]);
  });

  test('nor one choice that is made many times', async () => {
    const lines = [...'ABCDEFGH'].map((letter) => `puts("The lowest of the numbers is in box ${letter}");`).join('\n');
    const sources = [0, 1].map((variant) => usualAnswer(variant).replace('return', `${lines}\nreturn`));
    const { pairs, clusters } = await compare('c', [...sources, ...usualAnswers(30)]);
    expect(pairs.find(({ a, b }) => a.id === '0' && b.id === '1').similarity).toBeGreaterThan(0.9);
    expect(clusters).toEqual([]);
  });

  test.each([8, 40, 300])('among %i, an edited copy of an unusual answer is', async (size) => {
    const { clusters, flagged, tooShort } = await compare('c', [
      UNUSUAL_ANSWER,
      edited(UNUSUAL_ANSWER),
      ...usualAnswers(size),
    ]);
    expect(idsIn(clusters)).toEqual([[0, 1]]);
    expect(flagged).toMatchObject([{ finding: 'rare-code' }]);
    expect(flagged[0].quotes).toContainEqual({ code: 'printf("<b>%ld</b> is lowset\\n", *heap);', others: 0 });
    expect(tooShort.map(({ id }) => id)).not.toContain('0');
  });

  test('so is a ring of five', async () => {
    const ring = [1, 2, 3, 4, 5].map((n) => UNUSUAL_ANSWER.replace('return 0', `return ${n}`));
    expect(idsIn((await compare('c', [...ring, ...usualAnswers(35)])).clusters)).toEqual([[0, 1, 2, 3, 4]]);
  });

  test('so is a short program with an oddity, if nothing but its names is changed', async () => {
    const source = usualAnswer(1).replace('is lowest', 'is teh lowest');
    const { flagged } = await compare('c', [source, renamed(source), ...usualAnswers(20)]);
    expect(flagged).toMatchObject([{ a: { id: '0' }, b: { id: '1' }, finding: 'renamed' }]);
  });

  test('among our long samples, only a copy is, even where the two are all the class', async () => {
    const folder = join(ROOT, 'fixtures/hilow-sevens/correct');
    const sources = readdirSync(folder).map((name) => readFileSync(join(folder, name, 'HiLowSevens.java'), 'utf8'));
    const original = readFileSync(join(ROOT, 'fixtures/dice-game/correct/terse/DiceGameWdh094.java'), 'utf8');
    const pair = [original, original.replaceAll('DiceGameWdh094', 'Mine')];
    const { clusters, tooShort } = await compare('java', [...pair, ...sources]);
    expect([idsIn(clusters), tooShort]).toEqual([[[0, 1]], []]);
    expect(idsIn((await compare('java', pair)).clusters)).toEqual([[0, 1]]);
  });

  test('a language that few chose is not rare code', async () => {
    const python =
      'def main():\n  a = int(input())\n  b = [a]\n  for c in b:\n    a = min(a, c)\n  print(a)\nif __name__ == "__main__":\n  main()\n';
    const files = [
      { 'a.py': python },
      { 'a.py': `${python}exit(0)` },
      ...usualAnswers(30).map((text) => ({ 'a.c': text })),
    ];
    const authors = files.map((own, at) => ({ id: `${at}`, name: `${at}`, load: async () => submissionOf(own) }));
    const languages = ['a.py', 'a.c'].map(languageOfFile);
    expect((await compareClass(authors, { languages, starter: [], provided: [] })).clusters).toEqual([]);
  });
});

test.each([
  [
    'c',
    'int f(int a) { for (int i = 0; i < a; i++) { if (a) g(i); else a--; } }',
    ['int f(int a)', 'for (int i = 0; i < a; i++)', 'if (a)', 'g(i);', 'a--;'],
  ],
  ['cpp', 'void f() { for (auto x : xs) { cout << x; } }', ['void f()', 'for (auto x : xs)', 'cout << x;']],
  [
    'java',
    'class A { void f() { do { g(1); } while (x > 2); switch (x) { case 1: g(2); } } }',
    ['class A', 'void f()', 'g(1);', 'while (x > 2);', 'switch (x)', 'case 1', 'g(2);'],
  ],
  [
    'py',
    'def f(a):\n  if a:\n    return [x for x in a if x]\n  elif a > 1: g(a)',
    ['def f(a):', 'if a:', 'return [x for x in a if x]', 'elif a > 1:', 'g(a)'],
  ],
  ['js', 'const b = xs.map((x) => x + 1)\nwhile (b) { g(b) }', ['const b = xs.map((x) => x + 1)', 'while (b)', 'g(b)']],
  ['rb', 'a = 1\n  puts(a)\n', ['a = 1', 'puts(a)']],
])('in %s, statements are whole', async (extension, text, expected) => {
  const path = `a.${extension}`;
  const statements = wholeStatements(await strandsOf(languageOfFile(path)?.grammar, [{ path, text }]));
  expect(statements.map(({ start, end }) => text.slice(start, end))).toEqual(expected);
});

test('for any texts, each pair is listed once, in order, and passages lie in order in their file', async () => {
  const source = fc
    .array(fc.constantFrom('def f', '(', ')', ':', '\n', ' ', 'x', '=', '1', '"s"', '"', '#', 'é', 'print'), {
      maxLength: 40,
    })
    .map((parts) => parts.join(''));
  const holds = async (sources) => {
    const { pairs, flagged, unflagged } = await compare('py', sources);
    const figures = pairs.map(({ similarity }) => similarity);
    expect(new Set(pairs.map(({ a, b }) => [a.id, b.id].sort().join())).size).toBe(
      (sources.length * (sources.length - 1)) / 2,
    );
    expect([1, ...figures, 0].toSorted((a, b) => b - a)).toEqual([1, ...figures, 0]);
    for (const { text, passages } of [...flagged, ...unflagged].flatMap(({ files }) => files.flat())) {
      const edges = [0, ...passages.flatMap(({ start, end }) => [start, end]), text.length];
      expect(edges.toSorted((a, b) => a - b)).toEqual(edges);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(source, { minLength: 1, maxLength: 5 }), holds), { seed: 1, numRuns: 150 });
});

test('in a large class, one big cluster does not hide another pair', async () => {
  const { pairs, clusters, flagged } = await compare('c', [
    ...Array(110).fill(usualAnswer(1)),
    UNUSUAL_ANSWER,
    edited(UNUSUAL_ANSWER),
  ]);
  expect(clusters.map(({ members }) => members.length)).toEqual([110, 2]);
  expect(pairs.length).toBeLessThanOrEqual(112 * 10);
  expect(flagged.at(-1)).toMatchObject({ a: { id: '110' }, b: { id: '111' } });
});

describe('grade similar', () => {
  test('lists every pair, with unreadable work at 0 and named in a warning', async () => {
    const work = folderOf({ ...CLASS, 'a/lab.py': ODD, 'b/lab.py': ODD.replaceAll('acc', 'sofar'), 'c.zip': 'no zip' });
    const { format, pairs, clusters, warnings } = await gradeJson(['similar', work, '-a', lab()]);
    expect([format, pairs.length, pairs[0], clusters]).toEqual([
      1,
      28,
      { a: 'a', b: 'b', similarity: 1, flagged: false, finding: 'too-short' },
      [],
    ]);
    expect(pairs.filter(({ a, b }) => [a, b].includes('c')).map(({ similarity }) => similarity)).toEqual(
      Array(7).fill(0),
    );
    expect(warnings).toEqual([expect.stringMatching(/^c was not compared: .*c\.zip/)]);
  });

  test('says that programs are too short to tell, and names nobody in its text', async () => {
    const command = ['similar', folderOf(C_CLASS), '-a', C_LAB()];
    const { stdout } = await grade(command);
    expect(stdout).toMatch(/No two share enough rare code to be flagged\.\nThe programs are too short to tell/);
    expect(stdout).not.toContain('usual');
    expect((await grade([...command, '--format', 'html'])).stdout).toContain('too short to tell');
    expect((await gradeJson(command)).tooShort).toHaveLength(12);
  });

  test('quotes the evidence for a flagged pair', async () => {
    const work = folderOf({ ...C_CLASS, 'a/lab.c': UNUSUAL_ANSWER, 'b/lab.c': edited(UNUSUAL_ANSWER) });
    const { stdout } = await grade(['similar', work, '-a', C_LAB()]);
    expect(stdout).toContain('  unsigned left = sizeof heap / sizeof *heap;  (in no other submission)\n');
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
    expect(stdout).not.toMatch(/<(script|link|a|b)\b/);
  });
});

test('a class report warns of identical work and shows it side by side, and no student is told', FULL, async () => {
  const [work, out] = [
    folderOf({ ...CLASS, 'a/lab.py': ODD, 'b/lab.py': ODD, 'c/lab.py': ODD.replaceAll('\n', '\r\n') }),
    folderOf({}),
  ];
  const { stdout } = await grade(['class', work, '-a', lab(), '--out', out]);
  expect(stdout).toContain('the same source, but for spacing: a; b; c. Programs this short can be the same by chance.');
  for (const folder of ['feedback', 'results']) {
    const texts = readdirSync(join(out, folder)).map((name) => readFileSync(join(out, folder, name), 'utf8'));
    expect(texts.join('')).not.toMatch(/similar|same source|alike/i);
  }
  const page = await visit(await startBrowser(), out, 'index.html');
  await page.click('nav >> text=Similarity');
  await expectText(page, '#caveat', /Short honest programs can look alike/);
  await expectText(page, '.clusters', /100% a; b; c/);
  const sides = await page.locator('.alike [open] .side').all();
  const [left, right] = await Promise.all(sides.map((side) => side.boundingBox()));
  expect([left.y, left.x + left.width <= right.x]).toEqual([right.y, true]);
  expect(await sides[1].locator('mark.rare').allInnerTexts()).toContainEqual(expect.stringContaining('<b>Totl</b>'));
});

test('the page quotes code, links to the students of this term, and is accessible', FULL, async () => {
  const work = folderOf({ ...C_CLASS, 'Doe, Jane/lab.c': UNUSUAL_ANSWER, 'Roe, Ann/lab.c': edited(UNUSUAL_ANSWER) });
  const before = join(folderOf({ 'spring/old/lab.c': renamed(UNUSUAL_ANSWER) }), 'spring');
  const out = folderOf({});
  const { stdout } = await grade(['class', work, '-a', C_LAB(), '--out', out, '--earlier', before]);
  expect(stdout).toContain('much alike, in 1 cluster');
  const page = await visit(await startBrowser(), out, 'similar.html');
  await expectText(page, '.clusters', /Doe, Jane; Roe, Ann; old \(in spring\)/);
  expect(await page.locator('.clusters a').allInnerTexts()).toEqual(['Doe, Jane', 'Roe, Ann']);
  expect(await page.locator('.quotes code').allInnerTexts()).toContain('fputs("Three numbers: ", stdout);');
  expect(await page.locator('main').innerText()).not.toContain('`');
  expect(await page.locator('#unflagged .badge').count()).toBe(0);
  await page.evaluate(`for (const each of document.querySelectorAll('details')) each.open = true; ${axe.source}`);
  for (const [colorScheme, width] of [
    ['light', 1280],
    ['dark', 420],
  ] as const) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    expect(await page.evaluate(`axe.run('main').then(({ violations }) => violations.map(({ id }) => id))`)).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
  }
  await page.click('.clusters >> text=Roe, Ann');
  await expectText(page, 'h1', /Roe, Ann/);
});
