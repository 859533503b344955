import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { Jvm } from '../../harness/languages/java/jvm.ts';
import { findPython } from '../../harness/languages/python/interpreter.ts';
import { pythonSpawner } from '../../harness/languages/python/program.ts';
import { DEFAULT_LIMITS } from '../../harness/sandbox/limits.ts';
import { SandboxPool } from '../../harness/sandbox/pool.ts';
import { shellSpawner } from '../../harness/sandbox/spawner.ts';
import { FORBIDDEN_CALL } from '../../harness/sandbox/system-calls.ts';
import { FULL, ROOT, verdicts } from '../support/cli.ts';
import { graderFor, javaLab, labOf, notPassed, sandboxedRunner, transcriptLab } from '../support/grading.ts';

const [runner, plainRunner] = [await sandboxedRunner(), await sandboxedRunner({ plain: true })];
const python = findPython();

async function runIn(pool, request, input = '') {
  const runtime = [join(ROOT, 'dist/runtime/python')];
  const run = await pool.launch({
    sandbox: runner.sandbox,
    toolchain: python.toolchain,
    runtime,
    limits: DEFAULT_LIMITS,
    ...request,
  });
  let printed = '';
  const note = (text) => (printed += text);
  run.listen({ stdout: note, stderr: note });
  run.write(input);
  run.endInput();
  const status = await run.exited;
  await run.dispose();
  return { status, printed: printed.replace(/\0T.*\n/g, '') };
}

describe.each([
  ['the shell', shellSpawner, [python.executable, 'lab.py']],
  ['Python', pythonSpawner, pythonSpawner().command.slice(0, -3)],
])('a sandbox that %s starts runs in', (_, starter, command) => {
  const pool = new SandboxPool(starter);
  afterAll(() => pool.close());
  const env = {
    GRADEWRIGHT_RUN: JSON.stringify({ entry: 'lab.py', token: 'T', seed: 1, steerable: false, waitsByDates: false }),
  };
  const run = (code, input) =>
    runIn(pool, { command, env, plant: (scratch) => scratch.plant({ 'lab.py': `import os, sys\n${code}` }) }, input);

  test('is used again, and keeps no file, process, input or setting of the run before', async () => {
    const look = `import resource
print(os.listdir(), os.stat(".").st_mode, os.umask(0), resource.getrlimit(resource.RLIMIT_NOFILE), os.get_blocking(1), repr(sys.stdin.read()))
print(len([name for name in os.listdir("/proc") if name.isdigit()]), hasattr(os, "left"), os.getenv("LEFT"), os.listdir("/proc/1"))
print(os.stat("/proc/self").st_dev)`;
    const before = await run(look);
    const mess = `import resource, signal
os.makedirs("a/b"); open("a/b/c", "w").write("x"); os.symlink("/usr", "link"); os.chmod(".", 0o700); os.umask(0o777)
resource.setrlimit(resource.RLIMIT_NOFILE, (50, 50)); os.set_blocking(1, False); os.left = os.environ["LEFT"] = "x"
for each in (signal.SIGKILL, signal.SIGSTOP, signal.SIGINT, signal.SIGTERM): os.kill(1, each)
if os.fork() == 0:
    while True: signal.pause()
print("made")`;
    expect(await run(mess, 'unread\n'.repeat(20_000))).toEqual({ status: 0, printed: 'made\n' });
    expect(await run(look)).toEqual(before);
    expect(before.printed).toMatch(/^\['lab.py'\] .* True ''\n2 False None \[\]\n/);
    const pids = [await run('print(os.getpid())'), await run('print(os.getpid())')].map(({ printed }) =>
      Number(printed),
    );
    expect(pids[1]).toBeGreaterThan(pids[0]);
  });

  test.each([
    'import socket; socket.socket()',
    'import ctypes; ctypes.CDLL(None).shmget(1, 10, 0o1600)',
    'os.setxattr(".", "user.left", b"x")',
    'os.setpriority(os.PRIO_PROCESS, 1, 5)',
    'import resource; resource.prlimit(1, resource.RLIMIT_NOFILE, (9, 9))',
    'import fcntl; fcntl.fcntl(1, 1031, 4096)',
    'import fcntl; fcntl.ioctl(os.open(".", 0), 0x40086602, bytes(8))',
  ])('stops a call that could outlast the run: %s', async (code) =>
    expect((await run(code)).status).toBe(FORBIDDEN_CALL),
  );

  test('passes on more input and output than a pipe holds', async () => {
    const text = 'é line\n'.repeat(30_000);
    expect((await run('sys.stdout.write(sys.stdin.read())', text)).printed === text).toBe(true);
  });
});

