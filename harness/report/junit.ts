import { printable } from '../core/printable.ts';
import { type CheckResult, groupChecks, groupOf, type Result, type Status } from '../core/result.ts';
import { forStudent } from './student-view.ts';
import { plainDetails } from './text-evidence.ts';

const ELEMENTS: Record<Status, string | undefined> = {
  passed: undefined,
  failed: 'failure',
  skipped: 'skipped',
  review: 'skipped',
  error: 'error',
};

/** JUnit has no score, so each case's points are in its properties. A review is a skipped case. */
export function renderJunit(whole: Result): string {
  // A CI service shows the report to whoever pushed.
  const result = forStudent(whole, { isSharedWithMarker: true });
  const testCase = (check: CheckResult): string[] => {
    const element = ELEMENTS[check.status];
    const message = (check.status === 'review' ? 'For a person to decide: ' : '') + check.message.split('\n')[0];
    const properties = Object.entries({ title: check.title, score: check.score, maxScore: check.maxScore });
    return [
      `    <testcase${attributes({ name: check.id, classname: `${result.assignment}.${groupOf(check.id)}` })}>`,
      `      <properties>${properties.map(([name, value]) => `<property${attributes({ name, value })}/>`).join('')}</properties>`,
      ...(element
        ? [`      <${element}${attributes({ message })}>${asText(plainDetails(check, result.runs))}</${element}>`]
        : []),
      '    </testcase>',
    ];
  };
  const suites = [...groupChecks(result.checks)].flatMap(([name, checks]) => [
    `  <testsuite${attributes({ name, ...counts(checks) })}>`,
    ...checks.flatMap(testCase),
    '  </testsuite>',
  ]);
  const root = `<testsuites${attributes({ name: result.assignment, ...counts(result.checks) })}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>', ''].join('\n');
}

function counts(checks: CheckResult[]): Record<string, number> {
  const count = (element: string): number => checks.filter(({ status }) => ELEMENTS[status] === element).length;
  return { tests: checks.length, failures: count('failure'), errors: count('error'), skipped: count('skipped') };
}

function attributes(values: Record<string, string | number>): string {
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${asText(String(value))}"`)
    .join('');
}

function asText(text: string): string {
  return printable(text).replace(
    /[&<>"]/g,
    (character) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[character]};`,
  );
}
