import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exploreSolution } from '../../harness/exploring/explore.ts';
import { edited, FULL } from '../support/cli.ts';
import { sandboxedRunner } from '../support/grading.ts';
import { explored, jobFor } from './support.ts';

const runner = await sandboxedRunner({ jobs: 2 });

const FEE = `weight = int(input("Weight: "))
if weight <= 500:
    print("Fee: 4")
else:
    print("Fee:", 4 + (weight - 400) // 50)
`;
const java = (body) =>
  `import java.util.*;\npublic class lab { public static void main(String[] args) {\nScanner in = new Scanner(System.in);\n${body}\n} }`;
const c = (body) => `#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n${body}\nreturn 0; }`;
const numbersOf = (inputs) =>
  inputs
    .flat()
    .flatMap((line) => line.split(' '))
    .map(Number);

test('a limit is found, named, and becomes a check that a slip fails', async () => {
  const { reasons, inputs, accepted } = await explored(runner, 'lab.py', FEE);
  expect(reasons).toContain('500: catches `<=` written as `<` on line 2');
  expect(inputs.length).toBeLessThanOrEqual(24);
  expect(Math.min(...numbersOf(inputs))).toBe(1);
  const failures = await accepted();
  expect(await failures(FEE)).toEqual([]);
  expect(await failures(edited(FEE, '<=', '<'))).toHaveLength(1);
});

test('the inputs are the same however many jobs find them', FULL, async () => {
  const source =
    'n = int(input("How many? "))\nxs = [int(input("Value: ")) for _ in range(n)]\nprint(max(xs), sum(x > 7 for x in xs))';
  const [one, other] = [
    await explored(runner, 'lab.py', source, { jobs: 1 }),
    await explored(runner, 'lab.py', source, { jobs: 5 }),
  ];
  expect(one.reasons).toHaveLength(24);
  expect(other.reasons).toEqual(one.reasons);
});

/** Each has a solution, a slip that only some inputs show, and the pattern of every input. */
const SHAPES = [
  [
    'numbers on one line, in C',
    'lab.c',
    c(
      'int a, b, d; printf("Three numbers: "); scanf("%d %d %d", &a, &b, &d);\nint m = a; if (b > m) m = b; if (d > m) m = d; printf("%d\\n", m);',
    ),
    ['m = a;', 'm = a > 0 ? a : 0;'],
    /^-?\d+ -?\d+ -?\d+$/,
  ],
  [
    'a list with a count, in Java',
    'lab.java',
    java(
      'System.out.print("How many? "); int n = in.nextInt(), best = 0, at = 0;\nfor (int i = 1; i <= n; i++) { System.out.print("Score " + i + ": "); int s = in.nextInt(); if (i == 1 || s > best) { best = s; at = i; } }\nSystem.out.println("Winner: " + at);',
    ),
    ['s > best', 's >= best'],
    /^\d+(\n\d+)+$/,
  ],
  [
    'a list with a sentinel',
    'lab.py',
    'total = 0\nwhile (line := input("Price, or done: ")) != "done":\n    total += int(line)\nprint(total * 2)',
    ['+= int(line)', '= int(line)'],
    /^(\d+\n)+done$/,
  ],
  [
    'a list to the end of the input',
    'lab.c',
    c('int x, odd = 0; while (scanf("%d", &x) == 1) if (x % 2 != 0) odd++; printf("%d\\n", odd);'),
    ['!= 0', '== 1'],
    /^-?\d+(\n-?\d+)*$/,
  ],
  [
    'a line of text',
    'lab.py',
    'words = input("Sentence: ").lower().split()\nprint(len(set(words)), max(words, key=len))',
    ['.lower()', ''],
    /^[A-Za-z ]+$/,
  ],
  [
    'a name and a number in a loop',
    'lab.py',
    'best = None\nwhile (name := input("Name (or done): ")) != "done":\n    score = int(input(f"Score for {name}: "))\n    if best is None or score > best[1]:\n        best = (name, score)\nprint("Winner:", best[0])',
    ['score > best', 'score >= best'],
    /^([A-Za-z]+\n\d+\n)+done$/,
  ],
  [
    'an operator between numbers, in C++',
    'lab.cpp',
    '#include <cstdio>\nint main() { int a, b; char op; std::printf("Sum: "); std::scanf("%d %c %d", &a, &op, &b);\nif (op == \'+\') std::printf("%d\\n", a + b); else if (op == \'-\') std::printf("%d\\n", a - b); else std::puts("Unknown operator"); }',
    ['a - b', '(a > b ? a - b : b - a)'],
    /^\d+ \S \d+$/,
  ],
  [
    'a time',
    'lab.c',
    c(
      'int h, m; printf("Time (HH:MM): "); scanf("%d:%d", &h, &m); printf("%d:%02d %s\\n", h % 12 == 0 ? 12 : h % 12, m, h >= 12 ? "PM" : "AM");',
    ),
    ['h >= 12', 'h > 12'],
    /^([01]\d|2[0-3]):[0-5]\d$/,
  ],
  [
    'a menu with state',
    'lab.py',
    'left = 10\nwhile (choice := input("1) Take  2) Show  3) Quit\\nChoice: ")) != "3":\n    if choice == "1":\n        amount = int(input("Amount: "))\n        if amount > left:\n            print("Too many.")\n        else:\n            left -= amount\n            print("Taken.")\n    elif choice == "2":\n        print("Left:", left)',
    ['amount > left', 'amount >= left'],
    /^((1\n\d+|2)\n)*3$/,
  ],
  [
    'commands with arguments',
    'lab.py',
    'items = []\nwhile (words := input("> ").split())[0] != "quit":\n    if words[0] == "add":\n        items.append(words[1])\n    elif words[0] == "count":\n        print(len(items), "items:", *items)',
    ['items.append(words[1])', 'items.insert(0, words[1])'],
    /^((add [A-Za-z]+|count)\n)*quit$/,
  ],
  [
    'all the input read at once',
    'lab.py',
    'import sys\nn, *rest = map(int, sys.stdin.read().strip().split("\\n"))\nprint(sum(rest[:n]))',
    ['[:n]', '[:min(n, 4)]'],
    /^\d+(\n-?\d+)+$/,
  ],
];