test('any word reaches a command as it is', async () => {
  const pool = new SandboxPool(shellSpawner);
  const word = fc
    .array(fc.constantFrom("'", '"', '$(id)', '`', '\\', '\n', ';', ' ', '*', 'é', ')'), { maxLength: 8 })
    .map((parts) => parts.join(''));
  const arrives = async (text) => {
    const command = ['sh', '-c', 'printf %s "$1|$A"', 'sh', text];
    expect((await runIn(pool, { command, env: { A: text } })).printed).toBe(`${text}|${text}`);
  };
  await fc.assert(fc.asyncProperty(word, arrives), { seed: 1, numRuns: 200 }).finally(() => pool.close());
});

describe('the tuned path and the plain one give the same verdict', () => {
  const C = (body) => ({
    'lab.c': `#include <stdio.h>\n#include <unistd.h>\n#include <sys/socket.h>\nint main(void) { int n; ${body} }`,
  });
  const LIMITS = 'limits: { memoryMegabytes: 100, cpuSeconds: 1 }';

  test.each([
    ['python', 'passed', { 'lab.py': 'import socket\nn = input("N? ")\nsocket.socket()\nprint(n)' }],
    ['python', 'passed', { 'lab.py': 'import os\nprint(int(input("N? ")) * os.getpid() // 2)' }],
    ['python', 'failed', { 'lab.py': 'input("Wrong? ")\nwhile True: pass' }],
    ['python', 'failed', { 'lab.py': 'print("N? ", end="")\nprint(7)\ninput()' }],
    ['c', 'passed', C('printf("N? "); scanf("%d", &n); socket(AF_UNIX, SOCK_STREAM, 0); printf("%d\\n", n);')],
    ['c', 'passed', C('double cbrt(double); printf("N? "); scanf("%d", &n); printf("%.0f\\n", cbrt(n * 49.0));')],
    ['c', 'failed', C('int missing(void); return missing();')],
    ['c', 'failed', C('scanf("%d", &n); printf("N? %d\\n", n);')],
    [
      'javascript',
      'passed',
      { 'lab.js': 'const n = require("prompt-sync")()("N? "); process.on("exit", () => console.log(n));' },
    ],
    [
      'javascript',
      'failed',
      {
        'lab.js':
          'const n = require("prompt-sync")()("N? "); const all = []; while (all.length < 14) all.push(new Array(1e6).fill(0.5)); console.log(n);',
      },
    ],
    [
      'javascript',
      'passed',
      {
        'lab.js':
          'const n = require("prompt-sync")()("N? "); const all = []; while (all.length < 6) all.push(new Array(1e6).fill(0.5)); console.log(n);',
      },
    ],
  ])('in %s, %s: %j', async (language, status, files) => {
    const lab = transcriptLab(language, 'N? «7»\n7\n', LIMITS);
    const [tuned, plain] = await Promise.all(
      [runner, plainRunner].map(async (each) => (await (await graderFor(lab, each))(files)).checks),
    );
    expect(tuned).toEqual(plain);
    expect(tuned[0].status).toBe(status);
  });
});

describe('in a JVM that is passed on', () => {
  const twice = (console) =>
    labOf(
      'java',
      'checks: [{ id: a, points: 1, transcript: a.transcript }, { id: b, points: 1, transcript: a.transcript }]',
      {
        'a.transcript': `format: 1\n---\n${console}`,
      },
    );

  test.each([
    ['a variable', 'static int n;', 'n++'],
    ['a constant that holds an array', 'static final int[] N = {0};', 'N[0]++'],
  ])('%s starts afresh in each run', async (_, member, count) =>
    expect(
      notPassed(await (await graderFor(twice('0\n'), runner))(javaLab(`System.out.println(${count});`, member))),
    ).toEqual([]),
  );

  test('a program finds no file of the one before, and no way to its memory or open files', async () => {
    const gradeFiles = await graderFor(twice('0 false false\n'), runner);
    const look =
      'System.out.println(new java.io.File(".").list().length + " " + new java.io.File("/proc/self/mem").exists() + " " + new java.io.File("/proc/self/fd").exists());';
    const leave =
      'for (int i = 0; i < 50; i++) new java.io.FileOutputStream("f" + i).write(new byte[100000]); new java.io.File(".").setReadOnly();';
    for (let round = 0; round < 8; round++) expect(notPassed(await gradeFiles(javaLab(look + leave)))).toEqual([]);
  });

  test('a program that catches being stopped does not spill into the next run', async () => {
    const body =
      'Scanner in = new Scanner(System.in); System.out.print("N? "); while (true) try { in.nextLine(); } catch (Throwable t) { System.out.println("Again"); }';
    const { checks } = await (await graderFor(twice('N? «1»\n'), runner))(javaLab(body));
    expect(checks.map(({ message }) => message)).toEqual(Array(2).fill(expect.stringContaining('asks for more input')));
  });
});

