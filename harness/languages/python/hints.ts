import type { Symptom } from '../program.ts';

const CRASH_HINTS: [RegExp, string][] = [
  [/^ValueError/, 'Some text that is not a number was converted to one.'],
  [/^IndexError/, 'The first index is 0, and the last is one less than the length.'],
  [/^RecursionError/, 'A function keeps calling itself and never returns.'],
];

export function pythonHint(symptom: Symptom): string | undefined {
  if (symptom.kind === 'newline after prompt')
    return 'The cursor should stay on the line of the prompt. Give the prompt to input(), with no newline at its end.';
  if (symptom.kind !== 'crash') return undefined;
  return CRASH_HINTS.find(([pattern]) => pattern.test(`${symptom.error} ${symptom.message}`))?.[1];
}
