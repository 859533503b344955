import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { edited, FULL, grade } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

const JAVA = `import java.util.*;
import java.util.function.*;
public class Jar {
  private int count;
  public Jar(int count) { this.count = count; }
  public void take(int n) {
    if (n > count) throw new IllegalArgumentException("too few");
    count -= n;
  }
  public int size() { return count; }
  public void pour(List<Integer> into) { into.add(count); }
  public int apply(IntUnaryOperator f) { return f.applyAsInt(count); }
  public void fill() {
    System.out.print("How many? ");
    count += new Scanner(System.in).nextInt();
    System.out.println("Now " + count);
  }
}
class Tin extends Jar implements Comparable<Jar> {
  Tin() { super(1); }
  public int compareTo(Jar other) { return Integer.compare(size(), other.size()); }
}`;
const PYTHON = `class Jar:
    def __init__(self, count):
        self.count = count
    def take(self, n):
        if n > self.count:
            raise ValueError("too few")
        self.count -= n
    def size(self):
        return self.count
    def pour(self, into):
        into.append(self.count)
    def apply(self, f):
        return f(self.count)
    def fill(self):
        self.count += int(input("How many? "))
        print("Now", self.count)
class Tin(Jar):
    def __init__(self):
        super().__init__(1)
`;
const JAVASCRIPT = `import { createInterface } from 'node:readline/promises';
export class Jar {
  constructor(count) { this.count = count; }
  take(n) {
    if (n > this.count) throw new RangeError('too few');
    this.count -= n;
  }
  size() { return this.count; }
  pour(into) { into.push(this.count); }
  apply(f) { return f(this.count); }
  async fill() {
    const lines = createInterface({ input: process.stdin, output: process.stdout });
    this.count += Number(await lines.question('How many? '));
    lines.close();
    console.log('Now', this.count);
  }
}
export class Tin extends Jar { constructor() { super(1); } }`;
const CPP = `#include <functional>
#include <iostream>
#include <stdexcept>
#include <vector>
class Jar {
  int count;
public:
  Jar(int n) : count(n) {}
  void take(int n) {
    if (n > count) throw std::invalid_argument("too few");
    count -= n;
  }
  int size() const { return count; }
  void pour(std::vector<int> &into) { into.push_back(count); }
  int apply(std::function<int(int)> f) { return f(count); }
  void fill() { int n; std::cout << "How many? "; std::cin >> n; count += n; std::cout << "Now " << count << "\\n"; }
};
struct Tin : Jar { Tin() : Jar(1) {} };
`;
const SCRIPT_STEPS = {
  make: 'const jar = new Jar(5)',
  list: 'const list = [1]',
  twice: '(n) => n * 2',
  tin: 'new Tin().size()',
  fill: 'await jar.fill()',
};
const LANGUAGES = [
  {
    language: 'java',
    file: 'Jar.java',
    source: JAVA,
    thrown: 'IllegalArgumentException',
    make: 'Jar jar = new Jar(5);',
    list: 'List<Integer> list = new ArrayList<>(List.of(1));',
    twice: 'n -> n * 2',
    tin: '-new Tin().compareTo(jar)',
    options: FULL,
  },
  {
    language: 'python',
    file: 'jar.py',
    source: PYTHON,
    thrown: 'ValueError',
    make: 'jar = Jar(5)',
    list: 'list = [1]',
    twice: 'lambda n: n * 2',
    tin: 'Tin().size()',
  },
  { language: 'javascript', file: 'jar.js', source: JAVASCRIPT, thrown: 'RangeError', ...SCRIPT_STEPS },
  {
    language: 'typescript',
    file: 'jar.ts',
    source: edited(JAVASCRIPT, 'constructor(count)', 'private count: number;\n  constructor(count: number)'),
    thrown: 'RangeError',
    ...SCRIPT_STEPS,
    list: 'const list: number[] = [1]',
    options: FULL,
  },
  {
    language: 'cpp',
    file: 'jar.cpp',
    source: CPP,
    thrown: 'invalid_argument',
    make: 'Jar jar(5);',
    list: 'std::vector<int> list{1};',
    twice: '[](int n) { return n * 2; }',
    tin: 'Tin().size()',
    options: FULL,
  },
];

function examples(...lines: string[]) {
  return `format: 1\n---\n${lines.map((line) => (line.startsWith('|') ? line : `>>> ${line}`)).join('\n')}\n`;
}

