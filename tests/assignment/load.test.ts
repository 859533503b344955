import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadAssignment } from '../../harness/assignment/load.ts';
import { generateInputs } from '../../harness/checks/input-rules.ts';
import { DEFAULT_LIMITS } from '../../harness/sandbox/limits.ts';
import { edited, ROOT } from '../support/cli.ts';
import { folderOf } from '../support/zips.ts';

const VALID = `format: 1
name: lab
language: java
entry: Lab
methods:
  twice: { params: [int], returns: int }
checks:
  - id: first
    points: 2
    method: twice
    calls:
      - { args: [2], returns: 4 }
  - id: second
    points: 3
    transcript: a.transcript
    inputs: [007, 1.50, no]
`;
const load = (text) => loadAssignment(folderOf({ 'assignment.yaml': text }));

test.each([
  ['points: 2', 'points: two', /line 9: checks\[0\]\.points: expected number/],
  ['points: 3', 'pionts: 3', /line 14: checks\[1\]\.pionts: there is no such field here\. Did you mean "points"\?/],
  ['entry: Lab\n', '', /line 1: entry: this field is required/],
  ['language: java', 'language: cobol', /line 3: language: expected java, python/],
  ['id: second', 'id: first', /line 13: checks\[1\]\.id: "first" is used twice/],
  ['method: twice', 'method: twise', /line 10: .*Did you mean "twice"\?/],
  ['args: [2]', 'args: [2, 3]', /line 12: .*twice takes 1, and 2 are given/],
  ['args: [2]', 'args: [x]', /line 12: .*do not fit \(int\)/],
  [', returns: 4', '', /line 12: .*or it checks nothing/],
  ['points: 3', 'points: 3\n    needs: [third]', /line 15: .*no earlier check is named "third"/],
  ['points: 3', 'points: 3\n    manual: Look.', /line 13: .*exactly one of/],
  ['points: 3', 'points: 3\n    usesScanner: true', /line 15: .*this belongs with "method"/],
  [
    'language: java',
    'language: { run: [lab] }',
    /line 10: .*method checks need Java, Python, JavaScript, TypeScript, C or C\+\+/,
  ],
  ['entry: Lab', 'entry: Lab\ncompilerFlags: [-Wall]', /line 5: .*for an assignment in C or C\+\+/],
  ['format: 1', 'format: 2', /line 1: .*Update Gradewright/],
  ['    points: 2', '\tpoints: 2', /line 9: this is not valid YAML/],
])('%j changed to %j is refused with its line and field', (find, replace, message) => {
  expect(() => load(edited(VALID, find, replace))).toThrow(new RegExp(`assignment\\.yaml, ${message.source}`));
});

test('a file as Windows saves it reads the same', () => {
  expect(load(Buffer.from(`\uFEFF${VALID.replaceAll('\n', '\r\n')}`, 'utf16le')).definition).toEqual(
    load(VALID).definition,
  );
});

test('input is typed as it is written', () => {
  expect(load(VALID).definition.checks[1].inputs).toEqual(['007', '1.50', 'no']);
});

test('random input depends on its seed alone', () => {
  const rules = [{ repeat: 30, inputs: [{ int: [1, 3] }] }, { oneOf: ['a'] }];
  expect(generateInputs(rules, 'one')).toEqual(generateInputs(rules, 'one'));
  expect(generateInputs(rules, 'one')).not.toEqual(generateInputs(rules, 'two'));
  expect(new Set(generateInputs(rules, 'one'))).toEqual(new Set(['1', '2', '3', 'a']));
});

test('the docs name every field of the JSON Schema, and every limit with its default', () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const pages = readdirSync(join(ROOT, 'docs/reference')).map((name) => `reference/${name}`);
  const docs = [...pages, 'architecture.md'].map((page) => read(`docs/${page}`)).join();
  const fields = (schema) =>
    typeof schema !== 'object' || !schema
      ? []
      : [...Object.keys(schema.properties ?? {}), ...Object.values(schema).flatMap(fields)];
  const named = fields(JSON.parse(read('dist/assignment.schema.json')));
  expect(named.length).toBeGreaterThan(50);
  expect(named.filter((field) => !new RegExp(`\`${field}\\b|\\b${field}:`).test(docs))).toEqual([]);
  for (const [name, value] of Object.entries(DEFAULT_LIMITS))
    expect(docs).toMatch(new RegExp(`\`${name}\` +\\| ${value} `));
});