describe('with nothing typed', () => {
  for (const [title, file, source, [find, replace], pattern] of SHAPES)
    test(title, /menu|in Java$/.test(title) ? {} : FULL, async () => {
      const { inputs, accepted } = await explored(runner, file, source);
      expect(inputs.length).toBeGreaterThanOrEqual(12);
      expect(inputs.filter((lines) => !pattern.test(lines.join('\n')))).toEqual([]);
      const failures = await accepted();
      expect(await failures(source)).toEqual([]);
      expect(await failures(edited(source, find, replace))).not.toEqual([]);
    });
});

describe('only fair inputs are kept', () => {
  test('explore.inputs is never left, and its ends are tried', async () => {
    const { inputs, kept } = await explored(runner, 'lab.py', FEE, {
      yaml: 'explore: { inputs: [{ int: [450, 20000] }] }\nchecks: []',
    });
    expect([Math.min(...numbersOf(inputs)), Math.max(...numbersOf(inputs))]).toEqual([450, 20000]);
    expect(kept.flatMap(({ cautions }) => cautions)).toEqual([]);
  });

  test('rules can give a count and its list, and reach the longest', FULL, async () => {
    const source = 'n = int(input())\nprint(sum(map(int, input().split())) * n)';
    const rules = '[{ int: [2, 15] }, { line: [{ repeat: previous, inputs: [{ int: [-5, 5] }] }] }]';
    const { inputs } = await explored(runner, 'lab.py', source, { yaml: `explore: { inputs: ${rules} }\nchecks: []` });
    expect(
      inputs.filter(
        ([count, line]) =>
          count < 2 || line.split(' ').length !== Number(count) || numbersOf([line]).some((x) => Math.abs(x) > 5),
      ),
    ).toEqual([]);
    expect(inputs.map(([count]) => count)).toContain('15');
  });

  test('a negative number is left out, unless the solution has code for it', async () => {
    const digits = (value) => `n = ${value}\nprint(len(str(n)), "digits")`;
    const plain = await explored(runner, 'lab.py', digits('int(input("N: "))'));
    expect(Math.min(...numbersOf(plain.inputs))).toBe(1);
    expect(plain.leftOut.map(({ doubt }) => doubt.text)).toContain('a negative number for "N:"');
    const signed = await explored(runner, 'lab.py', digits('abs(int(input("N: ")))'));
    const negative = signed.kept.find(({ attempt }) => attempt.lines[0] < 0);
    expect(negative.cautions).toEqual([
      { text: 'a negative number for "N:"', evidence: 'line 1 of your solution is there for that' },
    ]);
    const vouched = await explored(runner, 'lab.py', digits('int(input("N: "))'), { acceptsDoubtful: true });
    expect(Math.min(...numbersOf(vouched.inputs))).toBeLessThan(0);
  });

  test('thresholds stay in the order that the solution counts on', FULL, async () => {
    const source =
      'a, b, c = map(int, input("Limits: ").split())\ns = int(input("Score: "))\nprint("A" if s >= a else "B" if s >= b else "C" if s >= c else "F")';
    const { inputs } = await explored(runner, 'lab.py', source);
    expect(inputs.length).toBeGreaterThan(12);
    expect(inputs.map(([line]) => numbersOf([line])).filter(([a, b, c]) => !(a > b && b > c))).toEqual([]);
  });

  test('an answer that is rounded from halfway is not kept', FULL, async () => {
    const { inputs } = await explored(runner, 'lab.py', 'print(f"{int(input()) / 4:.1f}")');
    expect(inputs.length).toBeGreaterThan(12);
    expect(numbersOf(inputs).filter((number) => number % 2 !== 0)).toEqual([]);
  });

  test('a fraction that is not rounded gets a tolerance', FULL, async () => {
    const { accepted } = await explored(runner, 'lab.py', 'n = int(input("N: "))\nprint(n / 7 * 3)');
    expect(await (await accepted())('n = int(input("N: "))\nprint(n * 3 / 7)')).toEqual([]);
  });

  test.each([
    ['a crash', 'lab.py', 'n = int(input("N: "))\nprint(100 // (n - 7))', '7', /ZeroDivisionError.*line 2/],
    ['a hang', 'lab.py', 'n = int(input("N: "))\nwhile n == 7:\n    pass\nprint(n)', '7', /does not end/],
    [
      'an overflow in Java',
      'lab.java',
      java('int n = in.nextInt(), f = 1;\nfor (int i = 2; i <= n; i++) f *= i;\nSystem.out.println("It is " + f);'),
      '13',
      /overflows.*1932053504/,
    ],
    [
      'an overflow in C',
      'lab.c',
      c('int n, f = 1; scanf("%d", &n); for (int i = 2; i <= n; i++) f *= i; printf("%d\\n", f);'),
      '13',
      /overflows/,
    ],
    ['NaN', 'lab.java', java('int n = in.nextInt();\nSystem.out.println(n == 7 ? 0.0 / 0 : n * 2.0);'), '7', /NaN/],
  ])('%s is reported as a possible bug', FULL, async (_, file, source, input, message) => {
    const { bugs, inputs } = await explored(runner, file, source);
    expect(bugs.map(({ attempt }) => [attempt.lines, attempt.outcome.trouble.message])).toContainEqual([
      [input],
      expect.stringMatching(message),
    ]);
    expect(inputs.length).toBeGreaterThan(5);
    expect(inputs).not.toContainEqual([input]);
  });

  test('so is a read past the end of an array, which C survives', FULL, async () => {
    const source = c(
      'int n; scanf("%d", &n); char *t = calloc(8, 1); if (n == 9) printf("far %d\\n", t[n] > 120); else printf("near %d\\n", n); free(t);',
    );
    const { bugs, inputs } = await explored(runner, 'lab.c', source);
    expect(bugs.map(({ attempt }) => `${attempt.lines} ${attempt.outcome.trouble.message}`)).toEqual([
      expect.stringMatching(/^9 .*memory error/),
    ]);
    expect(inputs).not.toContainEqual(['9']);
  });
});

