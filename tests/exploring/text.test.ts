/** The parts of exploring that only turn text into text. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { withChecks } from '../../harness/authoring/add-checks.ts';
import { linesOf } from '../../harness/checks/conversation.ts';
import { generateInputs, inputRules } from '../../harness/checks/input-rules.ts';
import { withOwnVariables } from '../../harness/exploring/calls/caller.ts';
import { piecesOf, sourceOf } from '../../harness/exploring/calls/literals.ts';
import { cluesIn } from '../../harness/exploring/clues.ts';
import { improvising } from '../../harness/exploring/values/choosers.ts';
import { fill } from '../../harness/exploring/values/form.ts';
import { formOfRules } from '../../harness/exploring/values/rules.ts';

const SEEDED = { seed: 20, numRuns: 100 };
const NEW = [{ fields: { id: 'b', points: 2.5, inputs: [7, 'x y'] }, comment: 'why' }];
const LINE = '- { id: b, points: 2.5, inputs: [7, x y] } # why';

test.each([
  ['an empty list', 'checks: []  # none\nname:   a\n', `checks:  # none\n  ${LINE}\nname:   a\n`],
  [
    'a list with comments around it',
    "points:   10 # all\nchecks:\n    # first\n    -   id: 'a'\n        needs:\n        - z # last\n\n# the rest\nname: a",
    `points:   12.5 # all\nchecks:\n    # first\n    -   id: 'a'\n        needs:\n        - z # last\n    ${LINE}\n\n# the rest\nname: a`,
  ],
  [
    'a list that ends in a block of text',
    'checks:\n- manual: |\n    Look.\n\nname: a\n',
    `checks:\n- manual: |\n    Look.\n${LINE}\n\nname: a\n`,
  ],
  ['Windows line ends', 'checks:\r\n  - { id: a }\r\n', `checks:\r\n  - { id: a }\r\n  ${LINE}\r\n`],
  [
    'a list on one line',
    'checks: [{ id: a },] # all',
    'checks: [{ id: a }, { id: b, points: 2.5, inputs: [7, x y] },] # all',
  ],
  ['JSON', '{"checks": [], "points": 0}', '{"checks": [{"id":"b","points":2.5,"inputs":[7,"x y"]}], "points": 2.5}'],
])('a check is added to %s, and nothing else changes', (_, before, after) => {
  expect(withChecks(before, NEW)).toBe(after);
});

test('any line that is typed comes back from the file as it was', () => {
  fc.assert(
    fc.property(fc.array(fc.string({ unit: 'grapheme' })), (inputs) => {
      expect(parse(withChecks('checks: []\n', [{ fields: { id: 'a', points: 1, inputs } }])).checks[0].inputs).toEqual(
        inputs,
      );
    }),
    SEEDED,
  );
});

test('recording and exploring both keep to the rules', () => {
  const rules = inputRules.parse([
    { int: [1, 4] },
    { line: [{ repeat: 'previous', inputs: [{ decimal: [-1, 1], places: 2 }] }], between: ', ' },
    {
      repeat: [1, 3],
      inputs: [{ either: [{ inputs: ['list'] }, { inputs: [{ line: ['add', { oneOf: ['a', 'b'] }] }] }] }],
    },
    'quit',
  ]);
  const [form, clues] = [formOfRules(rules), cluesIn(undefined, 'x > 500')];
  fc.assert(
    fc.property(fc.string(), (seed) => {
      for (const [count, line, ...rest] of [
        generateInputs(rules, seed),
        linesOf(fill(form, improvising(seed, clues), [])),
      ]) {
        expect(count).toMatch(/^[1-4]$/);
        expect(line.split(', ')).toEqual(Array(Number(count)).fill(expect.stringMatching(/^-?(1|0(\.\d\d?)?)$/)));
        expect(rest.join('|')).toMatch(/^((list|add [ab])\|){1,3}quit$/);
      }
    }),
    SEEDED,
  );
});

test('`repeat: previous` needs a number before it', () => {
  expect(inputRules.safeParse(['start', { repeat: 'previous', inputs: ['x'] }]).error.issues[0].message).toMatch(
    /straight after a whole number/,
  );
});

test('a call is taken apart without losing anything', () => {
  const value = fc.letrec((tie) => ({
    any: fc.oneof(
      { maxDepth: 3 },
      fc.integer().map(String),
      fc.string().map((text) => JSON.stringify(text)),
      tie('list'),
    ),
    list: fc.array(tie('any'), { maxLength: 3 }).map((items) => `[${items.join(', ')}]`),
  })).any;
  fc.assert(
    fc.property(fc.array(value, { maxLength: 3 }), (args) => {
      const pieces = piecesOf(`f(${args.join(', ')})`);
      expect(pieces[1].items.map(sourceOf)).toEqual(args);
    }),
    SEEDED,
  );
});

test("an input's variables get its number, and texts and fields of that name do not", () => {
  expect(withOwnVariables(['List<String> cart = make("cart");', 'int a[] = {1};', 'shop.cart(cart, a)'], 2)).toEqual([
    'List<String> cart2 = make("cart");',
    'int a2[] = {1};',
    'shop.cart(cart2, a2)',
  ]);
});