describe('runs that are made ahead', () => {
  const checks = [1, 2, 3, 1].map((n, at) => ({
    id: `call${at}`,
    points: 1,
    method: 'twice',
    calls: [{ args: [n], returns: 2 * n }],
  }));
  const lab = () =>
    labOf(
      'java',
      `limits: { cpuSeconds: 1, memoryMegabytes: 64 }
methods: { twice: { params: [int], returns: int } }
checks: ${JSON.stringify([...checks, { id: 'main', points: 1, transcript: 'a.transcript' }])}`,
      { 'a.transcript': 'format: 1\n---\nN? «4»\n8\n' },
    );
  const program = (atTwo, fields = '') =>
    javaLab(
      'System.out.print("N? "); System.out.println(twice(new Scanner(System.in).nextInt()));',
      `${fields} static int twice(int n) { if (n == 2) { ${atTwo} } return 2 * n; }`,
    );
  const graderAfterOthers = async () => {
    const gradeFiles = await graderFor(lab(), runner);
    for (let count = 0; count < 2; count++) await gradeFiles(program(''));
    return gradeFiles;
  };

  test.each([
    ['that comes first', () => graderFor(lab(), runner)],
    ['that comes after others', graderAfterOthers],
  ])('take one command for a right program %s', async (_, newGrader) => {
    const gradeFiles = await newGrader();
    const sent = vi.spyOn(Jvm.prototype, 'send');
    expect(notPassed(await gradeFiles(program('')))).toEqual([]);
    const commands = sent.mock.calls.map(([command]) => command).filter((command) => command.run ?? command.series);
    sent.mockRestore();
    expect(commands).toMatchObject([{ series: { length: 5 } }]);
  });

  test.each([
    ['returns a wrong value', 'return 0;', false],
    ['throws', 'return n / 0;', false],
    ['exits', 'System.exit(3);', false],
    ['asks for input', 'new Scanner(System.in).next();', false],
    ['catches being stopped', 'while (true) try { System.in.read(); } catch (Throwable t) {}', false],
    ['loops for ever', 'while (true);', false],
    ['prints for ever', 'while (true) System.out.println("Again and again");', false],
    ['recurses for ever', 'return twice(n);', false],
    ['fills the memory', 'List<long[]> all = new ArrayList<>(); while (true) all.add(new long[100000]);', false],
    ['closes the console', 'System.out.close(); new Scanner(System.in).close();', true],
    ['is slow', 'for (long end = System.nanoTime() + 400_000_000; System.nanoTime() < end; );', true],
    [
      'interrupts itself',
      'Thread.currentThread().interrupt(); } else synchronized ("") { try { "".wait(1); } catch (InterruptedException e) { n = 0; }',
      true,
    ],
    ['leaves a value behind', 'left = 1; } else { n += left;', true, 'static int left;'],
  ])('grade a method that %s as the plain path does', FULL, async (_, atTwo, isRight, fields) => {
    const files = program(atTwo, fields);
    const [ahead, first, plain] = await Promise.all(
      [graderAfterOthers(), graderFor(lab(), runner), graderFor(lab(), plainRunner)].map(async (made) =>
        (await made)(files),
      ),
    );
    expect(ahead.checks).toEqual(first.checks);
    expect(verdicts(ahead)).toEqual(verdicts(plain));
    expect(ahead.checks.filter(({ status }) => status !== 'passed').map(({ id }) => id)).toEqual(
      isRight ? [] : ['call1'],
    );
  });
});
