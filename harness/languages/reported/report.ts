/** Reads the files in which test frameworks say how each test went. */
import { parseXml, XmlElement } from '@rgrove/parse-xml';
import stripAnsi from 'strip-ansi';
import * as z from 'zod';
import type { CompileError } from '../../core/result.ts';
import type { Frame } from '../../session/session.ts';

const PLACE = /([^\s():'"]+\.\w+):(\d+)/g;
const MAX_FAILURES_SHOWN = 3;
/** Frameworks copy a program's output into their XML, whether or not XML can hold it. */
const NOT_XML = /[^\P{Cc}\t\n\r]|&#(x0*(1[\da-f]|[0-8bcef])|0*([0-8]|1[124-9]|2\d|3[01]));|[\uFFFE\uFFFF]/giu;

export interface ReportedTest {
  /** Its suites, and then its own name. */
  path: string[];
  status: 'passed' | 'failed' | 'skipped';
  message: string;
  compileErrors?: CompileError[];
  /** The innermost first. */
  frames: Frame[];
}

export interface TestReport {
  tests: ReportedTest[];
  /** Why the file of tests could not be loaded. */
  fault?: string;
}

/** It throws at a report that is cut short. */
export type ReportReader = (text: string) => TestReport;

export const readJUnitXml: ReportReader = (text) => ({
  tests: elementsIn(xmlOf(text), 'testcase').map((test) => {
    const { classname = '', name = '', status } = test.attributes;
    const [failure] = elementsIn(test, 'failure', 'error');
    const isSkipped = status === 'notrun' || elementsIn(test, 'skipped').length > 0;
    const said = failure?.attributes.message ?? '';
    return {
      path: [classname, name].filter(Boolean),
      status: failure ? 'failed' : isSkipped ? 'skipped' : 'passed',
      message: [
        plainMessage(said || (failure?.text ?? '')),
        ...(failure?.name === 'error' && !/Error/.test(said)
          ? (failure.text.match(/\b\w+Error: .*/g)?.slice(-1) ?? [])
          : []),
      ].join('\n'),
      frames: placesIn(`${said}\n${failure?.text}`),
    };
  }),
});

const jestSchema = z.object({
  testResults: z.array(
    z.object({
      message: z.string().nullish(),
      assertionResults: z.array(
        z.object({
          ancestorTitles: z.array(z.string()),
          title: z.string(),
          status: z.string(),
          failureMessages: z.array(z.string()).nullish(),
        }),
      ),
    }),
  ),
});

/** Jest writes no XML by itself, and Vitest writes this too. */
export const readJestJson: ReportReader = (text) => {
  const files = jestSchema.parse(JSON.parse(text)).testResults;
  const tests = files.flatMap(({ assertionResults }) => assertionResults);
  return {
    fault: tests.length === 0 ? stripAnsi(files[0]?.message ?? '') || undefined : undefined,
    tests: tests.map(({ ancestorTitles, title, status, failureMessages }) => ({
      path: [...ancestorTitles, title],
      status: status === 'passed' || status === 'failed' ? status : 'skipped',
      message: plainMessage(failureMessages?.[0] ?? ''),
      frames: placesIn(failureMessages?.[0] ?? ''),
    })),
  };
};

/** The XML of Catch2 and of doctest. Their JUnit XML makes a test of each section that ran, and loses those that did not. */
export const readCatchXml: ReportReader = (text) => ({
  tests: elementsIn(xmlOf(text), 'TestCase').map((test) => {
    const overall = elementsIn(test, 'OverallResult', 'OverallResultsAsserts').at(-1)?.attributes ?? {};
    const isSkipped = test.attributes.skipped === 'true' || Number(overall.skips) > 0;
    const failures = elementsIn(test, 'Expression', 'Exception', 'Failure', 'Message')
      .filter(({ attributes: { success, type } }) => success !== 'true' && type !== 'WARNING')
      .slice(0, MAX_FAILURES_SHOWN);
    const hasPassed =
      (overall.success ?? overall.test_case_success ?? String(overall.failures === '0' && !failures[0])) === 'true';
    const { filename, line } = (failures[0]?.attributes.line ? failures[0] : test).attributes;
    return {
      path: [test.attributes.name ?? ''],
      status: isSkipped ? 'skipped' : hasPassed ? 'passed' : 'failed',
      message: failures.map(catchMessage).join('\n'),
      frames: placesIn(`${filename}:${line}`),
    };
  }),
});

function catchMessage(failure: XmlElement): string {
  const textOf = (name: string): string | undefined => elementsIn(failure, name)[0]?.text.trim();
  if (failure.name === 'Exception') return `Nothing caught an exception: ${failure.text.trim()}`;
  if (failure.name !== 'Expression') return failure.text.trim();
  const [written, found, thrown] = ['Original', 'Expanded', 'Exception'].map(textOf);
  const detail = thrown ? `It threw: ${thrown}` : found && found !== written ? `With your code it is: ${found}` : '';
  return `${failure.attributes.type}(${written}) failed.\n${detail}`.trim();
}

function xmlOf(text: string): XmlElement {
  return parseXml(text.replace(NOT_XML, '')).root as XmlElement;
}

/** The outermost elements with one of these names. */
function elementsIn(parent: XmlElement, ...names: string[]): XmlElement[] {
  return parent.children
    .filter((child) => child instanceof XmlElement)
    .flatMap((child) => (names.includes(child.name) ? [child] : elementsIn(child, ...names)));
}

export function placesIn(text: string): Frame[] {
  return [...stripAnsi(text).matchAll(PLACE)]
    .filter(([, file = '']) => !/node_modules|^node:|^\/usr\//.test(file))
    .map(([, file = '', line]) => ({ file, line: Number(line) }));
}

/** A failure without its stack, or the place that heads it. */
function plainMessage(text: string): string {
  const [head = ''] = stripAnsi(text).split(/\n\s+at /, 1);
  // Mocha gives the message, and then the stack, which starts with it again.
  const [, first = head, error] = /^(.+?)\n(\w*Error)(?: \[\w+\])?: /s.exec(head) ?? [];
  const isRepeated = error !== undefined && head.slice(first.length).includes(first.split('\n', 1)[0] ?? '');
  return (isRepeated ? `${error}: ${first}` : head)
    .replace(/^\S+:\d+\n|^(Assertion)?Error(?: \[\w+\])?: /, '')
    .replace(/\n{2,}/g, '\n')
    .trim();
}
