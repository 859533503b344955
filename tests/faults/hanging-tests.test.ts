/** A test that hangs, or ends the run, costs only itself. */
import { describe, expect, it } from 'vitest';
import { edited, FULL } from '../support/cli.ts';
import { graderFor, javaLab, labOf, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

/** Grades a program, and gives the checks that did not pass by their names. */
async function lossesIn(language: string, [file, source], [testFile, tests]) {
  const yaml = `reference: solution
limits: { cpuSeconds: 0.5, wallSeconds: 0.5 }
checks: [{ id: t, points: 60, tests: tests/${testFile} }]`;
  const lab = labOf(language, yaml, { [`solution/${file}`]: source, [`tests/${testFile}`]: tests });
  const grade = await graderFor(lab, runner);
  return async (text: string, due = 'failed') => {
    const { checks } = await grade({ [file]: text });
    const lost = checks.filter(({ status }) => status !== 'passed');
    expect(lost.map(({ status }) => status)).toEqual(lost.map(() => due));
    return Object.fromEntries(lost.map(({ id, message, hint = '' }) => [id.slice(2), `${message} ${hint}`]));
  };
}

describe('node:test', () => {
  const RIGHT = 'exports.job = async () => 1;';
  const inNode = (tests: string) =>
    lossesIn(
      'javascript',
      ['lab.js', RIGHT],
      [
        'lab.test.js',
        `const { test, describe, before, after, beforeEach, afterEach } = require('node:test');
const assert = require('node:assert');\nconst { job } = require('./lab');\n${tests}`,
      ],
    );
  const PENDING = 'exports.job = () => new Promise(() => {});';
  const AROUND = `let count = 0;
test('first', () => void count++);
test('second', (t, done) => { count++; done(); });
test('stuck', async () => void (await job()));
test('last', () => assert.equal(count, 2));`;

  it('goes on after a promise that never settles, with what earlier tests set up', async () => {
    expect(await (await inNode(AROUND))(PENDING)).toEqual({
      stuck: expect.stringMatching(/never finished.*promise that is neither resolved nor rejected/),
    });
  });

  it('goes on after a callback, a subtest or a hook that never ends', FULL, async () => {
    const losses = await inNode(`test('callback', (t, done) => void job().then(() => done()));
test('subtest', async (t) => { await t.test('inner', () => job()); });
describe('a', () => { before(() => job()); test('setUp1', () => {}); test('setUp2', () => {}); });
describe('b', () => { after(() => job()); test('clearedUp', () => {}); });
describe('c', () => { let n = 0; beforeEach(() => n++ === 0 || job()); test('once', () => {}); test('twice', () => {}); });
describe('d', () => { afterEach((t) => t.name.endsWith('tidy') && job()); test('tidy', () => {}); test('next', () => {}); });
describe('e', { concurrency: true }, () => { test('beside', async () => {}); test('racing', () => job()); test('behind', () => {}); });
test('last', () => {});`);
    expect(
      Object.keys(await losses(PENDING))
        .sort()
        .join(' '),
    ).toBe('callback racing setUp1 setUp2 subtest tidy twice');
  });

  it.each([
    ['an endless loop', 'for (;;);', /still running/],
    ['a wait with a timer running', 'await new Promise(() => setInterval(() => {}, 1000));', /hung until/],
    ['an exit', 'process.exit(0);', /exit\(0\)/],
    [
      'a read',
      "await new Promise((go) => require('readline').createInterface(process.stdin).question('', go));",
      /never finished/,
    ],
  ])('goes on after %s', FULL, async (_name, code, message) => {
    const losses = await inNode(AROUND);
    expect(await losses(`exports.job = async () => { ${code} };`)).toEqual({ stuck: expect.stringMatching(message) });
  });

  it('does not blame the test before a hook that ends the run', FULL, async () => {
    const losses = await inNode(`test('first', () => {});
describe('a', () => { before(() => job()); test('setUp', () => {}); });
describe('b', () => { after(() => job()); test('clearedUp', () => {}); });`);
    expect(Object.keys(await losses('exports.job = () => process.exit(1);'))).toEqual(['setUp']);
  });

  it('asks a person about a test that the timer of an earlier one ends', FULL, async () => {
    const losses = await inNode(`let release;
test('starts', () => void job(() => release));
test('waits', () => new Promise((resolve) => { release = true; setTimeout(resolve, 50); }));
test('last', () => {});`);
    expect(
      await losses('exports.job = (isDue) => setInterval(() => isDue() && process.exit(1), 1);', 'review'),
    ).toEqual({ waits: expect.stringContaining('passes by itself') });
  });

  it('passes tests that leave a timer running', FULL, async () => {
    expect(await (await inNode(AROUND))('exports.job = async () => setInterval(() => {}, 1000);')).toEqual({});
  });

  it('reaches tests that are declared only after the one that hangs', FULL, async () => {
    const losses = await inNode("(async () => { await test('stuck', () => job()); await test('last', () => {}); })();");
    expect(Object.keys(await losses(PENDING))).toEqual(['stuck']);
    const within = await inNode(
      "test('all', async () => { await test('stuck', () => job()); await test('last', () => {}); });",
    );
    expect(Object.keys(await within(PENDING))).toEqual(['stuck']);
  });
});

describe('Python', () => {
  const RIGHT = 'def job(): pass\n';
  const CLASSES = `import unittest
from lab import job
class A(unittest.TestCase):
    @classmethod
    def setUpClass(cls): job()
    def test_set_up(self): pass
class B(unittest.TestCase):
    @classmethod
    def tearDownClass(cls): job()
    def test_cleared_up(self): pass
class C(unittest.TestCase):
    def test_last(self): pass
`;

  it("goes on after a class's own setting up or clearing up ends the run", async () => {
    const losses = await lossesIn('python', ['lab.py', RIGHT], ['test_lab.py', CLASSES]);
    expect(await losses('def job(): raise SystemExit(3)\n')).toEqual({
      test_set_up: expect.stringContaining('exit(3)'),
    });
  });

  it('goes on after a deadlock, an exit or a read in a test or its fixture', FULL, async () => {
    const tests = `import pytest
from lab import job
@pytest.fixture
def done(): job()
def test_fixture(done): pass
def test_body(): job()
def test_last(): pass
`;
    const losses = await lossesIn('python', ['lab.py', RIGHT], ['test_lab.py', tests]);
    for (const [code, message] of [
      ['import threading; lock = threading.Lock(); lock.acquire(); lock.acquire()', /hung until/],
      ['import sys; sys.exit()', /calling exit/],
      ['input()', /EOFError/],
    ] as const) {
      const lost = expect.stringMatching(message);
      expect(await losses(`def job(): ${code}\n`)).toEqual({ test_fixture: lost, test_body: lost });
    }
  });

  it('gives a test its whole time, however many have hung before it', FULL, async () => {
    const stuck = [1, 2, 3].map((number) => `    def test_${number}(self): job()\n`).join('');
    const tests = `import unittest
from lab import job, work
class T(unittest.TestCase):
${stuck}    def test_work(self): work()
`;
    const yaml =
      'reference: solution\nlimits: { cpuSeconds: 4, wallSeconds: 0.25 }\nchecks: [{ id: t, points: 4, tests: test_lab.py }]';
    const lab = labOf('python', yaml, { 'solution/lab.py': `${RIGHT}def work(): pass\n`, 'test_lab.py': tests });
    const source = `import threading, time
def job():
    threading.Event().wait()
def work():
    end = time.process_time() + 1.2
    while time.process_time() < end: pass
`;
    const { checks } = await (await graderFor(lab, runner))({ 'lab.py': source });
    expect(checks.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed', 'passed']);
  });
});

describe('JUnit', () => {
  it('goes on after a test, or the setting up of a nested class, ends the run', FULL, async () => {
    const source = 'public class lab { static void open() {} static void job() throws Exception {} }';
    const tests = `import org.junit.jupiter.api.*;
class LabTest {
  @Test void stuck() throws Exception { lab.job(); }
  @Nested @TestInstance(TestInstance.Lifecycle.PER_CLASS) class Inner { @BeforeAll void open() { lab.open(); } @Test void opened() {} }
  @Nested class Before { @Test void early() {} }
  @Nested class Rest { @Test void late() {} }
}`;
    const losses = await lossesIn('java', ['lab.java', source], ['LabTest.java', tests]);
    const wrong = edited(source, 'open() {}', 'open() { System.exit(1); }');
    expect(await losses(edited(wrong, 'Exception {}', 'Exception { System.exit(2); }'))).toEqual({
      opened: expect.stringContaining('exit(1)'),
      stuck: expect.stringContaining('exit(2)'),
    });
  });

  it('explains a static Scanner under tests that each set the input', async () => {
    const reads = 'System.out.println(in.nextInt() * 2);';
    const SCANNER = 'Scanner in = new Scanner(System.in);';
    const tests = `import org.junit.*;
@FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class LabTest {
  void play(String input) throws Exception { System.setIn(new java.io.ByteArrayInputStream(input.getBytes())); lab.main(null); }
  @Test public void one() throws Exception { play("1\\n"); }
  @Test public void two() throws Exception { play("2\\n"); }
}`;
    const losses = await lossesIn('java', ['lab.java', javaLab(SCANNER + reads)['lab.java']], ['LabTest.java', tests]);
    expect(await losses(javaLab(reads, `static ${SCANNER}`)['lab.java'])).toEqual({
      two: expect.stringMatching(/NoSuchElementException.*static Scanner/s),
    });
    const greedy = await losses(javaLab(SCANNER + reads + reads)['lab.java']);
    expect(greedy.two).toMatch(/^NoSuchElementException(?!.*static)/s);
  });
});
