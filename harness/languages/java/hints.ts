import type { Symptom } from '../program.ts';

const CRASH_HINTS: [RegExp, string][] = [
  [/InputMismatchException/, 'The Scanner was asked for one kind of value, such as a whole number, and met another.'],
  [/NumberFormatException/, 'The text in that message is not a number of the kind that it was converted to.'],
  [
    /StringIndexOutOfBounds/,
    'A string was shorter than the code expects. Check its length first: a line can be empty.',
  ],
  [/IndexOutOfBounds/, 'The first index is 0, and the last is one less than the length.'],
  [/NullPointerException/, 'A variable was null when it was used.'],
  [/Scanner closed|Stream closed/, 'A Scanner or a stream was used after it had been closed.'],
  [
    /StackOverflowError/,
    'A method called itself too many times. Check that every call gets closer to a case that returns.',
  ],
];

const PRINTLN_HINT =
  'The cursor should stay on the line of the prompt. Print a prompt without a newline: print, not println.';
const NEWLINE_HINT =
  'It read a line without waiting for one. nextInt() leaves the end of its line unread, and the next nextLine() returns that empty rest. Call nextLine() once after each nextInt().';

const CLOSED_HINT =
  'Closing a Scanner on System.in closes the keyboard for the whole program. Close it only at the very end.';

/** What a reader does when its input is used up or closed. A BufferedReader gives null, which fails where it is used. */
const OUT_OF_INPUT = /NoSuchElement|closed|NullPointer|NumberFormat.*null/;
const OLD_INPUT_HINT =
  "Each test gives your program new input, with System.setIn. But your static Scanner or reader is made only once, so it still reads the first test's input, which is used up. Make it inside main, or in the method that reads, and pass it to the methods that need it.";

export function javaHint(symptom: Symptom): string | undefined {
  if (symptom.kind === 'newline after prompt') return PRINTLN_HINT;
  if (
    symptom.signs.includes('leftover line') &&
    (symptom.kind !== 'crash' || /NumberFormat|StringIndex/.test(symptom.error))
  )
    return NEWLINE_HINT;
  if (symptom.kind !== 'crash') return undefined;
  if (symptom.signs.includes('old input') && OUT_OF_INPUT.test(`${symptom.error} ${symptom.message}`))
    return OLD_INPUT_HINT;
  if (symptom.signs.includes('keyboard closed') && /NoSuchElement|closed/.test(symptom.error + symptom.message))
    return CLOSED_HINT;
  return CRASH_HINTS.find(([pattern]) => pattern.test(`${symptom.error} ${symptom.message}`))?.[1];
}
