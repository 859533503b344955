/** A C++ class on a suite of tests, against building and running that suite for each student. */
import { mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import pLimit from 'p-limit';
import { writeAtomically } from '../harness/core/files.ts';
import type { Result } from '../harness/core/result.ts';
import { FAULTY_EVERY } from './made-class.ts';
import { grade, report, seconds } from './measure.ts';

const SIZE = 40;
const HEADER = `#pragma once
#include <string>
class Ratio {
  int top, bottom;
public:
  Ratio(int top = 0, int bottom = 1);
  Ratio plus(const Ratio &other) const;
  Ratio times(const Ratio &other) const;
  std::string text() const;
};
`;
const SOURCE = `#include "Ratio.h"
#include <numeric>
#include <stdexcept>
Ratio::Ratio(int a, int b) {
  if (b == 0) throw std::invalid_argument("zero");
  int common = std::gcd(a, b) * (b < 0 ? -1 : 1);
  top = a / common;
  bottom = b / common;
}
Ratio Ratio::plus(const Ratio &o) const { return Ratio(top * o.bottom + o.top * bottom, bottom * o.bottom); }
Ratio Ratio::times(const Ratio &o) const { return Ratio(top * o.top, bottom * o.bottom); }
std::string Ratio::text() const { return std::to_string(top) + "/" + std::to_string(bottom); }
`;
const FAULTS: [string, string][] = [
  ['(b < 0 ? -1 : 1)', '1'],
  ['+ o.top * bottom', '+ o.top'],
];
const CASES = `#include "Ratio.h"
TEST_CASE("zero") { CHECK(Ratio().text() == "0/1"); }
TEST_CASE("reduces") { CHECK(Ratio(6, 8).text() == "3/4"); }
TEST_CASE("sign") { CHECK(Ratio(1, -2).text() == "-1/2"); }
TEST_CASE("adds") { CHECK(Ratio(1, 2).plus(Ratio(1, 3)).text() == "5/6"); }
TEST_CASE("multiplies") { CHECK(Ratio(2, 3).times(Ratio(3, 4)).text() == "1/2"); }
TEST_CASE("refuses") { CHECK_THROWS(Ratio(1, 0)); }
`;
/** doctest's main is small, so there is less to save by compiling it once. */
const FRAMEWORKS: Record<string, { head: string; args: string[]; target: number }> = {
  Catch2: { head: '#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n', args: ['-r', 'xml'], target: 2 },
  doctest: {
    head: '#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN\n#include <doctest/doctest.h>\n',
    args: ['-r=xml'],
    target: 1.5,
  },
};

function sourceOf(student: number): string {
  const [right, wrong] =
    (student + 1) % FAULTY_EVERY === 0 ? (FAULTS[Math.floor(student / FAULTY_EVERY) % FAULTS.length] ?? []) : [];
  return `${SOURCE.replace(right ?? '', wrong ?? '')}int student${student}() { return ${student}; }\n`;
}

/** The grader starts with an empty cache, so its time includes compiling the framework once. */
export async function nativeSuites(work: string, cores: number, options: string[]): Promise<void> {
  for (const [name, { head, args, target }] of Object.entries(FRAMEWORKS)) {
    const folder = mkdtempSync(join(work, 'native-'));
    const [lab, students, out] = ['lab', 'class', 'out'].map((part) => join(folder, part)) as [string, string, string];
    const checks = [{ id: 'unit', points: 6, tests: 'tests.cpp' }];
    writeAtomically(
      join(lab, 'assignment.yaml'),
      JSON.stringify({ format: 1, name: 'ratio', language: 'cpp', entry: 'Ratio', reference: 'solution', checks }),
    );
    writeAtomically(join(lab, 'tests.cpp'), head + CASES);
    const homes = Array.from({ length: SIZE }, (_, at) => join(students, `student${at}`));
    for (const [at, home] of [...homes, join(lab, 'solution')].entries()) {
      writeAtomically(join(home, 'Ratio.h'), `${HEADER}int student${at}();\n`);
      writeAtomically(join(home, 'Ratio.cpp'), sourceOf(at));
    }
    const passedPlainly = async (home: string, at: number): Promise<number> => {
      const binary = join(folder, `tests${at}`);
      await execa('c++', ['-I', home, join(lab, 'tests.cpp'), join(home, 'Ratio.cpp'), '-o', binary]);
      const { stdout } = await execa(binary, args, { reject: false });
      return stdout.match(/(<OverallResult |test_case_)success="true"/g)?.length ?? 0;
    };
    // Enough students to meet every fault.
    const sampled = homes.slice(0, Math.max(cores, FAULTY_EVERY * FAULTS.length));
    let expected: number[] = [];
    const plain = await seconds(async () => (expected = await pLimit(cores).map(sampled, passedPlainly)));
    const usualCache = process.env.GRADEWRIGHT_CACHE;
    process.env.GRADEWRIGHT_CACHE = join(folder, 'cache');
    const time = await seconds(() => grade(['class', students, '-a', lab, '--out', out, ...options]));
    process.env.GRADEWRIGHT_CACHE = usualCache ?? '';
    const scores = sampled.map(
      (_, at) => (JSON.parse(readFileSync(join(out, 'results', `student${at}.json`), 'utf8')) as Result).score,
    );
    if (scores.join() !== expected.join())
      throw new Error(`The grader passed ${scores} tests of ${name}, and the baseline ${expected}.`);
    const whole = (plain * SIZE) / sampled.length;
    report(
      `A C++ class on ${name}, speed-up`,
      whole / time,
      '×',
      'at least',
      target,
      `${time.toFixed(1)} s against ${whole.toFixed(0)} s.`,
    );
  }
}
