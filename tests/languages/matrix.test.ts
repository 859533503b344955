/** What every language must do. A new language adds its row to PROGRAMS, and the first test fails until it has. */
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LANGUAGES } from '../../harness/languages/registry.ts';
import { FULL, grade, gradeJson, verdicts } from '../support/cli.ts';
import { graderFor, notPassed, sandboxedRunner } from '../support/grading.ts';
import { folderOf } from '../support/zips.ts';

const onNode = (typed) => ({
  frame: (body) =>
    `import fs from 'node:fs';\nconst ask = (text${typed}) => { process.stdout.write(text); const line = Buffer.alloc(99); return Number(line.toString('utf8', 0, fs.readSync(0, line))); };\n${body}\n`,
  sum: "const sum = ask('First? ') + ask('Second? '); console.log('Sum: ' + sum); fs.writeFileSync('out.txt', String(sum));",
  guess: "for (;; ask('')) console.log('Drew', Math.floor(Math.random() * 100) + 1);",
  crash: 'null.length;',
  loop: 'for (;;);',
  flood: "for (;;) console.log('again');",
});
const native = (include) => ({
  frame: (body) => `#include <${include}>\nint main(void) {\n${body}\n}\n`,
  sum: 'int a, b; printf("First? "); scanf("%d", &a); printf("Second? "); scanf("%d", &b); printf("Sum: %d\\n", a + b); fprintf(fopen("out.txt", "w"), "%d\\n", a + b);',
  guess: 'for (;;) { printf("Drew %d\\n", rand() % 100 + 1); while (getchar() != 10) {} }',
  crash: 'return *(volatile int *) 0;',
  loop: 'for (volatile int i = 0; ; i = 1) {}',
  flood: 'for (;;) puts("again");',
  before: '#include <stdlib.h>\n',
});

/** Each `frame` puts its body on line 3. */
const PROGRAMS = {
  java: {
    frame: (body) =>
      `public class sum { public static void main(String[] args) throws Exception {\nvar in = new java.util.Scanner(System.in);\n${body}\n} }\n`,
    sum: 'System.out.print("First? "); int a = in.nextInt(); System.out.print("Second? "); a += in.nextInt(); System.out.println("Sum: " + a); java.nio.file.Files.writeString(java.nio.file.Path.of("out.txt"), "" + a);',
    guess: 'for (;; in.nextLine()) System.out.println("Drew " + (new java.util.Random().nextInt(100) + 1));',
    crash: 'args[0].length();',
    loop: 'for (;;);',
    flood: 'for (;;) System.out.println("again");',
  },
  python: {
    frame: (body) => `import random\n\n${body}\n`,
    sum: 'n = int(input("First? ")) + int(input("Second? ")); print("Sum:", n); open("out.txt", "w").write(str(n))',
    guess: 'while True: print("Drew", random.randint(1, 100)); input()',
    crash: '[][0]',
    loop: 'while True: pass',
    flood: 'while True: print("again")',
  },
  javascript: onNode(''),
  typescript: onNode(': string'),
  c: native('stdio.h'),
  cpp: native('cstdio'),
};

const MODULE = `export async function forced(t) {
  const range = { from: 1, to: 100 };
  const player = await t.start({ force: [{ value: 42, ...range }] });
  const seen = t.numbersIn(player.screen);
  player.force([1, 100, 77].map((value) => ({ value, ...range })));
  for (let turn = 0; turn < 3; turn++) seen.push(...t.numbersIn(await player.type('')));
  t.fail(seen.join() + ' from ' + player.forcedCount);
}
export async function free(t) {
  const player = await t.start({ ownChance: true });
  t.fail(await player.during(async () => { for (let turn = 0; turn < 4; turn++) await player.type(''); }));
}`;

const runner = await sandboxedRunner();

test('the matrix has every language', () => expect(Object.keys(PROGRAMS)).toEqual(LANGUAGES.map(({ name }) => name)));

