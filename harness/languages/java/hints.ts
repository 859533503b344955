import type { Symptom } from '../program.ts';

const CRASH_HINTS: [RegExp, string][] = [
  [/InputMismatchException/, 'nextInt() met something that is not a whole number.'],
  [
    /NumberFormatException.*""/,
    'An empty line was parsed as a number. After nextInt(), the next nextLine() returns the empty rest of that line.',
  ],
  [/NumberFormatException/, 'Some text that is not a number was converted to one.'],
  [
    /StringIndexOutOfBounds/,
    'A string was shorter than the code expects. Check its length first: a line can be empty, and nextLine() straight after nextInt() always is.',
  ],
  [/IndexOutOfBounds/, 'The first index is 0, and the last is one less than the length.'],
  [/NullPointerException/, 'A variable was null when it was used.'],
  [
    /NoSuchElementException|Scanner closed|Stream closed/,
    'There was nothing left to read. Closing a Scanner on System.in closes the keyboard for the whole program.',
  ],
  [/StackOverflowError/, 'A method keeps calling itself and never returns.'],
];

const PRINTLN_HINT =
  'The cursor should stay on the line of the prompt. Print a prompt without a newline: print, not println.';
const NEWLINE_HINT =
  'It read a line without waiting for one. nextInt() leaves the end of its line unread, and the next nextLine() returns that empty rest. Call nextLine() once after each nextInt().';

export function javaHint(symptom: Symptom): string | undefined {
  if (symptom.kind === 'newline after prompt') return PRINTLN_HINT;
  if (symptom.kind === 'skipped read') return /^-?\d+$/.test(symptom.previous ?? '') ? NEWLINE_HINT : undefined;
  return CRASH_HINTS.find(([pattern]) => pattern.test(`${symptom.error} ${symptom.message}`))?.[1];
}
