/** A test keeps its identity whatever the student's code calls it. */
import { describe, expect, it } from 'vitest';
import { edited, FULL, verdicts } from '../support/cli.ts';
import { graderFor, labOf, notPassed, sandboxedRunner } from '../support/grading.ts';

const runner = await sandboxedRunner();

async function graderOf(language: string, [file, source], [testFile, tests], more = '') {
  const yaml = `reference: solution\nchecks: [{ id: t, points: 30, tests: tests/${testFile}${more} }]`;
  const lab = labOf(language, yaml, { [`solution/${file}`]: source, [`tests/${testFile}`]: tests });
  const grade = await graderFor(lab, runner);
  return (text: string) => grade({ [file]: text });
}

const LIGHTS = `from enum import Enum
class Light(Enum):
    RED = 1
    AMBER = 2
    GREEN = 3
def wait(light):
    return 0 if light is Light.GREEN else 30
`;
const RENAMED = LIGHTS.replaceAll('Enum', 'IntEnum');

describe('pytest', () => {
  const listed = `import pytest
from lab import Light, wait
@pytest.mark.parametrize("light,secs", [(Light.RED, 30), (Light.AMBER, 30), (Light.GREEN, 0)])
def test_wait(light, secs):
    assert wait(light) == secs
`;
  const NEVER_GREEN = edited(RENAMED, 'return 0', 'return 5');

  it('knows a test whose parameters have other ids, and weighs it as before', async () => {
    const weights = ', weights: { "test_wait[Light.GREEN-0]": 4 }';
    const grade = await graderOf('python', ['lab.py', LIGHTS], ['test_lab.py', listed], weights);
    expect((await grade(RENAMED)).score).toBe(30);
    const wrong = await grade(NEVER_GREEN);
    expect(verdicts(wrong)).toEqual({
      't.test_wait-Light-AMBER-30': 'passed 5',
      't.test_wait-Light-GREEN-0': 'failed 0',
      't.test_wait-Light-RED-30': 'passed 5',
    });
    expect(wrong.checks[1].message).toMatch(/5 == 0[\s\S]*this test is named test_wait\[3-0\]/);
  });

  it('takes a stored list that has only names', async () => {
    const names = ['AMBER-30', 'GREEN-0', 'RED-30'].map((id) => ({
      file: 'test_lab.py',
      name: `test_wait[Light.${id}]`,
    }));
    const grade = await graderOf(
      'python',
      ['lab.py', ''],
      ['test_lab.py', listed],
      `, testList: ${JSON.stringify(names)}`,
    );
    expect((await grade(RENAMED)).score).toBe(30);
    expect(notPassed(await grade(edited(LIGHTS, 'return 0', 'return 5')))).toEqual([
      expect.stringContaining('GREEN-0 failed'),
    ]);
  });

  it(
    "follows the student's own cases, in any order, and asks a person about another number of them",
    FULL,
    async () => {
      const each = `import pytest
from lab import Light, wait
@pytest.mark.parametrize("light", list(Light))
def test_wait(light):
    assert wait(light) == {"RED": 30, "AMBER": 30, "GREEN": 0, "BLINK": 30}[light.name]
@pytest.mark.skip
def test_later(): pass
def test_red(): assert wait(Light.RED) == 30
`;
      const grade = await graderOf('python', ['lab.py', LIGHTS], ['test_lab.py', each]);
      const withMembers = (members: string) => LIGHTS.replace(/ +RED.*GREEN = 3/s, `    ${members}`);
      const statuses = async (source: string) => (await grade(source)).checks.map(({ status }) => status).join(' ');
      const turned = withMembers('GREEN, RED, AMBER = 1, 2, 3');
      expect(await statuses(edited(turned, 'return 0', 'return 5'))).toBe('passed passed failed passed');
      expect(await statuses(withMembers('BLINK, RED, AMBER, GREEN = range(4)'))).toBe('passed passed passed passed');
      expect(await statuses(withMembers('BLUE, RED, AMBER, GREEN = range(4)'))).toBe('passed passed review passed');
      expect(notPassed(await grade(withMembers('RED, GREEN = 1, 2')))).toEqual([
        expect.stringMatching(/AMBER review: .*2 cases where the instructor's gives 3/),
      ]);
    },
  );
});

it("unittest knows tests that are named after the student's values", async () => {
  const tests = `import unittest
from lab import Light, wait
class T(unittest.TestCase): pass
for light, secs in [(Light.RED, 30), (Light.AMBER, 30), (Light.GREEN, 0)]:
    setattr(T, "test_" + str(light).split(".")[-1], lambda self, a=light, b=secs: self.assertEqual(wait(a), b))
`;
  const grade = await graderOf('python', ['lab.py', LIGHTS], ['test_lab.py', tests]);
  expect(notPassed(await grade(edited(RENAMED, 'return 0', 'return 5')))).toEqual([
    expect.stringMatching(/^t.test_GREEN failed: 5 != 0/),
  ]);
});

it("node:test knows tests and suites that are named after the student's values", async () => {
  const source = "exports.KIND = 'coins';\nexports.coin = (cents) => ({ cents, toString: () => cents + 'c' });";
  const tests = `const { describe, it } = require('node:test');
const assert = require('node:assert');
const { KIND, coin } = require('./lab');
describe(KIND, () => {
  for (const cents of [5, 25, 10]) it(\`\${coin(cents)} keeps its value\`, () => assert.equal(coin(cents).cents, cents));
});`;
  const grade = await graderOf('javascript', ['lab.js', source], ['lab.test.js', tests]);
  const nameless = "exports.KIND = 'money';\nexports.coin = (cents) => ({ cents });";
  expect((await grade(nameless)).score).toBe(30);
  expect(notPassed(await grade(edited(nameless, '{ cents }', '{ cents: cents % 20 }')))).toEqual([
    expect.stringMatching(/^t.25c-keeps-its-value failed/),
  ]);
});

describe('JUnit', () => {
  const NAME = 'public String toString() { return "Coin(" + cents + ")"; }';
  const coin = `public class lab { final int cents; lab(int cents) { this.cents = cents; } int value() { return cents; } ${NAME} }`;
  const wrong = (source: string) => edited(source, 'return cents;', 'return cents % 20;');

  it("4 knows parameters that are named by the student's toString, even all alike or by address", async () => {
    const tests = `import org.junit.*; import org.junit.runner.*; import org.junit.runners.*;
@RunWith(Parameterized.class) public class CoinTest {
  @Parameterized.Parameters(name = "{0}") public static Object[][] coins() {
    return new Object[][] { { new lab(5), 5 }, { new lab(25), 25 }, { new lab(10), 10 } }; }
  @Parameterized.Parameter(0) public lab coin;
  @Parameterized.Parameter(1) public int cents;
  @Test public void keeps() { Assert.assertEquals(cents, coin.value()); }
}`;
    const grade = await graderOf('java', ['lab.java', coin], ['CoinTest.java', tests]);
    expect((await grade(edited(coin, NAME, ''))).score).toBe(30);
    expect(notPassed(await grade(wrong(edited(coin, '"Coin(" + cents + ")"', '"coin"'))))).toEqual([
      expect.stringMatching(/^t.keeps-Coin-25 failed/),
    ]);
  });

  it('5 knows parameterised, dynamic and overloaded tests', FULL, async () => {
    const tests = `import java.util.stream.*; import org.junit.jupiter.api.*;
import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
@TestMethodOrder(MethodOrderer.Random.class) class CoinTest {
  static Stream<lab> coins() { return Stream.of(new lab(5), new lab(25)); }
  @ParameterizedTest(name = "{0}") @MethodSource("coins") void each(lab coin) { Assertions.assertTrue(coin.value() > 0); }
  @TestFactory Stream<DynamicTest> made() {
    return coins().map(coin -> DynamicTest.dynamicTest("" + coin, () -> Assertions.assertEquals(coin.cents, coin.value()))); }
  @Test void keeps() { Assertions.assertEquals(5, new lab(5).value()); }
  @Test void keeps(TestInfo info) { Assertions.assertEquals(25, new lab(25).value()); }
  @Disabled @Test void later() {}
}`;
    const grade = await graderOf('java', ['lab.java', coin], ['CoinTest.java', tests]);
    expect((await grade(edited(coin, NAME, ''))).score).toBe(30);
    expect(verdicts(await grade(wrong(edited(coin, NAME, ''))))).toEqual({
      't.each': 'passed 10',
      't.keeps': 'failed 0',
      't.made': 'failed 0',
    });
  });
});