async function recordedLab(language: string, file: string, source: string, files: Record<string, string>) {
  const checks = Object.keys(files).map((id) => `  - { id: ${id}, points: 1, examples: ${id}.examples }`);
  const lab = labOf(language, `reference: solution\nchecks:\n${checks.join('\n')}`, {
    [`solution/${file}`]: source,
    ...Object.fromEntries(Object.entries(files).map(([id, text]) => [`${id}.examples`, text])),
  });
  const { stderr, exitCode } = await grade(['record', '--accept', '-a', lab]);
  expect([exitCode, stderr]).toEqual([0, '']);
  return {
    recorded: (id) => readFileSync(join(lab, `${id}.examples`), 'utf8'),
    gradeFiles: await graderFor(lab, runner),
  };
}

describe('examples', () => {
  for (const { language, file, source, thrown, make, list, twice, tin, fill, options } of LANGUAGES)
    it(`are recorded and graded in ${language}, with no main`, options ?? {}, async () => {
      const { recorded, gradeFiles } = await recordedLab(language, file, source, {
        take: examples(make, 'jar.take(2)', 'jar.size()', 'jar.take(4)', 'jar.size()'),
        pass: examples(make, list, 'jar.pour(list)', 'list', `jar.apply(${twice})`, tin),
        talk: examples(make, fill ?? 'jar.fill()', '| «3»'),
      });
      expect(recorded('take')).toContain(`>>> jar.size()\n3\n>>> jar.take(4)\nthrows ${thrown}\n>>> jar.size()\n3\n`);
      expect(recorded('pass')).toMatch(/>>> list\n[[{]1, 5[\]}]\n.*\n10\n.*\n1\n$/);
      expect(recorded('talk')).toContain('| How many? «3»\n| Now 8\n');
      expect(notPassed(await gradeFiles({ [file]: source }))).toEqual([]);

      const wrong = await gradeFiles({ [file]: edited(source, 'count -= n', 'count -= 1') });
      expect(notPassed(wrong)).toEqual(['take failed: jar.size() gives 4. It should give 3.']);
      const shown = wrong.checks[0].difference.before.filter((line) => line.startsWith('>>>'));
      expect(shown).toEqual([`>>> ${make}`, '>>> jar.take(2)', '>>> jar.size()']);

      const renamed = notPassed(await gradeFiles({ [file]: edited(source, 'pour(', 'tip(') }));
      expect(renamed).toEqual([expect.stringMatching(/^pass failed: .*pour/s)]);
    });

  it('call functions in C, and read what they change', async () => {
    const source = `#include <stdio.h>
typedef struct { int x, y; } Point;
void swap(int *a, int *b) { int t = *a; *a = *b; *b = t; }
Point origin(void) { return (Point){0, 7}; }
const char *name(void) { puts("asked"); return "Bo"; }
int main(void) { puts("menu"); return 0; }
`;
    const { recorded, gradeFiles } = await recordedLab('c', 'lab.c', source, {
      swap: examples('int a = 1, b = 2;', 'swap(&a, &b)', 'a', 'b'),
      rest: examples('origin().y', 'name()'),
    });
    expect(recorded('swap')).toContain('>>> a\n2\n>>> b\n1\n');
    expect(recorded('rest')).toContain('7\n>>> name()\n| asked\n"Bo"\n');
    expect(notPassed(await gradeFiles({ 'lab.c': source }))).toEqual([]);
    const crashing = notPassed(await gradeFiles({ 'lab.c': edited(source, '*b = t;', 'b = 0; *b = t;') }));
    expect(crashing).toEqual([expect.stringMatching(/^swap failed: .*segmentation fault/)]);
    const missing = notPassed(await gradeFiles({ 'lab.c': edited(source, 'origin', 'start') }));
    expect(missing).toEqual([expect.stringMatching(/^rest failed: .*origin/s)]);
  });

  it('give nothing to a program that only prints the answers', async () => {
    const lab = labOf('java', 'checks: [{ id: a, points: 1, examples: a.examples }]', {
      'a.examples': `${examples('new Jar(5).size()')}5\n`,
    });
    const printer = 'public class lab { public static void main(String[] args) { System.out.println(5); } }';
    const result = await (await graderFor(lab, runner))({ 'lab.java': printer });
    expect(notPassed(result)).toEqual([expect.stringMatching(/^a failed: .*Jar/s)]);
  });

  it('share the points among the steps when the check asks for it', async () => {
    const lab = labOf('python', 'checks: [{ id: a, points: 4, examples: a.examples, partialCredit: true }]', {
      'a.examples': 'format: 1\n---\n>>> f(0)\n0\n>>> f(1)\n1\n>>> f(2)\n4\n>>> f(3)\n9\n',
    });
    const result = await (await graderFor(lab, runner))({
      'lab.py': 'def f(n):\n    while n == 1:\n        exit()\n    return n * n\n',
    });
    expect(result.score).toBe(3);
  });
});
