import { expect, test } from 'vitest';
import { edited, FULL } from '../support/cli.ts';
import { sandboxedRunner } from '../support/grading.ts';
import { explored } from './support.ts';

const runner = await sandboxedRunner({ jobs: 2 });
const listsIn = (call) =>
  [...call.matchAll(/[[(]([-\d, ]*)[\])](?=\)|, \[)/g)].map(([, items]) =>
    items
      .split(',')
      .filter((item) => item.trim())
      .map(Number),
  );
const rises = (list) => list.every((value, at) => at === 0 || value >= list[at - 1]);

test('types are guessed, and a list that must be sorted stays so', async () => {
  const source =
    'def place(x, items):\n    for i, item in enumerate(items):\n        if x <= item:\n            return i\n    return len(items)\n';
  const { inputs, surface, accepted } = await explored(runner, 'lab.py', source);
  expect(surface.remarks).toEqual([expect.stringContaining('place(x: int, items: list[int])')]);
  expect(inputs.flat().flatMap(listsIn)).toHaveLength(24);
  expect(
    inputs
      .flat()
      .flatMap(listsIn)
      .filter((list) => !rises(list)),
  ).toEqual([]);
  const failures = await accepted();
  expect(await failures('import bisect\ndef place(x, items):\n    return bisect.bisect_left(items, x)')).toEqual([]);
  expect(await failures(edited(source, 'len(items)', 'i + 1'))).toHaveLength(1);
});

test('so do two lists that are merged', FULL, async () => {
  const source =
    'def merge(a, b):\n    out = []\n    while a and b:\n        out.append((a if a[0] <= b[0] else b).pop(0))\n    return out + a + b\n';
  const { accepted, inputs } = await explored(runner, 'lab.py', source);
  expect(inputs).toHaveLength(24);
  expect(await (await accepted())('def merge(a, b):\n    return sorted(a + b)')).toEqual([]);
});

test.each([
  [
    'lab.java',
    'import java.util.*;\npublic class lab { static int above(int[] values, int limit) { int n = 0; for (int v : values) if (v > limit) n++; return n; }\nstatic void flip(List<String> words) { Collections.reverse(words); } }',
    ['Collections.reverse', 'Collections.sort'],
    /^lab\.above\(new int\[\] \{/,
  ],
  [
    'lab.c',
    'void twice(int a[], int n) { for (int i = 0; i < n; i++) a[i] *= 2; }',
    ['i < n', 'i < n && i < 4'],
    /^int a\[\] = \{/,
  ],
  [
    'lab.ts',
    'export function evens(xs: number[]): number[] { return xs.filter((x) => x % 2 === 0); }',
    ['x % 2 === 0', 'x % 2 !== 1'],
    /^evens\(\[/,
  ],
])('arguments come from the types in %s', FULL, async (file, source, [find, replace], pattern) => {
  const { inputs, accepted } = await explored(runner, file, source);
  expect(inputs[0][0]).toMatch(pattern);
  const failures = await accepted();
  expect(await failures(source)).toEqual([]);
  expect(await failures(edited(source, find, replace))).toHaveLength(1);
});

test('a helper is left alone unless it is named, and rules set the arguments', async () => {
  const source = 'def half(n):\n    return n // 2\n\ndef quarter(n):\n    return half(half(n))\n';
  const plain = await explored(runner, 'lab.py', source);
  expect(plain.explorations.map(({ surface }) => surface.title)).toEqual(['quarter']);
  expect(plain.skipped).toEqual([{ what: 'half', why: expect.stringContaining('explore.functions') }]);
  const named = await explored(runner, 'lab.py', source, {
    yaml: 'explore: { functions: { half: { inputs: [{ int: [-3, 3] }] } } }\nchecks: []',
  });
  expect(named.inputs.flat().sort()).toEqual([-1, -2, -3, 0, 1, 2, 3].map((n) => `half(${n})`));
  await expect(
    explored(runner, 'lab.py', source, { yaml: 'explore: { functions: { halve: } }\nchecks: []' }),
  ).rejects.toThrow(/names halve.*Did you mean "?half/);
});

test("an example's steps are played again with other values, and what it repeats stays the same", async () => {
  const source =
    'class Shelf:\n    def __init__(self, room):\n        self.room, self.books = room, []\n    def add(self, title, width):\n        if width > self.room:\n            raise ValueError("no room")\n        self.room -= width\n        self.books.append(title)\n    def has(self, title):\n        return title in self.books\n';
  const files = {
    'a.examples':
      "format: 1\n---\n>>> shelf = Shelf(10)\n>>> shelf.add('Tides', 4);\n>>> shelf.has('Tides')\nTrue\n>>> shelf.room\n6\n",
  };
  const { inputs, accepted } = await explored(runner, 'lab.py', source, {
    yaml: 'checks: [{ id: a, points: 1, examples: a.examples }]',
    files,
  });
  expect(inputs).toHaveLength(6);
  for (const [, add, has] of inputs) expect(/'.*'/.exec(has)[0]).toBe(/'.*'/.exec(add)[0]);
  const failures = await accepted();
  expect(await failures(source)).toEqual([]);
  expect(await failures(edited(source, 'width > self', 'width >= self'))).toEqual([
    expect.stringMatching(/^explored\.a failed/),
  ]);
});

test('no input is kept whose answer has the order of a set', FULL, async () => {
  const source = 'def unique(words: list[str]) -> list[str]:\n    return list(set(words))\n';
  const { inputs, bugs, accepted } = await explored(runner, 'lab.py', source);
  expect(inputs.length).toBeGreaterThan(0);
  expect(bugs.map(({ attempt }) => attempt.outcome.trouble.kind)).toContain('varies');
  const failures = await accepted();
  for (const right of ['sorted(set(words))', 'sorted(set(words), reverse=True)'])
    expect(await failures(edited(source, 'list(set(words))', right))).toEqual([]);
});

test('a tie that the solution settles by position is marked, and no other input', FULL, async () => {
  const source = 'def longest(words: list[str]) -> str:\n    return max(words, key=len)\n';
  const { kept } = await explored(runner, 'lab.py', source);
  const hasTie = ({ attempt }) => {
    const words = [...new Set(attempt.lines[0].match(/'[^']*'|"[^"]*"/g))];
    return words.filter(({ length }) => length === Math.max(...words.map((word) => word.length))).length > 1;
  };
  const marked = kept.filter(({ cautions }) => cautions.some(({ text }) => text.includes('a tie')));
  expect(marked.length).toBeGreaterThan(0);
  expect(marked.filter((each) => !hasTie(each))).toEqual([]);
});