describe('an assignment that has checks', () => {
  const files = { 'runs/a.transcript': 'format: 1\n---\nWeight: «600»\nFee: 8\nBye now\n' };
  const yaml =
    'points: 10\nchecks:\n  - { id: a, points: 10, transcript: runs/a.transcript, freeAfter: Bye, whitespace: { letterCase: ignore } }';

  test('keeps its rules, hears of values outside its own, and gets nothing twice', async () => {
    const source = `${FEE}print("Bye now")`;
    const { kept, inputs, accepted, file, lab } = await explored(runner, 'lab.py', source, { yaml, files });
    expect(inputs).not.toContainEqual(['600']);
    expect(kept[0].cautions[0].text).toBe(
      'a number for "Weight:" outside those of your own checks, which have only 600',
    );
    expect(await (await accepted())(edited(edited(source, 'Bye now', 'Bye, and thanks'), 'Fee: 4', 'FEE: 4'))).toEqual(
      [],
    );
    const text = readFileSync(file, 'utf8');
    expect(text).toContain(`points: ${10 + inputs.length}\n`);
    expect(text).toContain('transcript: runs/explored.1.transcript');
    expect((await exploreSolution(await jobFor(lab, runner))).explorations).toMatchObject([
      { kept: [], known: inputs.length },
    ]);
  });

  test.each([
    ['chance', 'import random\nprint(int(input()) + random.randint(1, 1000))', 'checks: []', /uses chance/],
    ['a scenario', FEE, 'checks: [{ id: a, points: 1, scenario: "a.js#check" }]', /Only scenarios play it/],
    ['included output', FEE, 'compare: { output: included }\nchecks: []', /output: included/],
    [
      'rules that it cannot read',
      FEE,
      'explore: { inputs: [pear] }\nchecks: []',
      /For pear: .*ValueError.*explore\.inputs/,
    ],
    ['no input', 'print("Hello")', 'checks: []', /reads no input/],
  ])('says why it cannot explore a program with %s', async (_, source, yaml, why) => {
    const { skipped, inputs } = await explored(runner, 'lab.py', source, {
      yaml,
      files: { 'a.js': 'export function check() {}' },
    });
    expect(skipped).toEqual([{ what: 'lab', why: expect.stringMatching(why) }]);
    expect(inputs).toEqual([]);
  });
});

test('a count is known through `either`, and no list is too long to retype', FULL, async () => {
  const source = 'MOST = 100\nn = int(input("Count: "))\nprint(sum(int(input()) for _ in range(min(n, MOST))))\n';
  const list = (range) => `{ inputs: [{ repeat: previous, inputs: [{ int: ${range} }] }] }`;
  const yaml = `checks: []\nexplore: { inputs: [{ int: [1, 100] }, { either: [${list('[0, 9]')}, ${list('[10, 99]')}] }] }`;
  const { inputs, reasons } = await explored(runner, 'lab.py', source, { yaml });
  expect(reasons.filter((reason) => /list of/.test(reason))).not.toEqual([]);
  expect(inputs.filter((lines) => lines.length > 31)).toEqual([]);
});
