import type { Symptom } from '../program.ts';

const CRASH_HINTS: [RegExp, string][] = [
  [
    /^ValueError (invalid literal for int|could not convert string to float)/,
    'The text in that message is not a number of the kind that it was converted to.',
  ],
  [/^IndexError .*index out of range/, 'The first index is 0, and the last is one less than the length.'],
  [
    /^RecursionError/,
    'A function called itself too many times. Check that every call gets closer to a case that returns.',
  ],
];

export function pythonHint(symptom: Symptom): string | undefined {
  if (symptom.kind === 'newline after prompt')
    return 'The cursor should stay on the line of the prompt. Give the prompt to input(), with no newline at its end.';
  if (symptom.kind !== 'crash') return undefined;
  return CRASH_HINTS.find(([pattern]) => pattern.test(`${symptom.error} ${symptom.message}`))?.[1];
}
