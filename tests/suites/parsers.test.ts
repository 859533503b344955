import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cellAt } from '../../harness/core/cells.ts';
import { sourceTextOf } from '../../harness/core/notebook.ts';
import { declarationsIn, withoutDeclarations } from '../../harness/languages/c/test-source.ts';
import { readJUnitXml } from '../../harness/languages/reported/report.ts';
import { notebookOf } from '../support/notebook.ts';

const SEEDED = { seed: 24, numRuns: 200 };
const textOf = (cells) => sourceTextOf({ path: 'a.ipynb', bytes: Buffer.from(notebookOf(cells)) });

test.each([
  ['%matplotlib inline', '# %matplotlib inline'],
  ['if x:\n    !ls', 'if x:\n    pass  # !ls'],
  ['%time total = add(1)', 'total = add(1)'],
  ['files = !ls\nlen?', '# files = !ls\n# len?'],
  ['%%bash\nls', '# %%bash\n# ls'],
  ['%%capture\nrun()', '# %%capture\nrun()'],
])('the magic in %j becomes %j', (cell, code) => expect(textOf([cell])).toBe(`# %% cell 1\n${code}\n`));

test('code that only looks like a magic is left alone, and every line knows its cell', () => {
  const code = fc.constantFrom(
    'x = (a\n  % b)',
    's = """\n%d items\n!\n"""',
    'y = a \\\n  % b',
    'z = "(" # [',
    'if a != b: pass',
    'w = a if b else c %d',
    'cd = ls * 2',
    `t = ${"'".repeat(3)}it's\n?${"'".repeat(3)}`,
  );
  const cell = fc.array(code, { minLength: 1, maxLength: 4 }).map((lines) => lines.join('\n'));
  const holds = (cells) => {
    const text = textOf(cells.map((each) => `${each}\n%who`));
    expect(text).toBe(cells.map((each, at) => `# %% cell ${at + 1}\n${each}\n# %who\n`).join(''));
    const last = { number: cells.length, line: cells.at(-1).split('\n').length + 1 };
    expect(cellAt('a.ipynb', text, text.split('\n').length - 1)).toEqual(last);
  };
  fc.assert(fc.property(fc.array(cell, { minLength: 1, maxLength: 4 }), holds), SEEDED);
});

test('a C++ test is cut out whole, whatever is in it, and no line moves', () => {
  const body = fc.array(
    fc.constantFrom(
      'f("}");',
      "g('{');",
      '// }\n',
      '/* { */',
      'if (a) { b(); }\n',
      'h(R"(")})");',
      "int n = 1'000;",
      '\n#if 1\n#endif\n',
    ),
    { maxLength: 5 },
  );
  const holds = (bodies, isNested) => {
    const tests = bodies
      .map((parts, at) => `TEST_CASE("${at} {") { kept${at}(); ${parts.join(' ')} }\n`)
      .join('struct S { int a; };\n');
    const text = isNested ? `#include <a>\nnamespace n {\n${tests}}\n` : tests;
    const found = declarationsIn(text).filter(({ isTest }) => isTest);
    expect(found).toHaveLength(bodies.length);
    const cut = withoutDeclarations(text, new Map([[found[0], 0]]));
    expect(cut.split('\n')).toHaveLength(text.split('\n').length);
    expect(cut.match(/kept\d/g) ?? []).toEqual(bodies.map((_, at) => `kept${at}`).slice(1));
    expect(declarationsIn(cut).filter(({ isTest }) => isTest)).toHaveLength(bodies.length);
  };
  fc.assert(fc.property(fc.array(body, { minLength: 1, maxLength: 4 }), fc.boolean(), holds), SEEDED);
});

test("a report gives each test's name and outcome, whatever a program printed into it", () => {
  const escaped = (text) => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const status = fc.constantFrom('passed', 'failed', 'skipped');
  const one = fc.record({ name: fc.string({ minLength: 1 }), status, printed: fc.string({ unit: 'binary-ascii' }) });
  const holds = (tests) => {
    const inside = { passed: '', failed: '<failure message="no"/>', skipped: '<skipped/>' };
    const cases = tests.map(
      ({ name, status, printed }) =>
        `<testcase name="${escaped(name)}">${inside[status]}<system-out>${escaped(printed)}&#27;</system-out></testcase>`,
    );
    const xml = `<testsuites><testsuite>${cases.join('')}</testsuite></testsuites>`;
    expect(readJUnitXml(xml).tests.map(({ path, status }) => [path[0], status])).toEqual(
      tests.map(({ name, status }) => [name, status]),
    );
    expect(() => readJUnitXml(xml.slice(0, -5))).toThrow();
  };
  fc.assert(fc.property(fc.array(one, { maxLength: 5 }), holds), SEEDED);
});
