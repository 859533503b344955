import { delimiter, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { FULL, ROOT } from '../support/cli.ts';
import { graderFor, labOf, sandboxedRunner } from '../support/grading.ts';

vi.stubEnv('PATH', [process.env.PATH, join(ROOT, 'node_modules/.bin'), join(ROOT, '.tools/ruff/bin')].join(delimiter));
const runner = await sandboxedRunner();

async function chargedLines(language: string, linter: string, files, config) {
  const lab = labOf(
    language,
    `checks: [{ id: a, points: 10, style: ${linter}, config: ${Object.keys(config)} }]`,
    config,
  );
  const [{ source = [], message }] = (await (await graderFor(lab, runner))(files)).checks;
  return source.length > 0 ? source.map(({ file, line }) => `${file}:${line}`) : message;
}

test("Checkstyle heeds no annotation or comment, and still heeds the instructor's own exceptions", FULL, async () => {
  const settings = `<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN" "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <!-- <module name="SuppressWarningsFilter"> -->
  <module name="SuppressWarningsFilter"/>
  <module name = 'SuppressWithPlainTextCommentFilter'>
    <!-- </module> -->
    <property name="offCommentFormat" value="style off"/>
  </module>
  <module name="SuppressionSingleFilter"><property name="message" value="Allowed"/></module>
  <module name="TreeWalker">
    <module name="SuppressWarningsHolder"/>
    <module name="com.puppycrawl.tools.checkstyle.filters.SuppressWithNearbyCommentFilter">
      <property name="commentFormat" value="sorry"/>
    </module>
    <module name="SuppressionCommentFilter"></module>
    <module name="MemberName"/>
  </module>
</module>`;
  const source = `class lab {
  @SuppressWarnings("all") int A;
  @java.lang.SuppressWarnings({"checkstyle:membername"}) int B;
  int C; // sorry
  // CHECKSTYLE:OFF
  int D;
  // CHECKSTYLE:ON style off
  int E;
  int Allowed;
}`;
  expect(await chargedLines('java', 'checkstyle', { 'lab.java': source }, { 'rules.xml': settings })).toEqual(
    [2, 3, 4, 6, 8].map((line) => `lab.java:${line}`),
  );
});

test.each([
  '# ruff: noqa',
  '#flake8:NOQA',
  '# ruff: disable[I001]',
  '# ruff: ignore[I001]',
  '# ruff: file-ignore[I001]',
  '# isort: skip_file',
  '# ruff: isort: off',
])('Ruff does not heed %s', FULL, async (comment) => {
  const files = { 'lab.py': `${comment}\nimport sys\nimport os\n\nruff: int = 1\nprint(os, sys, ruff)\n` };
  const settings = { 'ruff.toml': 'preview = true\n[lint]\nselect = ["I", "F"]\n' };
  expect(await chargedLines('python', 'ruff', files, settings)).toEqual(['lab.py:2']);
});

test('ESLint heeds no comment, though its settings allow them', async () => {
  const files = { 'lab.js': '/* eslint no-var: off */\nvar a; // eslint-disable-line\n' };
  const settings = "export default [{ linterOptions: { noInlineConfig: false }, rules: { 'no-var': 'warn' } }];";
  expect(await chargedLines('javascript', 'eslint', files, { 'rules.mjs': settings })).toEqual(['lab.js:2']);
});

test('clang-format heeds no comment, though its settings name one', async () => {
  const files = { 'lab.c': '/* clang-format off */\nint  a;\n// keep\nint  b;\n' };
  const settings = { style: 'BasedOnStyle: LLVM\nOneLineFormatOffRegex: ^// keep\n' };
  expect(await chargedLines('c', 'clang-format', files, settings)).toEqual(['lab.c:2', 'lab.c:4']);
});
