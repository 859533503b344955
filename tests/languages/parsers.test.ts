import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ClassFormatError, parseClass } from '../../harness/languages/java/class-file.ts';
import { redirect } from '../../harness/languages/java/redirect.ts';
import { isSelfContained } from '../../harness/languages/java/self-contained.ts';
import { MessageReader } from '../../harness/session/messages.ts';
import { C_LEXIS, codeOnly, JAVA_LEXIS, lex, QUOTES_LEXIS } from '../../harness/syntax/lexer.ts';
import { folderOf } from '../support/zips.ts';

const SEEDED = { seed: 1, numRuns: 1000 };

async function compile(bodies) {
  const folder = folderOf(
    Object.fromEntries(bodies.map((body, index) => [`C${index}.java`, `class C${index} ${body}`])),
  );
  await execa('javac', ['-XDstringConcat=inline', '-nowarn', ...bodies.map((_, index) => `C${index}.java`)], {
    cwd: folder,
  });
  return bodies.map((_, index) => readFileSync(join(folder, `C${index}.class`)));
}

describe("the host's messages", () => {
  const frame = (message) => `\0TOKEN${JSON.stringify(message)}\n`;
  const rejoined = (messages) =>
    messages.map((message) => (message.type === 'stdout' ? message.text : frame(message))).join('');

  test('are read the same wherever the stream is cut', () => {
    const text = fc
      .array(fc.constantFrom('a', '\n', '\0', '\0TOK', '{"type":"wait"}', 'é'))
      .map((parts) => parts.join(''));
    const message = fc.oneof(
      fc.constant({ type: 'wait' }),
      fc.string({ unit: 'binary' }).map((each) => ({ type: 'stderr', text: each })),
    );
    fc.assert(
      fc.property(fc.array(fc.tuple(text, message)), fc.integer({ min: 1, max: 9 }), (parts, size) => {
        const stream = parts.map(([printed, sent]) => printed + frame(sent)).join('');
        const reader = new MessageReader('TOKEN');
        const messages = (stream.match(new RegExp(`.{1,${size}}`, 'gs')) ?? []).flatMap((chunk) => reader.read(chunk));
        expect(rejoined(messages)).toBe(stream);
        expect(messages.filter(({ type }) => type !== 'stdout')).toEqual(parts.map(([, sent]) => sent));
      }),
      SEEDED,
    );
  });

  test('are garbled if they are anything else', () => {
    fc.assert(
      fc.property(fc.oneof(fc.json(), fc.string()), (body) => {
        expect(new MessageReader('TOKEN').read(`\0TOKEN${body}\n`)).toEqual([{ type: 'garbled' }]);
      }),
      SEEDED,
    );
    expect(new MessageReader('TOKEN', 10).read('\0TOKEN{"no end')).toEqual([{ type: 'garbled' }]);
  });
});

describe('class files', () => {
  test('any damage gives a class or a ClassFormatError', async () => {
    const [bytes] = await compile([
      '{ long f(int i) { switch (i) { case 1: case 2: case 3: i += 300; } switch (i) { case 9: case 900: System.exit(0); } return 7L * new java.util.Random().nextInt(6); } }',
    ]);
    const hooks = [...parseClass(redirect(parseClass(bytes), true)).members.values()].filter(
      ({ owner }) => owner === 'gradewright/Hooks',
    );
    expect(hooks.map(({ name }) => name)).toEqual(['exit', 'newRandom', 'nextInt']);
    const damage = fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 4 });
    fc.assert(
      fc.property(damage, fc.nat(bytes.length * 3), (changes, length) => {
        const damaged = Buffer.from(bytes);
        for (const [at, value] of changes) damaged[at] = value;
        try {
          redirect(parseClass(damaged.subarray(0, length)), true);
        } catch (error) {
          expect(error).toBeInstanceOf(ClassFormatError);
        }
      }),
      { ...SEEDED, numRuns: 5000 },
    );
  });

  test('only code that can reach nothing may share a JVM', async () => {
    const inMethod = (code) => `{ void f() throws Exception { ${code} } }`;
    const harmless = inMethod(
      'System.out.printf("%d", new java.util.Scanner(System.in).nextInt()); Runnable r = () -> System.exit(0);',
    );
    const others = [
      ...[
        'new java.io.PrintStream("file");',
        'new java.util.Formatter("file");',
        'new java.util.Scanner(new java.io.File("file"));',
        'System.setOut(null);',
        'System.getProperties();',
        'java.util.Locale.setDefault(null);',
        'new Thread().start();',
        'getClass().getClassLoader();',
        'java.lang.invoke.MethodHandles.lookup();',
        'java.util.List.of().parallelStream();',
        'java.util.function.Supplier<Runtime> s = Runtime::getRuntime;',
      ].map(inMethod),
      '{ protected void finalize() {} }',
      'extends Thread {}',
      'implements java.util.concurrent.Executor { public void execute(Runnable r) {} }',
    ];
    const verdicts = (await compile([harmless, ...others])).map((bytes, index) =>
      isSelfContained(new Map([[`C${index}`, parseClass(bytes)]])),
    );
    expect(verdicts).toEqual([true, ...others.map(() => false)]);
  });
});

test.each(Object.entries({ JAVA_LEXIS, C_LEXIS, QUOTES_LEXIS }))('%s loses nothing and moves nothing', (_, lexis) => {
  const source = fc
    .array(fc.constantFrom('"', "'", '"""', '`', 'R"(', ')"', '//', '/*', '*/', '\\', '\n', 'x', '1', ' '))
    .map((parts) => parts.join(''));
  const whole = (text) =>
    lex(text, lexis)
      .map((piece) => piece.text)
      .join('');
  fc.assert(
    fc.property(source, (text) => whole(text) === text && codeOnly(text, lexis).length === text.length),
    SEEDED,
  );
});

test('the lexer knows what is code', () => {
  expect(codeOnly(`1'000'000 + '"' + R"x(")x" + n // it's`, C_LEXIS)).toBe("1'000'000 +     +          + n        ");
  expect(codeOnly('a("//\\"") /* " */ b', JAVA_LEXIS)).toBe('a(      )         b');
});