describe.each(LANGUAGES)('$title', ({ name, extensions, toolchainName, packages }) => {
  const program = PROGRAMS[name];
  const file = `sum${extensions[0]}`;
  const run = async (files, check = 'program') => {
    const assignment = folderOf({
      'assignment.yaml': `format: 1\nname: sum\nentry: sum\nlanguage: ${name}\nlimits: { cpuSeconds: 0.3, outputKilobytes: 16 }\nchecks: [{ id: program, points: 1, transcript: a.transcript }, { id: forced, points: 1, scenario: "checks.js#forced" }, { id: free, points: 1, scenario: "checks.js#free" }]`,
      'a.transcript': 'format: 1\nafter: { out.txt: out.txt }\n---\nFirst? «2»\nSecond? «3»\nSum: 5\n',
      'out.txt': '5\n',
      'checks.js': MODULE,
    });
    return (await graderFor(assignment, runner))(files, check);
  };
  const checkOf = async (body, check) =>
    (await run({ [file]: (check ? (program.before ?? '') : '') + program.frame(body) }, check)).checks[0];

  test('a right program passes, even in UTF-16 with CRLF, in a folder and under another name', async () => {
    const saved = Buffer.from(`\uFEFF${program.frame(program.sum).replaceAll('\n', '\r\n')}`, 'utf16le');
    const result = await run({ [`work/other${extensions[0]}`]: saved });
    expect(notPassed(result)).toEqual([]);
    expect(result.notes.join()).toMatch(/UTF-16/);
    expect(result.notes.join()).toMatch(/graded all the same/);
  });

  test('a wrong line is shown', async () => {
    expect((await checkOf(program.sum.replace('Sum', 'Total'))).difference).toMatchObject({
      expected: 'Sum: 5',
      actual: 'Total: 5',
    });
  });

  test.each([
    ['a crash', program.crash, /crashed with/],
    ['a syntax error', 'x = ) 1;', /does not compile|SyntaxError/],
  ])("%s is shown on the student's line", async (_, body, message) => {
    expect(await checkOf(body)).toMatchObject({
      status: 'failed',
      message: expect.stringMatching(message),
      source: [{ file, line: 3, text: body }],
    });
  });

  test.each([
    [program.loop, /time limit/],
    [program.flood, /output limit/],
  ])('%s is stopped', async (body, message) => expect((await checkOf(body)).message).toMatch(message));

  test('a scenario can force a draw from 1 to 100', async () => {
    expect((await checkOf(program.guess, 'forced')).message).toBe('42,1,100,77 from 4');
  });

  test('chance that is not forced is the same on every grading', async () => {
    const { message } = await checkOf(program.guess, 'free');
    expect(new Set(message.match(/\d+/g)).size).toBeGreaterThan(1);
    expect((await checkOf(program.guess, 'free')).message).toBe(message);
  });

  test(
    'init makes an assignment that verifies, and doctor and Gradescope know what it needs',
    ['c', 'python'].includes(name) ? {} : FULL,
    async () => {
      const cwd = folderOf({});
      await grade(['init', 'lab', '--language', name], { cwd });
      expect(await grade(['verify', '-a', 'lab', '--mutants', '0'], { cwd })).toMatchObject({ exitCode: 0 });
      expect((await grade(['doctor', '-a', 'lab'], { cwd })).stdout).toContain(`✓ ${toolchainName} `);
      await grade(['gradescope', '-a', 'lab', '--out', 'a.zip'], { cwd });
      const setup = Buffer.from(unzipSync(readFileSync(join(cwd, 'a.zip')))['setup.sh']).toString();
      expect(setup).toContain(`curl ${packages({ settings: {} }).join(' ')}\n`);
    },
  );

  test(
    'from a solution to a kit that fails its starter and passes the solution',
    name === 'c' ? {} : FULL,
    async () => {
      const cwd = folderOf({ [`mine/${file}`]: program.frame(program.sum) });
      await grade(['init', 'lab', '--from', `mine/${file}`], { cwd });
      await grade(['record', '-a', 'lab', '--new', 'first'], { cwd, input: '2\n3\n' });
      await grade(['kit', '-a', 'lab', '--out', 'kit'], { cwd });
      const inKit = async () => verdicts(await gradeJson([], { cwd: join(cwd, 'kit'), cli: '.grade/grade.mjs' }));
      expect(await inKit()).toEqual({ first: 'failed 0' });
      cpSync(join(cwd, 'mine'), join(cwd, 'kit'), { recursive: true });
      expect(await inKit()).toEqual({ first: 'passed 10' });
    },
  );
});
